package english

import "strings"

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
	notPasts = SetOf("red bed need speed seed feed breed greed shed indeed sacred naked proceed exceed succeed")
	// Reporting verbs take a clause with no "that".
	Reporting = SetOf("say says said announce announces announced claim claims claimed report reports reported confirm confirms " +
		"confirmed warn warns warned believe believes suggest suggests suggested show shows showed shown reveal reveals " +
		"revealed stated admitted ruled told tells found finds denied")
)

// All the forms of two verbs.
var (
	FormsOfBe   = SetOf("is are was were be been being am")
	FormsOfHave = SetOf("has have had having")
)

// ClosedClasses gives the class of each function word.
var ClosedClasses = classesOf(map[Class]string{
	Article:    "a an the",
	Determiner: "this these those his her its their our my your some any no all both each every another several many most few such",
	Pronoun:    "i you he she it we they me him us them there himself herself itself themselves it's he's she's there's that's we're they're i'm",
	Preposition: "of in on at to for from with by about against between among amongst into onto over under through throughout during " +
		"without within near across along around behind beyond despite toward towards upon off out up down outside inside " +
		"amid amidst via per than like aboard above below following including regarding concerning according due ahead",
	Subordinator: "after before as since until while when because although though if unless whether where whilst how why what",
	Relative:     "that which who whom whose",
	Conjunction:  "and or but nor",
	Auxiliary: "is are was were be been being am has have had having do does did will would shall should can could may might must " +
		"cannot isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't couldn't shouldn't",
	Adverb: "not never also now still just already again once soon often yet so then however even almost too very away back " +
		"together here ever instead later earlier well thus meanwhile abroad",
	Number: "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen " +
		"nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion dozen",
})

// SetOf takes words with spaces between them.
func SetOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func classesOf(lists map[Class]string) map[string]Class {
	classes := map[string]Class{}
	for class, words := range lists {
		for word := range strings.FieldsSeq(words) {
			classes[word] = class
		}
	}
	return classes
}
