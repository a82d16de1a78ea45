package inflect_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/inflect"
)

func TestArticle(t *testing.T) {
	for want, phrases := range map[string][]string{
		"an": {
			"hour", "hourly rate", "heir", "honest", "Honorable", "herb", "apple", "umbrella", "unimportant", "uninstaller", "unidentified",
			"update", "onerous", "élite", "e\u0301lite", "Æon", `"open" door`, "(optional) step", "  egg", "...egg", "O'Brien", "α-helix",
			"API key", "MRI", "X-ray", "x-axis", "F", "S3 bucket", "FAQ", "LED", "SMTP server", "RFID tag", "NYPD", "EU law", "MP's", "MPs",
			"MSc", "mRNA", "iPhone", "XMLHttpRequest", "html page", "F.B.I. agent", "R&D", "HOUR", "URGENT", "UGLY", "@mention",
			"8-day trial", "$80 fee", "€8", "800", "8.5", "11th", "18,000", "18000", "11.5", "1800s",
		},
		"a": {
			"user", "unit", "unanimous", "European", "ewe", "one-time fee", "once-famous", "Ukrainian", "house", "historic", "year",
			"xylophone", "McDonald", "McZed", "Mr. Li", "l'Oréal", "señor", "Łódź", "日本",
			"NASA probe", "SIM card", "NEW", "HUGE", "ONE", "SaaS", "URL", "UUID", "UN envoy", "U.S. state", "U-turn", "UNESCO", "PDF", ".org",
			"180", "1,800", "110", "118,000", "1", "08", ".8", "-8", "#8", "", " ", "?", "\xff",
		},
	} {
		for _, phrase := range phrases {
			if got := inflect.Article(phrase); got != want {
				t.Errorf("Article(%q) = %q, want %q", phrase, got, want)
			}
		}
	}
}

// check takes pairs of the form word:answer.
func check(t *testing.T, function func(string) string, pairs string) {
	t.Helper()
	for pair := range strings.FieldsSeq(pairs) {
		word, want, _ := strings.Cut(pair, ":")
		if got := function(word); got != want {
			t.Errorf("%s gives %s, want %s", word, got, want)
		}
	}
}

func TestPlural(t *testing.T) {
	check(t, inflect.Plural, `box:boxes city:cities day:days soliloquy:soliloquies status:statuses analysis:analyses photo:photos
		child:children sheep:sheep person:people index:indexes staff:staff fish:fish software:software series:series ox:oxen
		hero:heroes quiz:quizzes stomach:stomachs shelf:shelves roof:roofs lens:lenses alias:aliases criterion:criteria
		woman:women human:humans German:Germans Kennedy:Kennedys Jones:Joneses stepchild:stepchildren mongoose:mongooses
		semicolon:semicolons taxi:taxis login:logins access:accesses users:users menus:menus children:children people:people
		mother-in-law:mothers-in-law runner-up:runners-up check-in:check-ins ex-wife:ex-wives
		API:APIs APIs:APIs OS:OSes PhD:PhDs CD-ROM:CD-ROMs Ph.D.:Ph.D.s 747:747s x:x's A:As type-A:type-As café:cafés
		Child:Children Person:People BOX:BOXes INVOICE:INVOICES CHILD:CHILDREN MOTHER-IN-LAW:MOTHERS-IN-LAW iPad:iPads
		"box":"boxes" (city),:(cities), 'leaf':'leaves'`)
}

func TestPossessive(t *testing.T) {
	check(t, inflect.Possessive, `Ana:Ana's users:users' Users:Users' children:children's James:James's Lucas:Lucas's Chris:Chris's
		boss:boss's bus:bus's menus:menus' Smiths:Smiths' Olympics:Olympics' APIs:APIs' NASA:NASA's CBS:CBS's Inc.:Inc.'s
		McDonald's:McDonald's users':users' it:its You:Your I:my IT:IT's mothers-in-law:mothers-in-law's`)
}

func TestVerbs(t *testing.T) {
	for _, forms := range []string{
		"be is was been being", "have has had had having", "go goes went gone going", "do does did done doing",
		"try tries tried tried trying", "play plays played played playing", "send sends sent sent sending",
		"ship ships shipped shipped shipping", "write writes wrote written writing", "die dies died died dying",
		"see sees saw seen seeing", "pay pays paid paid paying", "run runs ran run running", "get gets got gotten getting",
		"put puts put put putting", "fix fixes fixed fixed fixing", "open opens opened opened opening",
		"submit submits submitted submitted submitting", "edit edits edited edited editing",
		"prefer prefers preferred preferred preferring", "control controls controlled controlled controlling",
		"cancel cancels canceled canceled canceling", "focus focuses focused focused focusing",
		"learn learns learned learned learning", "spell spells spelled spelled spelling", "panic panics panicked panicked panicking",
		"sync syncs synced synced syncing", "queue queues queued queued queuing", "quit quits quit quit quitting",
		"unsend unsends unsent unsent unsending", "unpin unpins unpinned unpinned unpinning",
		"co-write co-writes co-wrote co-written co-writing", "sign-up signs-up signed-up signed-up signing-up",
		"Go Goes Went Gone Going", "SHIP SHIPS SHIPPED SHIPPED SHIPPING", "DM DMs DMed DMed DMing",
	} {
		verb, _, _ := strings.Cut(forms, " ")
		got := strings.Join([]string{verb, inflect.Present(verb), inflect.Past(verb), inflect.Participle(verb), inflect.Gerund(verb)}, " ")
		if got != forms {
			t.Errorf("got %s, want %s", got, forms)
		}
	}
	check(t, inflect.Present, "can:can must:must")
	check(t, inflect.Past, "can:could will:would")
}

var endings = []func(string) string{inflect.Plural, inflect.Possessive, inflect.Present, inflect.Past, inflect.Participle, inflect.Gerund}

func TestWordsWithNoLettersStay(t *testing.T) {
	for _, word := range []string{"", " ", "-", "'", "()", "🦓", "\xff"} {
		for i, function := range endings {
			if got := function(word); got != word {
				t.Errorf("function %d turns %q into %q", i, word, got)
			}
		}
	}
}

func FuzzOddWords(f *testing.F) {
	for _, word := range []string{"y", "e", "s", "ie", "İ", "ẞ", "a-", "-up", "--up", "-in-a", "a/", "a\xff", "\xffy", "'a", "l'", "٨", "a b", "#", "man-"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if got := inflect.Article(word); got != "a" && got != "an" {
			t.Errorf("Article(%q) = %q", word, got)
		}
		for i, function := range endings {
			if got := function(word); word != "" && got == "" || utf8.ValidString(word) && !utf8.ValidString(got) {
				t.Errorf("function %d turns %q into %q", i, word, got)
			}
		}
	})
}
