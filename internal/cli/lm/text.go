package lm

import (
	"iter"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/corpus"
)

// textFlags say how a text becomes sentences and words.
type textFlags struct {
	Prose    bool `group:"Text:" help:"Find the sentences in running prose. Without this, each line is one."`
	Verbatim bool `group:"Text:" help:"Split at white space only and keep letter case, for text that is already tokenised."`
}

func (f textFlags) openCorpus(s *command.Session, arguments []string) (*corpus.Corpus, error) {
	text, err := s.Texts().Open(arguments)
	if err == nil {
		text.Prose, text.Verbatim = f.Prose, f.Verbatim
	}
	return text, err
}

// consume runs some work on the sentences, with a bar that follows the reading and then a spinner.
func consume(s *command.Session, text *corpus.Corpus, label string, work func(iter.Seq[[]string]) error) error {
	size := max(text.Bytes, 1)
	if text.Piped {
		size = -1
	}
	bar := s.StartByteProgress("reading", size)
	text.Meter = bar
	err := work(func(yield func([]string) bool) {
		text.All(yield)
		bar.Close()
		bar = s.StartSpinner(label)
	})
	bar.Close()
	return text.Finish(err)
}
