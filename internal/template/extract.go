package template

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
)

// This file reads a program's own values.

// Extract gives the [Data] that a template's inputs need from a struct or a map, which may be nil. It leaves out all
// other fields, but refuses one that looks like a misspelling of an input that has no value.
func (t *Type) Extract(record any) (map[string]any, error) {
	value := indirect(reflect.ValueOf(record))
	if !value.IsValid() {
		return map[string]any{}, nil
	} else if !isRecord(value) {
		return nil, fmt.Errorf("the values must be a struct or a map with string keys, but are a %T", record)
	}
	return t.extractFields(value, "", mostLevels)
}

// mostLevels stops a value that leads back to itself, where an example tells no type.
const mostLevels = 32

// indirect gives the zero Value for nil.
func indirect(value reflect.Value) reflect.Value {
	for level := 0; level < mostLevels && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface); level++ {
		value = value.Elem()
	}
	return value
}

func isRecord(value reflect.Value) bool {
	return value.Kind() == reflect.Struct || value.Kind() == reflect.Map && value.Type().Key().Kind() == reflect.String
}

var numberType = reflect.TypeFor[json.Number]()

func (t *Type) extract(given reflect.Value, path string, levels int) (any, error) {
	value, wanted := indirect(given), t.KindOrAny()
	switch {
	case !value.IsValid():
		return nil, nil
	case levels == 0:
		return nil, fmt.Errorf("%s nests deeper than the limit of %d levels", display.Quote(path), mostLevels)
	case value.Type() == numberType:
		return json.Number(value.String()), nil
	}
	// A type with a name of its own, such as an enumeration or a decimal, says itself.
	if value.Type().PkgPath() != "" && (wanted == Text || wanted == Number && value.Kind() == reflect.Struct) {
		// A copy can have its address taken, for a method that needs one.
		copied := reflect.New(value.Type())
		copied.Elem().Set(value)
		if named, hasText := copied.Interface().(fmt.Stringer); hasText && wanted == Text {
			return named.String(), nil
		} else if hasText {
			return json.Number(named.String()), nil
		}
	}
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return value.String(), nil
	case kind == reflect.Bool:
		return value.Bool(), nil
	case value.CanInt():
		return json.Number(strconv.FormatInt(value.Int(), 10)), nil
	case value.CanUint():
		return json.Number(strconv.FormatUint(value.Uint(), 10)), nil
	case value.CanFloat():
		return json.Number(strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits())), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return t.extractItems(value, path, levels)
	case isRecord(value):
		return t.extractFields(value, path+".", levels)
	}
	return nil, fmt.Errorf("%s must be %s, but is a %s", display.Quote(path), t, value.Type())
}

func (t *Type) extractItems(list reflect.Value, path string, levels int) (items []any, err error) {
	items = []any{}
	if !takes(t.KindOrAny(), List) {
		return items, nil // Its kind alone is enough for the error.
	}
	for i := 0; i < list.Len() && err == nil; i++ {
		var item any
		item, err = t.ItemType().extract(list.Index(i), path+"["+strconv.Itoa(i)+"]", levels-1)
		items = append(items, item)
	}
	return items, err
}

// extractFields takes a path that is empty or ends in a dot.
func (t *Type) extractFields(record reflect.Value, path string, levels int) (data map[string]any, err error) {
	data = map[string]any{}
	var others []string
	for key, value := range fieldsOf(record) {
		field := t.Field(key.name)
		if field == nil {
			field = t.fieldLike(key)
		}
		switch {
		case field != nil:
			data[field.Name], err = field.Type.extract(value, path+field.Name, levels-1)
		case t == nil && path != "":
			data[key.name], err = t.extract(value, path+key.name, levels-1)
		default:
			others = append(others, key.name)
		}
		if err != nil {
			return nil, err
		}
	}
	return data, t.NearMiss(path, others, func(name string) bool { _, given := data[name]; return given })
}

// NearMiss is the error for the first of some unknown names that is near to that of a field which is not given.
func (t *Type) NearMiss(path string, unknown []string, given func(name string) bool) error {
	if len(unknown) == 0 {
		return nil
	}
	var missing []string
	for name := range t.Names {
		if !given(name) {
			missing = append(missing, folded(name))
		}
	}
	for _, name := range unknown {
		if near := new(spelling.Speller).Nearest(folded(name), slices.Values(missing)); near != "" {
			meant := t.byFolded[near].Name
			return fmt.Errorf("there is no input %s; did you mean %s?", display.Quote(path+name), display.Quote(path+meant))
		}
	}
	return nil
}

// A key is that of a map, or the name of a struct's field.
type key struct {
	name string
	// folded is set for a struct's field that has no tag, whose Go name need only have the input's letters.
	folded string
	index  []int
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func folded(name string) string { return strings.ToLower(separators.Replace(name)) }

func (t *Type) fieldLike(k key) *Field {
	if k.folded == "" {
		return t.Field(norm.NFC.String(k.name))
	} else if t == nil {
		return nil
	}
	return t.byFolded[k.folded]
}

// fieldsOf goes in a fixed order, so that equal values give the same error.
func fieldsOf(record reflect.Value) iter.Seq2[key, reflect.Value] {
	return func(yield func(key, reflect.Value) bool) {
		if record.Kind() == reflect.Struct {
			for _, k := range keysOf(record.Type()) {
				// A field of an embedded struct that is nil is absent.
				if value, _ := record.FieldByIndexErr(k.index); !yield(k, value) {
					return
				}
			}
			return
		}
		names := record.MapKeys()
		slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, name := range names {
			if !yield(key{name: name.String()}, record.MapIndex(name)) {
				return
			}
		}
	}
}

var structKeys sync.Map

func keysOf(structure reflect.Type) (keys []key) {
	if known, found := structKeys.Load(structure); found {
		return known.([]key)
	}
	for _, field := range reflect.VisibleFields(structure) {
		name, _, _ := strings.Cut(cmp.Or(field.Tag.Get("widl"), field.Tag.Get("json")), ",")
		switch {
		case !field.IsExported() || name == "-":
		case name != "":
			keys = append(keys, key{name: name, index: field.Index})
		default:
			keys = append(keys, key{field.Name, folded(field.Name), field.Index})
		}
	}
	// Tagged fields come last, and so win.
	slices.SortStableFunc(keys, func(a, b key) int { return min(len(b.folded), 1) - min(len(a.folded), 1) })
	structKeys.Store(structure, keys)
	return keys
}
