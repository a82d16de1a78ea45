// Package corpus reads the texts that commands train on and take as input: files, which may be gzipped, folders
// of them, and standard input. Start at [Source.Open].
package corpus

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
)

// A Corpus is a list of texts, each once, whose sentences it can stream.
type Corpus struct {
	Source
	Paths []string
	// Bytes is their size together, which says nothing if one of them is Piped.
	Bytes int64
	Piped bool

	// Prose finds the sentences in running text, and Verbatim splits them at white space only.
	Prose, Verbatim bool
	// Lower is for training. Scoring keeps case, since a model looks a word up as typed and then in lower case.
	Lower bool
	// Meter is written the bytes of the files as they are read.
	Meter io.Writer
	// Sentences and Words count what has been read.
	Sentences, Words int

	// seen holds paths without links, and inFolder the paths that no argument named.
	seen, inFolder map[string]bool
	passedOver     int
	readErr        error
	// These count the sentences that seem to be several, and those that seem to lack spaces.
	several, unspaced int
}

// All gives the words of each sentence, in a slice that it uses again. Call [Corpus.Finish] afterwards.
func (c *Corpus) All(yield func([]string) bool) {
	var words []string
	going := true
	for _, path := range c.Paths {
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
	if c.Sentences == 0 {
		c.readErr = errors.New("the text has no words")
	}
}

func (c *Corpus) read(path string, yield func(string) bool) error {
	name := Name(path)
	text, closer, err := c.openText(path, c.Meter)
	if err != nil {
		return err
	}
	defer closer.Close()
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
func (c *Corpus) split(words []string, sentence string) []string {
	sentence = strings.TrimSuffix(strings.TrimPrefix(sentence, "<s>"), "</s>")
	switch {
	case c.Verbatim:
		return slices.AppendSeq(words, strings.FieldsSeq(sentence))
	case c.Lower:
		sentence = strings.ToLower(sentence)
	}
	return prose.AppendWords(words, sentence)
}

func (c *Corpus) tally(words []string) {
	c.Sentences++
	c.Words += len(words)
	// Closing quotes and brackets may follow the last full stop.
	if slices.Contains(words[:max(len(words)-3, 0)], ".") {
		c.several++
	}
	if slices.ContainsFunc(words, LacksSpaces) {
		c.unspaced++
	}
}

// UnspacedWarning is for a text most of whose sentences have a word that [LacksSpaces].
const UnspacedWarning = "the text seems to have no spaces between its words; split it with a word segmenter first"

// LacksSpaces reports whether a word seems to be a whole clause, in a script that is written without spaces.
func LacksSpaces(word string) bool {
	const longestWordBytes = 24
	return len(word) > longestWordBytes && strings.ContainsFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer)
	})
}

// Finish gives the error of reading, or else that of the work on what was read. It also says if the text
// seems to have been misunderstood.
func (c *Corpus) Finish(workErr error) error {
	if err := cmp.Or(c.readErr, workErr); err != nil {
		return err
	}
	if !c.Prose && 4*c.several > c.Sentences {
		c.Warn("many lines hold more than one sentence; if this is running prose, use --prose")
	}
	const longestUsualSentence = 200
	if c.Prose && c.Words > longestUsualSentence*c.Sentences {
		c.Warn("found few ends of sentences; if each line is one, leave out --prose")
	}
	if 2*c.unspaced > c.Sentences {
		c.Warn(UnspacedWarning)
	}
	return nil
}
