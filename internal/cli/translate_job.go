package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/eval"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// translationFlags are shared by the commands that translate, evaluate and tune.
type translationFlags struct {
	Source     string       `arg:"" name:"file" help:"Tokenized text with a sentence on each line, or - for standard input."`
	Table      string       `group:"Table:" required:"" placeholder:"PATH" help:"A Moses phrase table, plain or gzipped."`
	TableLimit config.Count `group:"Table:" default:"10" placeholder:"N" help:"Keep at most N translations of each phrase (10)."`
	TableRatio config.Ratio `group:"Table:" default:"0.01" placeholder:"R" help:"Keep translations at least R times as likely as a phrase's best (0.01)."`
	SwapLimit  uint8        `group:"Table:" default:"6" placeholder:"N" help:"Let two phrases change places if together they have at most N source words (6)."`
	configFlag
	scoringFlags
}

// Help is called by kong. The shared flags can only give the defaults of other commands.
func (translationFlags) Help() string {
	d := translate.DefaultScoring(4)
	return fmt.Sprintf("The weights have other defaults here: %g for each of four scores, %g for a fifth column that weighs the order, "+
		"%g for a word and %g for a phrase.", d.Columns[0], d.Columns[4], d.Words, d.Phrases)
}

// A translationJob is a text with all that it takes to translate it.
type translationJob struct {
	// name is that of the text, for messages.
	name      string
	sentences []eval.Sentence
	table     *translate.Table
	beams     translate.Beams
	settings  *config.Config
	options   realize.Options
}

func (s *session) readSentences(argument string) (name string, sentences []eval.Sentence, err error) {
	name, text, err := s.readText(argument)
	if err != nil {
		return "", nil, err
	}
	all, err := eval.Sentences(name, text)
	if err != nil {
		return "", nil, err
	}
	return name, slices.Collect(all), nil
}

// prepare loads the table, settings and models for the sentences of the text with some name.
func (f translationFlags) prepare(ctx context.Context, s *session, name string, sentences []eval.Sentence, search overrider) (*translationJob, error) {
	j := &translationJob{name: name, sentences: sentences}
	j.beams = translate.Beams{Size: int(f.TableLimit), Ratio: float64(f.TableRatio), Swap: int(f.SwapLimit)}
	words := make([][]string, len(sentences))
	for i, sentence := range sentences {
		words[i] = sentence.Words
	}
	bar := s.startSpinner("Reading " + f.Table)
	table, err := translate.OpenTable(f.Table, words)
	if bar.close(); err != nil {
		return nil, err
	}
	j.table = table
	if j.settings, err = f.settingsFor(s, table, search); err != nil {
		return nil, err
	}
	// The column for order may be left at 1.
	if weights := len(j.settings.Options.Columns); weights != table.Columns && weights != table.Columns+1 {
		s.warn("%s has %s in a row, but the settings have %s", f.Table, display.Plural(table.Columns, "score"), display.Plural(weights, "column weight"))
	}
	j.options, err = s.loadForWords(ctx, j.settings)
	j.noteUnknownWords(s)
	return j, err
}

func (f translationFlags) settingsFor(s *session, table *translate.Table, search overrider) (*config.Config, error) {
	defaults := config.Default()
	defaults.Options.Scoring, defaults.Options.K = translate.DefaultScoring(table.Columns), 1
	settings, err := f.applicationSettings(s, f.Source, defaults, f.scoringFlags, search)
	if err != nil || len(settings.Models) > 0 {
		return settings, err
	}
	// The bonus for words only makes up for a model's liking for short texts.
	defaults.Options.Words = 0
	return f.applicationSettings(s, f.Source, defaults, f.scoringFlags, search)
}

// noteUnknownWords speaks up when so many words will be copied that the text may not suit the table.
func (j *translationJob) noteUnknownWords(s *session) {
	const usualShare = 0.15
	var unknown []string
	words := 0
	for _, sentence := range j.sentences {
		if len(sentence.Words) <= translate.MaxWords {
			unknown, words = append(unknown, j.table.Unknown(sentence.Words)...), words+len(sentence.Words)
		}
	}
	if float64(len(unknown)) > usualShare*float64(words) {
		s.note("the table lacks %s of %s, such as %q; it needs text in its own language and tokenization",
			display.Int(len(unknown)), display.Plural(words, "word"), unknown[0])
	}
}
