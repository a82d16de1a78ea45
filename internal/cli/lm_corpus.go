package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
)

// textFlags say how a text becomes sentences and words.
type textFlags struct {
	Prose    bool `group:"Text:" help:"Find the sentences in running prose. Without this, each line is one."`
	Verbatim bool `group:"Text:" help:"Split at white space only and keep letter case, for text that is already tokenised."`
}

// A corpus streams the sentences of some texts.
type corpus struct {
	textFlags
	*textList
	// lower is for training. Scoring keeps case, since a model looks a word up as typed and then in lower case.
	lower bool
	// meter is written the bytes of the files as they are read.
	meter io.Writer

	readErr          error
	sentences, words int
	// These count the sentences that seem to be several, and those that seem to lack spaces.
	several, unspaced int
}

func (f textFlags) openCorpus(s *session, arguments []string) (*corpus, error) {
	list, err := s.listTexts(arguments)
	return &corpus{textFlags: f, textList: list, meter: io.Discard}, err
}

// consume runs some work on the sentences, with a bar that follows the reading and then a spinner.
func (c *corpus) consume(label string, work func(iter.Seq[[]string]) error) error {
	size := max(c.bytes, 1)
	if c.piped {
		size = -1
	}
	bar := c.startByteProgress("reading", size)
	c.meter = bar
	err := work(func(yield func([]string) bool) {
		c.all(yield)
		bar.close()
		bar = c.startSpinner(label)
	})
	bar.close()
	return c.finish(err)
}

// all gives the words of each sentence, in a slice that it uses again. Call finish afterwards.
func (c *corpus) all(yield func([]string) bool) {
	var words []string
	going := true
	for _, path := range c.paths {
		c.readErr = c.read(path, func(sentence string) bool {
			if words = c.split(words[:0], sentence); len(words) > 0 {
				c.tally(words)
				going = yield(words)
			}
			return going
		})
		if c.readErr != nil || !going {
			return
		}
	}
	if c.sentences == 0 {
		c.readErr = errors.New("the text has no words")
	}
}

func (c *corpus) read(path string, yield func(string) bool) error {
	name, raw := inputName(path), c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		raw = file
	}
	text, kind, err := openContent(io.TeeReader(raw, c.meter))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if kind == modelContent {
		return fmt.Errorf("%s is %s, not a text", name, kind)
	}
	buffered := bufio.NewReader(text)
	// A read error is met again by whatever reads on.
	start, _ := buffered.Peek(buffered.Size())
	switch structure := records.Structure(name, string(start)); {
	case structure == "" || c.Verbatim:
	case c.inFolder[path]:
		c.passOver(path, structure)
		return nil
	default:
		return fmt.Errorf("%s is %s, not plain text; take its sentences out first, or pass --verbatim to read it as it stands", name, structure)
	}
	return prose.ReadSentences(name, buffered, c.Prose, yield)
}

// split drops the <s> and </s> that some toolkits put around a sentence.
func (c *corpus) split(words []string, sentence string) []string {
	sentence = strings.TrimSuffix(strings.TrimPrefix(sentence, "<s>"), "</s>")
	switch {
	case c.Verbatim:
		return slices.AppendSeq(words, strings.FieldsSeq(sentence))
	case c.lower:
		sentence = strings.ToLower(sentence)
	}
	return prose.AppendWords(words, sentence)
}

func (c *corpus) tally(words []string) {
	c.sentences++
	c.words += len(words)
	// Closing quotes and brackets may follow the last full stop.
	if slices.Contains(words[:max(len(words)-3, 0)], ".") {
		c.several++
	}
	if slices.ContainsFunc(words, lacksSpaces) {
		c.unspaced++
	}
}

const unspacedWarning = "the text seems to have no spaces between its words; split it with a word segmenter first"

func lacksSpaces(word string) bool {
	const longestWordBytes = 24
	return len(word) > longestWordBytes && strings.ContainsFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer)
	})
}

// finish gives the error of reading, or else that of the work on what was read. It also says if the text
// seems to have been misunderstood.
func (c *corpus) finish(workErr error) error {
	if err := cmp.Or(c.readErr, workErr); err != nil {
		return err
	}
	if !c.Prose && 4*c.several > c.sentences {
		c.warn("many lines hold more than one sentence; if this is running prose, use --prose")
	}
	const longestUsualSentence = 200
	if c.Prose && c.words > longestUsualSentence*c.sentences {
		c.warn("found few ends of sentences; if each line is one, leave out --prose")
	}
	if 2*c.unspaced > c.sentences {
		c.warn(unspacedWarning)
	}
	return nil
}
