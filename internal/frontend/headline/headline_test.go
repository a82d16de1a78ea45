package headline

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func headlineOf(tb testing.TB, a *Article, maxWords int) string {
	tb.Helper()
	settings := Defaults()
	options := settings.Options
	options.K, options.MaxWords = 1, maxWords
	options.Models = []realize.WeightedModel{{Model: ngram.English(), Weight: 1}, {Weight: *settings.DocumentWeight}}
	a.draft = nil
	result, err := a.Realize(tb.Context(), options)
	if err != nil || !result.Optimal {
		tb.Fatalf("%q: %+v, %v", a.text, result, err)
	}
	return result.Realizations[0].Text
}

// fullest joins the longest phrase of each topic, which shows the parse apart from any weights.
func fullest(a *Article) string {
	sentences := a.sentences()
	var phrases []string
	for _, t := range findTopics(sentences, findKeywords(sentences), mostWords) {
		phrases = append(phrases, t.phrases[len(t.phrases)-1].text())
	}
	return strings.Join(phrases, " | ")
}

func TestTopicsOfText(t *testing.T) {
	for text, want := range map[string]string{
		"The mayor opened a library in Tarnby on Monday.":                "Mayor | opens library | in Tarnby",
		"Farmers have sold their cattle.":                                "Farmers | sell their cattle",
		"A driver was arrested by police.":                               "Driver | was arrested by police",
		"The council has not approved the plan.":                         "Council | has not approved plan",
		"Denmark and Sweden signed a treaty.":                            "Denmark and Sweden | sign treaty",
		"Troops seized the port and arrested the governor.":              "Troops | seize port | and arrest governor",
		"The bank, which opened in 1900, has raised its rates, it said.": "Bank | raises its rates",
		"In a statement, the union rejected the offer.":                  "Union | rejects offer",
		"TARNBY, May 3 - Police (and others) closed the \"old\" road.":   "Police | close old road",
		"The minister told reporters that taxes will rise.":              "Minister | says taxes will rise",
		"The envoy will not attend peace talks.":                         "Envoy | will not attend peace talks",
		"The club offered Brandt a contract.":                            "Club | offers Brandt contract",
		"The United Nations sent Egypt ian doctors.":                     "UN | sends Egyptian doctors",
		"USA Today published a report.":                                  "USA Today | publishes report",
		"It was a surprise. The orchestra cancelled its tour.":           "Orchestra | cancels its tour",
		"iPhones vanished from the shop.":                                "iPhones | vanish from shop",
		"The bridge carried 900 cars a day.":                             "Bridge | carries 900 cars",
		"Voters face the last day of polling.":                           "Voters | face last day of polling",
		"Tarnby 🦓 !":                                                     "Tarnby",
		"notes on the care of the":                                       "Notes on care",
	} {
		if got := fullest(&Article{text: text}); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPresentTense(t *testing.T) {
	for past, want := range map[string]string{
		"won": "wins", "taken": "takes", "denied": "denies", "delayed": "delays", "banned": "bans", "called": "calls",
		"closed": "closes", "launched": "launches", "agreed": "agrees", "died": "dies", "vetoed": "vetoes", "nationalised": "nationalises",
	} {
		if got := inflect.Present(english.BaseOf(past)); got != want {
			t.Errorf("%s gives %s, want %s", past, got, want)
		}
	}
	if got := english.BaseOf("zzorked"); got != "" {
		t.Errorf("an unknown verb gives %q", got)
	}
}

func TestKeywordsFavourTheFrequentAndTheEarly(t *testing.T) {
	article := &Article{text: "Herons and otters watched beavers. The beavers built a dam. A beaver slept."}
	headlineOf(t, article, 10)
	ranked := strings.Fields(article.Keywords10())
	if ranked[0] != "beavers" || slices.Index(ranked, "Herons") > slices.Index(ranked, "dam") || slices.Contains(ranked, "and") {
		t.Errorf("the keywords are %q", ranked)
	}
}

func TestPhrasesFavourTheFrequentAndTheEarly(t *testing.T) {
	lines := []string{" red fox saw grey owl ", " grey owl saw old hen "}
	twice, early, late := prominenceOf(" grey owl ", lines), prominenceOf(" red fox ", lines), prominenceOf(" old hen ", lines)
	if never := prominenceOf(" red hen ", lines); twice <= early || early <= late || late <= never {
		t.Errorf("twice %v, early %v, late %v, never %v", twice, early, late, never)
	}
}

func TestAShortHeadlineKeepsItsClause(t *testing.T) {
	a := &Article{text: "The angry young farmers blocked the main northern motorway near Tarnby after talks failed."}
	if got := headlineOf(t, a, 3); got != "Farmers block motorway" {
		t.Errorf("got %q", got)
	}
}

func TestAnArticleWithNoWordsHasAnEmptyHeadline(t *testing.T) {
	for _, text := range []string{"", " \n", "... !", "(aside)"} {
		if got := headlineOf(t, &Article{text: text}, 10); got != "" {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestDeepClausesEnd(t *testing.T) {
	if got := headlineOf(t, &Article{text: strings.Repeat("officials announced ", 50)}, 10); got == "" {
		t.Error("got no headline")
	}
}

func TestAnyWordsGiveAHeadlineWithinTheLimit(t *testing.T) {
	pool := strings.Fields(`the a police Brandt Brandt's President talks plan 40 1999 said told announced won has was is will not be
		killing to of in by after that which and but both at least it up quickly Monday May last week , , . ( ) " - & 's
		eps or $x <s> </s> <unk> # \ 🦓 İ ǆ`)
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		words := make([]string, 1+rng.IntN(25))
		for i := range words {
			words[i] = pool[rng.IntN(len(pool))]
		}
		a, limit := &Article{text: strings.Join(words, " ")}, 1+rng.IntN(10)
		if got := headlineOf(t, a, limit); len(strings.Fields(got)) > limit || (got == "") != (len(a.sentences()) == 0) {
			t.Errorf("%q gives %q for a limit of %d", a.text, got, limit)
		}
		draft, _ := a.Draft(limit)
		if _, err := compose.Source("", draft.Expression); err != nil {
			t.Errorf("%q: %v", a.text, err)
		}
	}
}

// BenchmarkHeadline takes one article from its text to its headline. WIDL_DATA names the folder of the corpus.
func BenchmarkHeadline(b *testing.B) {
	folder := os.Getenv("WIDL_DATA")
	if folder == "" {
		b.Skip("WIDL_DATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "news", "headlines-dev.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	articles := mustRead(b, "dev.jsonl", string(text))
	for i := 0; b.Loop(); i++ {
		headlineOf(b, articles[i%len(articles)], 10)
	}
}
