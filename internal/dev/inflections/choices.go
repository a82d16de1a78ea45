package main

import "strings"

// These choices override the sources. Each is "word:answer", or a word alone if it does not change.

var chosenPlurals = pairs(
	// The lexicon does not tell these from nouns that are only sometimes uncountable.
	`aircraft bison cattle cod deer elk fish goldfish catfish shellfish jellyfish starfish swordfish hovercraft moose
	offspring salmon sheep shrimp spacecraft swine trout watercraft yen yuan baht people police personnel clergy staff percent
	advice baggage clothing equipment evidence feedback firmware footage footwear furniture garbage hardware homework
	information jewelry knowledge legislation livestock luggage machinery malware merchandise middleware music paperwork
	research software spam traffic underwear wildlife`,
	// The more frequent form is another word, as cola is, or belongs to learned writing.
	`person:people index:indexes antenna:antennas aureola:aureolas bureau:bureaus charisma:charismas chili:chilies chilli:chillies
	colon:colons crux:cruxes die:dies diva:divas draftsman:draftsmen emporium:emporiums eucalyptus:eucalyptuses lemma:lemmas
	maximum:maximums octopus:octopuses optimum:optimums opus:opuses persona:personas plowman:plowmen real:reals regale:regales
	rial:rials serum:serums stamen:stamens supernova:supernovas via:vias zirconium:zirconiums anthrax:anthraxes betty:bettys`,
	// The model has not seen these often enough, or the lexicon lacks them.
	`addendum:addenda appendix:appendices automaton:automata corpus:corpora helix:helices matrix:matrices millennium:millennia
	ox:oxen radius:radii syllabus:syllabi vertex:vertices vortex:vortices tech:techs loch:lochs fez:fezzes caiman:caimans
	businessperson:businesspeople metadata`,
	// These are plurals, which the sources take for names or for words of their own.
	`alps andes antics appalachians astros azores biceps bimbos bios campesinos cheerios comes dens everglades falklands fellas forceps
	hebrides himalayas hondas indies latinos maldives olympics orcas pars pyrenees santas seychelles tapas triceps wellingtons winos`,
	// The rule for compounds goes by the last part, or by the part before a preposition.
	`runner-up:runners-up passer-by:passers-by hanger-on:hangers-on attorney-general:attorneys-general court-martial:courts-martial
	secretary-general:secretaries-general jack-in-the-box:jack-in-the-boxes out-of-office:out-of-offices out-of-towner:out-of-towners
	all-in-one:all-in-ones stay-at-home:stay-at-homes`,
)

const (
	modals = "could might must ought should would"
	// sharedForms are both past and participle. The lexicon lacks them, misspells them, or lists a British or a rare form first.
	sharedForms = `burn:burned dream:dreamed lean:leaned leap:leaped learn:learned unlearn:unlearned lie:lied relay:relayed
	stay:stayed heave:heaved bust:busted blend:blended plead:pleaded shave:shaved thrive:thrived chide:chided crow:crowed
	stave:staved mow:mowed shoe:shod abide:abided alight:alighted fee:feed dwell:dwelled kneel:knelt overlay:overlaid inlay:inlaid
	bet cost fit quit rid shit output sublet broadcast rebroadcast forecast recast troubleshoot:troubleshot
	credential:credentialed panel:paneled marathon:marathoned rabbit:rabbited mimic:mimicked outcrop:outcropped pal:palled
	tar:tarred bide:bided marshall:marshalled hiccough:hiccoughed impanel:impaneled torpedo:torpedoed enamel:enameled gambol:gamboled pedal:pedaled okay:okayed ski:skied`
)

var (
	chosenPresents = pairs(modals, "be:is can may shall will torpedo:torpedoes demo:demos lasso:lassos")
	chosenPasts    = pairs(modals, sharedForms, `be:was can:could may:might shall:should will:would bestride:bestrode dive:dived
	foreswear:foreswore forgo:forwent joyride:joyrode weave:wove`)
	chosenParticiples = pairs(sharedForms, `be:been bear:borne get:gotten run spring:sprung wake:woken foreswear:foresworn forgo:forgone
	joyride:joyridden backslide:backslid saw:sawed swell:swollen spit:spat`)
	chosenGerunds = pairs(`be:being awe:awing towel:toweling forgo:forgoing credential:credentialing lightning:lightninging marathon:marathoning mimic:mimicking
	outcrop:outcropping pal:palling panel:paneling quid:quidding rabbit:rabbiting tar:tarring typeset:typesetting output:outputting`)
)

var chosenArticles = pairs(
	// The dictionary has two ways to say these. After an article, "us" is the country.
	"herb:an herbal:an homage:an us:a url:a sql:an",
	// The dictionary lacks these, or they are too rare to be taken from it.
	`unary:a unidirectional:a unimodal:a unironic:an unissued:an unignorable:an uber:an udon:an umami:an ukulele:a ouija:a oaxaca:a
	euler:an ytterbium:an yttrium:an faq:an seo:an sla:an ucla:a udp:a usd:a usda:a utc:a utf:a ux:a`,
)

// chosenCapitals are the short acronyms that are said as words, and the longer ones that look like words and are not.
var chosenCapitals = pairs(
	"EUR:a FOB:a HUD:a LAN:a MAC:a NAS:a NAT:a NIC:a REM:a ROM:a SAM:a SAN:a SIM:a UBER:an UNDO:an",
	"ROTC:an RAAF:an UNIFIL:a SEIU:an LASD:an SAIC:an UNHCR:a USPTO:a USAID:a USCIS:a",
)

func pairs(lists ...string) map[string]string {
	answers := map[string]string{}
	for pair := range strings.FieldsSeq(strings.Join(lists, " ")) {
		word, answer, isChanged := strings.Cut(pair, ":")
		if !isChanged {
			answer = word
		}
		answers[word] = answer
	}
	return answers
}
