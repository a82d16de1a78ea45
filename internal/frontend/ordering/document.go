// Package ordering puts a document's sentences in order (thesis 6.3 and 7.3). It writes an expression of all
// their orders, and package realize finds the best under a coherence model.
package ordering

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/parser"
)

// A Document is a list of sentences.
type Document struct {
	frontend.Origin
	// Place names the document's file and line, for messages.
	Place string
	// ID is the document's own, which may be any JSON value or nil.
	ID        json.RawMessage
	Sentences []string
	// Atoms are the sentences as a model reads them. That of a blank sentence is empty.
	Atoms []string
	// Unsplit says that the lines of a text were taken for sentences, and mostly seem not to be.
	Unsplit bool

	bag *Bag
}

func newDocument(name string, line int, sentences []string) *Document {
	d := &Document{Origin: frontend.Origin{Line: line}, Place: fmt.Sprintf("%s:%d", name, line), Sentences: sentences}
	for _, sentence := range sentences {
		d.Atoms = append(d.Atoms, parser.Normalize(sentence))
	}
	return d
}

// Read streams the documents of a file: one for each line of JSON Lines that is not blank, or else the whole
// text, in which each line is a sentence unless it is running prose. A [*records.Error] stands in the place of
// its document, and any other error is the last.
func Read(file *records.Reader, running bool) iter.Seq2[*Document, error] {
	return func(yield func(*Document, error) bool) {
		if !file.IsJSON() {
			yield(readText(file, running))
			return
		}
		for file.Next() {
			if file.Line() != "" && !yield(readRecord(file)) {
				return
			}
		}
		if err := file.Failure(); err != nil {
			yield(nil, err)
		}
	}
}

func readText(file *records.Reader, running bool) (*Document, error) {
	text, err := file.Text("a document")
	if err != nil {
		return nil, err
	}
	var sentences []string
	err = prose.ReadSentences(file.Name, strings.NewReader(text), running, func(sentence string) bool {
		sentences = append(sentences, sentence)
		return true
	})
	d := newDocument(file.Name, 1, sentences)
	d.Unsplit = !running && 2*countUnsplit(sentences) > len(sentences)
	return d, err
}

// countUnsplit counts the lines that seem to be several sentences, or to carry on the one before.
func countUnsplit(lines []string) (count int) {
	for _, line := range lines {
		if first, _ := utf8.DecodeRuneInString(line); len(slices.Collect(prose.Sentences(line))) > 1 || unicode.IsLower(first) && line != strings.ToLower(line) {
			count++
		}
	}
	return count
}

func readRecord(file *records.Reader) (*Document, error) {
	const shape = `a document is an object with "sentences", a list of strings, and perhaps "entities", such as {"pilot": "S-O"}`
	var record struct {
		ID        json.RawMessage
		Sentences []string
		Entities  map[string]string
	}
	if err := file.Decode(&record, shape); err != nil {
		return nil, err
	}
	if record.Sentences == nil {
		return nil, file.Fault(shape)
	}
	d := newDocument(file.Name, file.Number, record.Sentences)
	if err := d.addGrid(record.Entities); err != nil {
		return nil, file.Fault("%v", err)
	}
	d.ID = record.ID
	return d, nil
}

func (d *Document) addGrid(grid map[string]string) error {
	rows := make([]map[string]byte, len(d.Sentences))
	for i := range rows {
		rows[i] = map[string]byte{}
	}
	for _, entity := range slices.Sorted(maps.Keys(grid)) {
		roles := strings.ToUpper(grid[entity])
		if strings.Trim(roles, coherence.RoleLetters) != "" {
			return fmt.Errorf("the roles of the entity %q are not all S, O, X or -", entity)
		}
		if len(roles) != len(rows) {
			return fmt.Errorf("the entity %q needs one role for each sentence, which is %d, but has %d", entity, len(rows), len(roles))
		}
		for i, row := range rows {
			if roles[i] != '-' {
				row[entity] = roles[i]
			}
		}
	}
	for i, atom := range d.Atoms {
		if atom != "" && len(grid) > 0 {
			d.Atoms[i] = parser.Normalize(coherence.Atom(atom, rows[i]))
		}
	}
	return nil
}

// Written gives the atoms that are not blank, in the document's own order.
func (d *Document) Written() []string {
	return slices.DeleteFunc(slices.Clone(d.Atoms), func(atom string) bool { return atom == "" })
}

// Words counts the pieces between white space.
func (d *Document) Words() (count int) {
	for _, sentence := range d.Sentences {
		count += len(strings.Fields(sentence))
	}
	return count
}
