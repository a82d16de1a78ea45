package lsp

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/dev/promise"
)

func TestNothingThatWasPromisedIsGone(t *testing.T) {
	var names []string
	for method := range calls {
		names = append(names, "request "+method)
	}
	for _, command := range connect(t, nil).initialize(fullCapabilities).ExecuteCommandProvider.Commands {
		names = append(names, "command "+command)
	}
	for method, shapes := range map[string][2]any{
		"widl/explain":      {explainParams{}, explainResult{}},
		"widl/realizations": {realizationsParams{}, realizationsResult{}},
		"widl/samples":      {samplesParams{}, samplesResult{}},
		"widl/status":       {statusParams{}, statusResult{}},
		"widl/structure":    {inquiryParams{}, structureResult{}},
		"widl/subject":      {inquiryParams{}, subjectResult{}},
		methodTopLists:      {topListsParams{}, topList{}},
		methodExpectations:  {expectationsParams{}, expectationItem{}},
	} {
		names = slices.Concat(names, keysOf("parameter "+method+" ", reflect.TypeOf(shapes[0]), nil), keysOf("result "+method+" ", reflect.TypeOf(shapes[1]), nil))
	}
	promise.Hold(t, "../testdata/released/protocol.txt", names, *update)
}

// keysOf leaves out what is inside the protocol's own types, and inside a type within itself.
func keysOf(prefix string, shape reflect.Type, within []reflect.Type) (names []string) {
	for shape.Kind() == reflect.Pointer || shape.Kind() == reflect.Slice {
		shape = shape.Elem()
	}
	if shape.Kind() != reflect.Struct || strings.HasPrefix(shape.PkgPath(), "go.lsp.dev") || slices.Contains(within, shape) {
		return nil
	}
	for field := range shape.Fields() {
		inner := prefix
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			names, inner = append(names, prefix+key), prefix+key+"."
		}
		names = append(names, keysOf(inner, field.Type, append(within, shape))...)
	}
	return names
}
