package dependency

import (
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/system/magic"
)

// docs/reference/models.md describes the format.
var format = magic.Format{Magic: magic.Syntax, Version: 1, Noun: "syntax model", Maker: "widl lm train --syntax"}

//go:generate go run ../../dev/syntax -o english.wsm

//go:embed english.wsm
var englishData []byte

// English gives the embedded model of English.
var English = sync.OnceValue(func() *Model {
	m, err := decode(englishData)
	if err != nil {
		panic("widl was built with a bad english.wsm: " + err.Error())
	}
	return m
})

// EnglishWeight suits the embedded model beside the embedded trigram, at weight 1.
const EnglishWeight = 1.25

// Write stores the model. The same model gives the same bytes.
func (m *Model) Write(w io.Writer) error {
	head, err := json.Marshal(m.header)
	if err != nil {
		return err
	}
	var body []byte
	for _, part := range [][]byte{head, []byte(strings.Join(m.words, "\n"))} {
		body = append(binary.AppendUvarint(body, uint64(len(part))), part...)
	}
	for i := range m.tables {
		body = m.tables[i].appendTo(body)
	}
	_, err = w.Write(format.Seal(body))
	return err
}

func (t *table) appendTo(body []byte) []byte {
	body = binary.AppendUvarint(binary.AppendUvarint(body, uint64(len(t.contexts))), uint64(len(t.outcomes)))
	lastContext := uint64(0)
	for i, context := range t.contexts {
		r, lastOutcome := t.rowAt(i), uint32(0)
		body, lastContext = binary.AppendUvarint(binary.AppendUvarint(body, context-lastContext), uint64(len(r.outcomes))), context
		for j, outcome := range r.outcomes {
			body, lastOutcome = binary.AppendVarint(binary.AppendUvarint(body, uint64(outcome-lastOutcome)), int64(r.values[j])), outcome
		}
	}
	return body
}

// IsModel reports whether a regular file starts as a syntax model does.
func IsModel(files fs.FS, path string) bool { return magic.Starts(files, path, magic.Syntax) }

// Open reads a model's file.
func Open(files fs.FS, path string) (*Model, error) {
	data, err := fs.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	m, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func decode(data []byte) (*Model, error) {
	body, err := format.Unseal(data)
	if err != nil {
		return nil, err
	}
	m, d := &Model{}, decoder{rest: body}
	if json.Unmarshal(d.part(), &m.header) != nil {
		return nil, format.Damaged()
	}
	m.words = strings.Split(string(d.part()), "\n")
	for i := range m.tables {
		m.tables[i] = d.table()
	}
	if d.failed || len(d.rest) > 0 || !m.isSound() {
		return nil, format.Damaged()
	}
	m.derive()
	return m, nil
}

// A decoder gives zeros once it has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) number() uint64 {
	value, size := binary.Uvarint(d.rest)
	if size <= 0 {
		d.rest, d.failed = nil, true
		return 0
	}
	d.rest = d.rest[size:]
	return value
}

// count reads a number of things that take a byte or more each.
func (d *decoder) count() int {
	count := d.number()
	if count > uint64(len(d.rest)) {
		d.rest, d.failed = nil, true
		return 0
	}
	return int(count)
}

func (d *decoder) part() (part []byte) {
	size := d.count()
	part, d.rest = d.rest[:size], d.rest[size:]
	return part
}

func (d *decoder) table() table {
	rows, size := d.count(), d.count()
	t := table{contexts: make([]uint64, rows), starts: make([]uint32, rows+1), outcomes: make([]uint32, 0, size), values: make([]int32, 0, size)}
	context := uint64(0)
	for i := range rows {
		context += d.number()
		outcome := uint32(0)
		for range d.count() {
			outcome += uint32(d.number())
			zigzag := d.number()
			t.outcomes, t.values = append(t.outcomes, outcome), append(t.values, int32(zigzag>>1)^-int32(zigzag&1))
		}
		t.contexts[i], t.starts[i+1] = context, uint32(len(t.outcomes))
	}
	t.addUp()
	return t
}

// isSound checks all that scoring relies on to stay within its tables and to give finite scores.
func (m *Model) isSound() bool {
	relations, categories := len(m.Relations), len(m.Categories)
	limits := [tableCount]struct{ outcomes, least, most int }{
		relationCounts: {relations, 1, math.MaxInt32}, attachedCounts: {relations, 1, math.MaxInt32},
		categoryCounts: {categories, 1, math.MaxInt32}, neighbourCounts: {categories, 1, math.MaxInt32}, wordCounts: {categories, 1, math.MaxInt32},
		lemmas:  {len(classes), 0, len(m.words) - 1},
		valence: {relations, -mostRatio, mostRatio}, selection: {categories, -mostRatio, mostRatio},
		roles: {2 * relations, -mostRatio, mostRatio}, pairs: {len(m.words) + 1, -mostRatio, mostRatio},
	}
	for i, t := range m.tables {
		if len(t.outcomes) > 0 && (int(slices.Max(t.outcomes)) >= limits[i].outcomes || int(slices.Min(t.values)) < limits[i].least || int(slices.Max(t.values)) > limits[i].most) {
			return false
		}
	}
	tagsInUse := map[int]bool{}
	for _, c := range m.Categories {
		tagsInUse[c.Tag] = c.Tag >= 0 && c.Tag < len(m.Tags) && m.Tags[c.Tag].Class >= 0 && m.Tags[c.Tag].Class < len(classes)
		if !tagsInUse[c.Tag] {
			return false
		}
	}
	return relations > root && relations <= mostRelations && categories > 0 && categories <= mostCategories && len(tagsInUse) == len(m.Tags) &&
		len(m.words) <= mostVocabulary && m.Words > 0 && len(m.Capitals) == len(classes) && slices.Min(m.Capitals) > 0 && slices.Max(m.Capitals) <= 1 &&
		math.Abs(m.UsualGain) < mostRatio
}
