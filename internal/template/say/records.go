package say

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/records"
)

// A Record holds the values for one message, still undecoded, so that many can be decoded at once.
type Record struct {
	Line int
	// Index is for the caller to count the records in.
	Index int
	// Values gives [template.Data], or says what is wrong with this record alone.
	Values func() (map[string]any, error)
}

// Records streams those of JSON Lines, a JSON array or CSV. Each gets the shared values that it has none of its own for.
// An error is the last.
func (m *Message) Records(file *records.Reader, shared map[string]any) iter.Seq2[Record, error] {
	if m.isTable(file) {
		return m.rows(file, shared)
	}
	return func(yield func(Record, error) bool) {
		for file.AsJSON(); file.Next(); {
			line := file.Line()
			if line != "" && !yield(Record{Line: file.Number, Values: func() (map[string]any, error) { return m.decode(line, shared) }}, nil) {
				return
			}
		}
		if err := file.Failure(); err != nil {
			yield(Record{}, err)
		}
	}
}

var tableName = regexp.MustCompile(`(?i)\.[ct]sv(\.gz)?$`)

// isTable goes by the header where there is no name to go by, so that a first bad line of JSON is only a bad record.
func (m *Message) isTable(file *records.Reader) bool {
	first := file.FirstLine()
	if first == "" || strings.HasPrefix(first, "{") || strings.HasPrefix(first, "[") {
		return false
	}
	columns, _ := file.Columns()
	namesInput := func(column string) bool {
		name, _, _ := strings.Cut(strings.TrimSpace(column), ".")
		return m.Inputs.Field(name) != nil || m.Inputs.NearMiss("", []string{name}, func(string) bool { return false }) != nil
	}
	return tableName.MatchString(file.Name) || columns == nil || !strings.Contains(first, `":`) && slices.ContainsFunc(columns, namesInput)
}

func (m *Message) decode(line string, shared map[string]any) (map[string]any, error) {
	if !utf8.ValidString(line) {
		return nil, errors.New(records.NotUTF8)
	}
	var record any
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	err := decoder.Decode(&record)
	fields, isObject := record.(map[string]any)
	switch {
	case err != nil:
		return nil, fmt.Errorf("this is not valid JSON: %w", err)
	case !isObject || decoder.InputOffset() < int64(len(line)):
		return nil, errors.New(`a record must be one JSON object, such as {"name": "Ana"}`)
	}
	fill(fields, shared)
	return m.Inputs.Extract(fields)
}

// fill copies the values that a record lacks into it. It shares no map with them.
func fill(record, shared map[string]any) {
	for name, value := range shared {
		inner, isRecord := value.(map[string]any)
		if record[name] == nil && isRecord {
			record[name] = map[string]any{}
		}
		if own, hasOwn := record[name].(map[string]any); hasOwn && isRecord {
			fill(own, inner)
		} else if record[name] == nil {
			record[name] = value
		}
	}
}

func (m *Message) rows(file *records.Reader, shared map[string]any) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		table, err := file.AsTable()
		var used []int
		if err == nil {
			if used, err = m.Inputs.Columns(table.Header, shared); err != nil {
				err = file.Fault("in the header, %v", err)
			}
		}
		for err == nil {
			row, fault := table.Next()
			values := func() (map[string]any, error) { return m.readRow(table.Header, row, used, shared) }
			if own, isOwn := errors.AsType[*records.Error](fault); isOwn {
				values = func() (map[string]any, error) { return nil, errors.New(own.Message) }
			} else if err = fault; err != nil || m.isPadding(row) {
				continue
			}
			if !yield(Record{Line: file.Number, Values: values}, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(Record{}, err)
		}
	}
}

// isPadding reports whether a row is one of the empty ones that spreadsheets leave, and could be no record.
func (m *Message) isPadding(row []string) bool {
	return len(row) > 1 && strings.Join(row, "") == "" && m.Inputs != nil && slices.ContainsFunc(m.Inputs.Fields, func(f *template.Field) bool { return !f.Optional })
}

func (m *Message) readRow(header, row []string, used []int, shared map[string]any) (map[string]any, error) {
	values := map[string]any{}
	for _, column := range used {
		// An empty cell makes no record, so an optional one can be left out.
		if strings.TrimSpace(row[column]) == "" && strings.Contains(header[column], ".") && m.Inputs.At(header[column]).Type.KindOrAny() != template.List {
			continue
		}
		if err := m.Inputs.Set(values, header[column], row[column]); err != nil {
			return nil, err
		}
	}
	fill(values, shared)
	return values, nil
}
