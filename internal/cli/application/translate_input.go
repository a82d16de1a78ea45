package application

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// translationFlags are shared by the commands that translate, evaluate and tune.
type translationFlags struct {
	Source     string       `arg:"" name:"file" help:"Tokenized text with a sentence on each line, or - for standard input."`
	Table      string       `group:"Table:" required:"" placeholder:"PATH" help:"A Moses phrase table, plain or gzipped."`
	TableLimit config.Count `group:"Table:" default:"10" placeholder:"N" help:"Keep at most N translations of each phrase (10)."`
	TableRatio config.Ratio `group:"Table:" default:"0.01" placeholder:"R" help:"Keep translations at least R times as likely as a phrase's best (0.01)."`
	SwapLimit  uint8        `group:"Table:" default:"6" placeholder:"N" help:"Let two phrases change places if together they have at most N source words (6)."`
	command.ConfigFlag
	command.ScoringFlags
}

// Help is called by kong. The shared flags can only give the defaults of other commands.
func (translationFlags) Help() string {
	d := translate.DefaultScoring(4)
	return fmt.Sprintf("The weights have other defaults here: %g for each of four scores, %g for a fifth column that weighs the order, "+
		"%g for a word and %g for a phrase.", d.Columns[0], d.Columns[4], d.Words, d.Phrases)
}

func readSentences(s *command.Session, path string) (sentences []*translate.Sentence, err error) {
	_, lines, err := s.ReadLines(path)
	if err != nil {
		return nil, err
	}
	for line := range lines {
		sentences = append(sentences, &translate.Sentence{Origin: frontend.Origin{Line: line.Number}, Words: line.Words})
	}
	return sentences, nil
}

// open loads the table, the settings and the models for some sentences.
func (f translationFlags) open(ctx context.Context, s *command.Session, sentences []*translate.Sentence, search command.Overrider) (*frontend.Batch[*translate.Sentence], error) {
	bar := s.StartSpinner("Reading " + f.Table)
	table, err := translate.Prepare(sentences, f.Table, translate.Beams{Size: int(f.TableLimit), Ratio: float64(f.TableRatio), Swap: int(f.SwapLimit)})
	if bar.Close(); err != nil {
		return nil, err
	}
	defaults := config.Default()
	defaults.Options.Scoring, defaults.Options.K = translate.DefaultScoring(table.Columns), 1
	settings, err := s.Settings(f.Source, defaults, f.ScoringFlags, search)
	if err == nil && len(settings.Models) == 0 {
		// The bonus for words only makes up for a model's liking for short texts.
		defaults.Options.Words = 0
		settings, err = s.Settings(f.Source, defaults, f.ScoringFlags, search)
	}
	if err != nil {
		return nil, err
	}
	// The column for order may be left at 1.
	if weights := len(settings.Options.Columns); weights != table.Columns && weights != table.Columns+1 {
		s.Warn("%s has %s in a row, but the settings have %s", f.Table, display.Plural(table.Columns, "score"), display.Plural(weights, "column weight"))
	}
	options, err := s.LoadForWords(ctx, settings)
	noteUnknownWords(s, sentences)
	return &frontend.Batch[*translate.Sentence]{
		Name: corpus.Name(f.Source), Noun: "translation", Inputs: frontend.All(sentences), Settings: settings, Options: options, Respell: translate.Unescape,
	}, err
}

// noteUnknownWords speaks up when so many words will be copied that the text may not suit the table.
func noteUnknownWords(s *command.Session, sentences []*translate.Sentence) {
	const usualShare = 0.15
	var unknown []string
	words := 0
	for _, sentence := range sentences {
		if len(sentence.Words) <= translate.MaxWords {
			unknown, words = append(unknown, sentence.Unknown()...), words+len(sentence.Words)
		}
	}
	if float64(len(unknown)) > usualShare*float64(words) {
		s.Note("the table lacks %s of %s, such as %q; it needs text in its own language and tokenization",
			display.Int(len(unknown)), display.Plural(words, "word"), unknown[0])
	}
}

// parallelFlags name a text with its references.
type parallelFlags struct {
	translationFlags
	References string `arg:"" name:"references" help:"The right translations, line for line, tokenized as the table's are."`
	command.AlgorithmFlags
}

// readPairs leaves out the lines that are empty in both texts.
func (f parallelFlags) readPairs(s *command.Session) (pairs []*translate.Sentence, err error) {
	if f.Source == "-" && f.References == "-" {
		return nil, errors.New("only one of the two texts can be standard input")
	}
	var texts [2][]*translate.Sentence
	for i, path := range []string{f.Source, f.References} {
		if texts[i], err = readSentences(s, path); err != nil {
			return nil, err
		}
		// Empty lines at the end put nothing out of line.
		for last := len(texts[i]) - 1; last >= 0 && len(texts[i][last].Words) == 0; last-- {
			texts[i] = texts[i][:last]
		}
	}
	sentences, references := texts[0], texts[1]
	switch {
	case len(sentences) == 0:
		return nil, fmt.Errorf("%s has no sentence", corpus.Name(f.Source))
	case len(sentences) != len(references):
		return nil, fmt.Errorf("%s has %s and %s has %s; they must match line for line",
			corpus.Name(f.Source), display.Plural(len(sentences), "line"), corpus.Name(f.References), display.Int(len(references)))
	}
	for i, sentence := range sentences {
		if sentence.Reference = translate.Unescape(strings.Join(references[i].Words, " ")); len(sentence.Words) > 0 || sentence.Reference != "" {
			pairs = append(pairs, sentence)
		}
	}
	return pairs, nil
}
