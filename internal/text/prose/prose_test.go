package prose

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestWords(t *testing.T) {
	for sentence, want := range map[string]string{
		"":                                       "",
		" Hello,\tworld. ":                       "Hello , world .",
		"He didn’t see the dog's (long) tail!":   "He didn't see the dog's ( long ) tail !",
		"the dogs' bowls":                        "the dogs' bowls",
		"'Go on,' she said, 'to the dogs'.":      "' Go on , ' she said , ' to the dogs ' .",
		"‘Go’ to the dogs’ home":                 "‘ Go ' to the dogs' home",
		`"Wait..." he said--twice—loudly?!`:      `" Wait ... " he said -- twice — loudly ? !`,
		"At 10:30, 1,000 paid $3.5, or 50%.":     "At 10:30 , 1,000 paid $3.5 , or 50% .",
		"Mr. John F. Kennedy of the U.S., etc.":  "Mr. John F. Kennedy of the U.S. , etc.",
		"So do I.":                               "So do I .",
		"long-term C# and C++, -5 or .5, '90s.":  "long-term C# and C++ , -5 or .5 , '90s .",
		"see https://example.com/a.":             "see https://example.com/a .",
		"it 's l' eau , is n't it <unk> `` '' .": "it 's l' eau , is n't it <unk> `` '' .",
		"«\u00a0Qu’est-ce\u202f?\u00a0» dit-il.": "« Qu'est-ce ? » dit-il .",
		"\ufeffcafe\u0301, Stra\u00adße":         "café , Straße",
		"„Gut“, sagte er z.B. heute.":            "„ Gut “ , sagte er z.B. heute .",
		"Кто-то сказал: «Привет, мир!»":          "Кто-то сказал : « Привет , мир ! »",
		"¿Qué?":      "¿ Qué ?",
		"我 爱 北京，你好。": "我 爱 北京 ， 你好 。",
	} {
		got := Words(sentence)
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Words(%q) = %q, want %q", sentence, got, want)
		}
		if again := Words(want); !slices.Equal(again, strings.Fields(want)) {
			t.Errorf("Words(%q) = %q, want it unchanged", want, again)
		}
	}
}

func TestSentences(t *testing.T) {
	for text, want := range map[string][]string{
		" \n": nil,
		"A title\r\n \r\nOne is\r\nwrapped. Two!": {"A title", "One is wrapped.", "Two!"},
		"Mr. J. Smith met the U.S. Navy. It won.": {"Mr. J. Smith met the U.S. Navy.", "It won."},
		`"Why?" she asked. So did I. Then 3.5.`:   {`"Why?" she asked.`, "So did I.", "Then 3.5."},
		"ask mr. j. doe. is it 3.5 ?\nyes .":      {"ask mr. j. doe.", "is it 3.5 ?", "yes ."},
		"我用 widl。再见。":                             {"我用 widl。", "再见。"},
		"Nuts, bolts, etc. They sold.":            {"Nuts, bolts, etc.", "They sold."},
		"Это А. С. Пушкин. Он поэт.":              {"Это А. С. Пушкин.", "Он поэт."},
		"你好。再见！":                                  {"你好。", "再见！"},
	} {
		if got := slices.Collect(Sentences(text)); !slices.Equal(got, want) {
			t.Errorf("Sentences(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestReadSentences(t *testing.T) {
	read := func(text io.Reader, running bool) (found []string, err error) {
		err = ReadSentences("a.txt", text, running, func(sentence string) bool {
			found = append(found, sentence)
			return true
		})
		return found, err
	}
	const saved = "\ufeffOne. Two\r\nthree\rfour\n\r\nfive"
	for running, want := range map[bool][]string{
		false: {"One. Two", "three", "four", "five"},
		true:  {"One.", "Two three four", "five"},
	} {
		for _, text := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			if got, err := read(text, running); err != nil || !slices.Equal(got, want) {
				t.Errorf("running %v: got %q, %v; want %q", running, got, err, want)
			}
		}
	}

	endless := strings.Repeat("It was Mr.\nSmith who\ncame. So\nit goes.\n", usualBatch/8)
	if got, err := read(strings.NewReader(endless), true); err != nil || !slices.Equal(got, slices.Collect(Sentences(endless))) {
		t.Errorf("a paragraph of several batches is split differently, or gives an error: %v", err)
	}
	if _, err := read(strings.NewReader("fine\ncaf\xe9\n"), false); err == nil || !strings.HasPrefix(err.Error(), "a.txt:2: ") {
		t.Errorf("Latin-1 gives %v", err)
	}
}

func TestPretty(t *testing.T) {
	for text, want := range map[string]string{
		"":                                              "",
		"the gunman was killed .":                       "The gunman was killed.",
		"well , i see ( a bit ) . do you ? yes":         "Well, i see (a bit). Do you? Yes",
		`" why ? " she asked . " go . " he went`:        `"Why?" she asked. "Go." He went`,
		"it 's the dogs ' bowl , is n't it":             "It's the dogs' bowl, isn't it",
		"he said ' no ' twice":                          "He said 'no' twice",
		"ask mr. smith ... or j. doe. then go":          "Ask mr. smith... or j. doe. Then go",
		"iPhone sales rose 5 % - a lot":                 "iPhone sales rose 5% - a lot",
		"3 cats":                                        "3 cats",
		"%s has left . example.org is down . :name too": "%s has left. example.org is down. :name too",
		"the dogs ' bowls and the cats ' beds":          "The dogs' bowls and the cats' beds",
		"he says ' no thanks ' .":                       "He says 'no thanks'.",
		"' the dogs ' bowls ' he said":                  "'The dogs' bowls' he said",
		"l' eau qu ' il don ' t":                        "L'eau qu'il don't",
		"{name} wrote":                                  "{name} wrote",
		"¿ qué ? él":                                    "¿Qué? Él",
		"„ gut “ , sagte er » ja «":                     "„Gut“, sagte er »ja«",
		"он сказал : « привет » .":                      "Он сказал: «привет».",
		"你好 ， 世界 。":                                     "你好，世界。",
	} {
		if got := (Style{}).Pretty(text); got != want {
			t.Errorf("Pretty(%q) = %q, want %q", text, got, want)
		}
	}
	if got := (Style{Fragment: true}).Pretty("rain , then . more"); got != "rain, then. More" {
		t.Errorf("a fragment gives %q", got)
	}
}

func FuzzNothingIsLost(f *testing.F) {
	f.Add(`'Mr. O'Neil's "dogs'," (.5...) --« x »`)
	f.Add(`"Wait..." (he said), 'no'.`)
	f.Fuzz(func(t *testing.T, text string) {
		if !isASCII(text) {
			Words(text)
			(Style{}).Pretty(text)
			return
		}
		want := strings.Join(strings.Fields(text), "")
		if words := Words(text); strings.Join(words, "") != want || slices.Contains(words, "") {
			t.Errorf("Words gives %q", words)
		}
		debris := regexp.MustCompile(`[ ,;:.!?()]`)
		if got := (Style{}).Pretty(text); !strings.EqualFold(debris.ReplaceAllString(got, ""), debris.ReplaceAllString(want, "")) {
			t.Errorf("Pretty gives %q", got)
		}
	})
}
