package bpe

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dlclark/regexp2"
)

// File holds a model's tokenizer.
const File = "tokenizer.json"

type document struct {
	Normalizer   *stage `json:"normalizer"`
	PreTokenizer *stage `json:"pre_tokenizer"`
	Model        struct {
		Type         string           `json:"type"`
		Vocabulary   map[string]int32 `json:"vocab"`
		Merges       []pair           `json:"merges"`
		Unknown      string           `json:"unk_token"`
		Prefix       string           `json:"continuing_subword_prefix"`
		Suffix       string           `json:"end_of_word_suffix"`
		FusesUnknown bool             `json:"fuse_unk"`
		ByteFallback bool             `json:"byte_fallback"`
		IgnoreMerges bool             `json:"ignore_merges"`
	} `json:"model"`
}

// A stage is a normalizer or a pre-tokenizer, with the keys of any type.
type stage struct {
	Type          string
	Normalizers   []*stage
	PreTokenizers []*stage
	Pattern       struct{ String, Regex string }

	Prepend, Content, Replacement, Behavior string
	Invert                                  bool
	Split                                   *bool
	PrependScheme                           string `json:"prepend_scheme"`
	IndividualDigits                        bool   `json:"individual_digits"`
	AddPrefixSpace                          *bool  `json:"add_prefix_space"`
	UseRegex                                *bool  `json:"use_regex"`
}

// A pair is written as a list, or in older files as one text with a space in it.
type pair [2]string

func (p *pair) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[2]string)(p))
	}
	err := json.Unmarshal(text, &p[0])
	p[0], p[1], _ = strings.Cut(p[0], " ")
	return err
}

// Parse reads tokenizer.json. It refuses, by name, any stage that it does not have.
func Parse(text []byte) (*Tokenizer, error) {
	var d document
	err := json.Unmarshal(text, &d)
	model := &d.Model
	switch {
	case model.Type != "" && model.Type != "BPE":
		return nil, unsupported(model.Type)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", File, err)
	case len(model.Vocabulary) == 0:
		return nil, fmt.Errorf("%s is damaged: it has no vocabulary", File)
	case model.Prefix != "" || model.Suffix != "":
		return nil, unsupported("BPE with marked subwords")
	}
	t := &Tokenizer{
		vocabulary: model.Vocabulary, merges: make(map[[2]int32]merge, len(model.Merges)), known: map[string][]int32{},
		byteFallback: model.ByteFallback, fusesUnknown: model.FusesUnknown, prefersWhole: model.IgnoreMerges,
	}
	for _, token := range t.vocabulary {
		if t.Size = max(t.Size, int(token)+1); token < 0 {
			return nil, fmt.Errorf("%s is damaged: it has the token %d", File, token)
		}
	}
	if token, found := t.vocabulary[model.Unknown]; found {
		t.unknown = []int32{token}
	}
	for i, p := range model.Merges {
		left, hasLeft := t.vocabulary[p[0]]
		right, hasRight := t.vocabulary[p[1]]
		joined, hasJoined := t.vocabulary[p[0]+p[1]]
		if !hasLeft || !hasRight || !hasJoined {
			return nil, fmt.Errorf("%s is damaged: it merges %q and %q, which its vocabulary lacks", File, p[0], p[1])
		}
		t.merges[[2]int32{left, right}] = merge{int32(i + 1), joined}
	}
	return t, t.addStages(d.Normalizer, d.PreTokenizer)
}

func unsupported(what string) error {
	return fmt.Errorf("its tokenizer uses %q in a way that is not supported", what)
}

// gpt2Pieces is the pattern that the type ByteLevel stands for.
const gpt2Pieces = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

func isOn(option *bool) bool { return option == nil || *option }

func (t *Tokenizer) addStages(stages ...*stage) (err error) {
	for _, s := range stages {
		switch {
		case s == nil:
		case t.overBytes:
			return unsupported(s.Type)
		case s.Type == "Sequence":
			err = t.addStages(append(s.Normalizers, s.PreTokenizers...)...)
		case s.Type == "NFC":
			t.composes = true
		case s.Type == "Prepend" && s.Prepend == spaceMark:
			t.Lead = " "
		case s.Type == "Replace" && s.Pattern.String == " " && s.Content == spaceMark:
		case s.Type == "Metaspace" && s.Replacement == spaceMark:
			if isOn(s.AddPrefixSpace) && s.PrependScheme != "never" {
				t.Lead = " "
			}
			if isOn(s.Split) {
				err = t.addSplit(" [^ ]*")
			}
		case s.Type == "Digits" && s.IndividualDigits:
			err = t.addSplit(`\p{N}`)
		case s.Type == "Split" && s.Behavior == "Isolated" && !s.Invert && s.Pattern.Regex != "":
			err = t.addSplit(s.Pattern.Regex)
		case s.Type == "ByteLevel" && !isOn(s.AddPrefixSpace):
			if t.overBytes = true; isOn(s.UseRegex) {
				err = t.addSplit(gpt2Pieces)
			}
		default:
			return unsupported(s.Type)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Tokenizer) addSplit(pattern string) error {
	compiled, err := regexp2.Compile(pattern, regexp2.None)
	if err != nil {
		return unsupported(pattern)
	}
	t.splits = append(t.splits, compiled)
	return nil
}
