package template

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
)

// This file reads values that people type, in a flag or a form, by the type of their input.

// Read turns typed text into [Data]. A record is JSON, and a list is JSON or its items with commas between them.
// The name is for errors.
func (t *Type) Read(text, name string) (any, error) {
	trimmed := strings.TrimSpace(text)
	switch kind := t.KindOrAny(); {
	case kind == List && trimmed == "":
		return []any{}, nil
	case trimmed == "":
		return nil, nil
	case kind == Text, kind == Absent:
		return text, nil
	case trimmed == "null":
		return nil, nil
	case kind == Number:
		return json.Number(trimmed), nil
	case kind == Flag:
		if flag, known := flagWords[strings.ToLower(trimmed)]; known {
			return flag, nil
		}
		return nil, fmt.Errorf("%s must be `true` or `false`, but is %s", display.Quote(name), display.Quote(text))
	case kind == List && trimmed[0] != '[' && t.Item.KindOrAny() != Record && t.Item.KindOrAny() != List:
		return t.readItems(trimmed, name)
	}
	var data any
	decoder := json.NewDecoder(strings.NewReader(trimmed))
	decoder.UseNumber()
	if !json.Valid([]byte(trimmed)) || decoder.Decode(&data) != nil {
		return nil, fmt.Errorf("%s must be %s in JSON, with double quotes around names and texts, but is %s", display.Quote(name), t, display.Quote(text))
	}
	return t.extract(reflect.ValueOf(data), name, mostLevels)
}

var flagWords = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

func (t *Type) readItems(text, name string) (items []any, err error) {
	for field := range strings.SplitSeq(text, ",") {
		item, err := t.Item.Read(strings.TrimSpace(field), name+"["+strconv.Itoa(len(items))+"]")
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// Typed gives [Data] as text that [Type.Read] reads back.
func (t *Type) Typed(data any) string {
	switch data := data.(type) {
	case nil:
		return ""
	case string:
		return data
	}
	return spell(data, t, Quote)
}

// Set reads text into the field at a dotted path within a record's data, which it changes.
func (t *Type) Set(record map[string]any, path, text string) (err error) {
	names := strings.Split(norm.NFC.String(path), ".")
	for i, name := range names {
		field := t.Field(name)
		switch {
		case field == nil:
			return t.Unknown(strings.Join(names[:i], "."), name)
		case i == len(names)-1:
			if record[name], err = field.Type.Read(text, path); field.Optional && strings.TrimSpace(text) == "" {
				record[name] = nil
			}
			return err
		}
		inner, _ := record[name].(map[string]any)
		if inner == nil {
			inner = map[string]any{}
		}
		record[name], record, t = inner, inner, field.Type
	}
	return nil
}

// Unknown is the error for a name that is no field of a record, or with an empty owner no input.
func (t *Type) Unknown(owner, name string) error {
	message := "there is no input " + display.Quote(name)
	if owner != "" {
		message = display.Quote(owner) + " has no field " + display.Quote(name)
	}
	if guess := new(spelling.Speller).Nearest(name, t.Names); guess != "" {
		return fmt.Errorf("%s; did you mean %s?", message, display.Quote(guess))
	} else if names := slices.Collect(t.Names); len(names) > 0 {
		return fmt.Errorf("%s; the names are %s", message, quoteAll(names))
	}
	return errors.New(message)
}

func quoteAll(names []string) string {
	const most = 10
	quoted := make([]string, min(len(names), most))
	for i := range quoted {
		quoted[i] = display.Quote(names[i])
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// At gives the field at a dotted path, or nil.
func (t *Type) At(path string) (field *Field) {
	for name := range strings.SplitSeq(norm.NFC.String(path), ".") {
		field = t.Field(name)
		t = field.TypeOrAny()
	}
	return field
}

// respelled gives a dotted path in the spelling of the fields that have its letters, as "First Name" has those of
// first_name.
func (t *Type) respelled(path string) string {
	names := strings.Split(norm.NFC.String(path), ".")
	for i, name := range names {
		field := cmp.Or(t.Field(name), t.fieldLike(key{folded: folded(name)}))
		if t = field.TypeOrAny(); field != nil {
			names[i] = field.Name
		}
	}
	return strings.Join(names, ".")
}

// Columns respells the names in a header that are paths of fields, and gives their indices. It refuses a near miss, a
// repeat, and a required input that neither a column nor a shared value gives.
func (t *Type) Columns(header []string, shared map[string]any) (used []int, err error) {
	given := map[string]bool{}
	for i, path := range header {
		if path = t.respelled(path); t.At(path) == nil {
			continue
		} else if header[i] = path; slices.Contains(header[:i], path) {
			return nil, fmt.Errorf("two columns are called %s", display.Quote(path))
		}
		for used = append(used, i); path != ""; path = path[:max(strings.LastIndexByte(path, '.'), 0)] {
			given[path] = true
		}
	}
	for i, path := range header {
		record, known := t, ""
		for name := range strings.SplitSeq(path, ".") {
			if field := record.Field(name); field != nil || slices.Contains(used, i) {
				record, known = field.TypeOrAny(), known+name+"."
				continue
			}
			if err := record.NearMiss(known, []string{name}, func(name string) bool { return given[known+name] }); err != nil {
				return nil, err
			}
			break
		}
	}
	for name := range t.Names {
		if !given[name] && shared[name] == nil && !t.Field(name).Optional {
			return nil, fmt.Errorf("no column gives the input %s", display.Quote(name))
		}
	}
	return used, nil
}
