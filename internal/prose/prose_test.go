package prose

import (
	"slices"
	"strings"
	"testing"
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
		"Nuts, bolts, etc. They sold.":            {"Nuts, bolts, etc.", "They sold."},
		"Это А. С. Пушкин. Он поэт.":              {"Это А. С. Пушкин.", "Он поэт."},
		"你好。再见！":                                  {"你好。", "再见！"},
	} {
		if got := slices.Collect(Sentences(text)); !slices.Equal(got, want) {
			t.Errorf("Sentences(%q) = %q, want %q", text, got, want)
		}
	}
}
