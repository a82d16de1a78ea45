package headline

import "strings"

// This file lists the English words that the shallow parser knows.

var closedClasses = classesOf(map[class]string{
	article:    "a an the",
	determiner: "this these those his her its their our my your some any no all both each every another several many most few such",
	pronoun:    "i you he she it we they me him us them there himself herself itself themselves it's he's she's there's that's we're they're i'm",
	preposition: "of in on at to for from with by about against between among amongst into onto over under through throughout during " +
		"without within near across along around behind beyond despite toward towards upon off out up down outside inside " +
		"amid amidst via per than like aboard above below following including regarding concerning according due ahead",
	subordinator: "after before as since until while when because although though if unless whether where whilst how why what",
	relative:     "that which who whom whose",
	conjunction:  "and or but nor",
	auxiliary: "is are was were be been being am has have had having do does did will would shall should can could may might must " +
		"cannot isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't couldn't shouldn't",
	adverb: "not never also now still just already again once soon often yet so then however even almost too very away back " +
		"together here ever instead later earlier well thus meanwhile abroad",
	number: "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen " +
		"nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion dozen",
})

var (
	// irregularVerbs gives the infinitive of each past form.
	irregularVerbs = infinitivesOf("say said, make made, find found, hold held, leave left, lose lost, meet met, pay paid, " +
		"send sent, sell sold, tell told, win won, build built, bring brought, buy bought, catch caught, fight fought, " +
		"keep kept, lead led, seek sought, shoot shot, spend spent, strike struck, teach taught, think thought, flee fled, " +
		"lay laid, hear heard, hang hung, stand stood, sweep swept, uphold upheld, withhold withheld, deal dealt, mean meant, " +
		"feel felt, get got, slide slid, stick stuck, hit hit, cut cut, set set, put put, shut shut, quit quit, split split, " +
		"spread spread, hurt hurt, beat beat beaten, begin began begun, break broke broken, come came, become became, " +
		"choose chose chosen, draw drew drawn, drive drove driven, fall fell fallen, fly flew flown, give gave given, " +
		"go went gone, grow grew grown, know knew known, run ran, rise rose risen, sink sank sunk, see saw seen, " +
		"speak spoke spoken, steal stole stolen, take took taken, throw threw thrown, tear tore torn, wear wore, " +
		"write wrote written, withdraw withdrew withdrawn, overthrow overthrew overthrown, shake shook shaken, " +
		"swear swore sworn, blow blew blown, freeze froze frozen, undergo underwent undergone, overtake overtook overtaken, " +
		"do done, bear born, show shown, hide hidden, slay slain, bite bitten, eat ate eaten, sing sang sung, " +
		"ride rode ridden, sit sat, lend lent, feed fed, dig dug, swim swam, wake woke, arise arose arisen, rebuild rebuilt, " +
		"forbid forbade forbidden, forget forgot forgotten, undertake undertook undertaken, overcome overcame")
	otherPlurals = setOf("people police men women children media")
	notPasts     = setOf("red bed need speed seed feed breed greed shed indeed sacred naked proceed exceed succeed")
	notGerunds   = setOf("thing something nothing anything everything king ring spring string wing morning evening ceiling sibling bring")
	notAdverbs   = setOf("family assembly rally supply ally july italy fly reply apply monopoly anomaly deadly elderly friendly " +
		"early likely unlikely daily weekly monthly holy costly butterfly comply rely")

	negations = setOf("not never no n't")
	particles = setOf("up down out off away back")
	// settings start phrases that suit any clause. Other prepositions lean on the noun before them.
	settings = setOf("in at near after during amid amidst despite following")
	// reporting verbs take a clause with no "that".
	reporting = setOf("say says said announce announces announced claim claims claimed report reports reported confirm confirms " +
		"confirmed warn warns warned believe believes suggest suggests suggested show shows showed shown reveal reveals " +
		"revealed stated admitted ruled told tells found finds denied")
	// compelling verbs say little without the infinitive after their object.
	compelling = setOf("urge urges urged ask asks asked force forces forced order orders ordered allow allows allowed call calls " +
		"called cause causes caused require requires required want wants wanted told said")
	// catenatives are followed by "to" and a verb.
	catenatives = setOf("is are was were try plan agree vote fail refuse decide attempt begin start continue want need seek pledge vow threaten expect set")
	// measures say little without their "of".
	measures = setOf("number series group part pair couple lot total majority rest kind type sort amount piece member age end " +
		"ten hundred thousand million billion dozen score percent half third quarter use result level case one some many most all")
	// qualifiers change who is meant.
	qualifiers = setOf("former ex vice deputy acting alleged suspected possible fake false no few non anti")
	titles     = setOf("president minister secretary senator governor mayor chancellor premier king queen prince princess pope " +
		"judge justice general chief chairman director leader spokesman spokeswoman spokesperson ambassador representative " +
		"congressman candidate nominee founder ceo actor actress singer author writer journalist coach player driver " +
		"champion star manufacturer maker giant company firm mp")
	endings    = setOf("n i an ian ese s")
	honorifics = setOf("mr mr. mrs mrs. ms ms. dr dr. sir")

	days   = setOf("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight overnight recently")
	months = setOf("january february march april may june july august september october november december " +
		"jan. feb. aug. sept. oct. nov. dec.")
	periods    = setOf("week weekend month year night morning afternoon evening")
	clockWords = setOf("a.m. p.m. am pm utc gmt est edt pst pdt bst cet aest")
	timeLeads  = setOf("on in at of since early earlier late later last this next past around about the")

	hedges = [][]string{
		{"at", "least"}, {"more", "than"}, {"less", "than"}, {"fewer", "than"}, {"up", "to"}, {"as", "many", "as"}, {"as", "much", "as"},
		{"about"}, {"around"}, {"over"}, {"nearly"}, {"almost"}, {"approximately"}, {"roughly"}, {"some"}, {"estimated"},
	}
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func classesOf(lists map[class]string) map[string]class {
	classes := map[string]class{}
	for class, words := range lists {
		for word := range strings.FieldsSeq(words) {
			classes[word] = class
		}
	}
	return classes
}

func infinitivesOf(verbs string) map[string]string {
	infinitives := map[string]string{}
	for verb := range strings.SplitSeq(verbs, ",") {
		forms := strings.Fields(verb)
		for _, past := range forms[1:] {
			infinitives[past] = forms[0]
		}
	}
	return infinitives
}

// isPast knows both the past tense and the participle.
func isPast(lower string) bool {
	return irregularVerbs[lower] != "" || strings.HasSuffix(lower, "ed") && !notPasts[lower] && !strings.Contains(strings.TrimPrefix(lower, "re-"), "-")
}

func isGerund(lower string) bool {
	return strings.HasSuffix(lower, "ing") && !notGerunds[lower] && !strings.Contains(lower, "-")
}
