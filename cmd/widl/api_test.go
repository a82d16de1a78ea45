package main

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// A program meets a nil Expr in any broken file, nil results beside errors, and numbers out of range.
func TestNoExportedCallPanics(t *testing.T) {
	syntax := parser.Parse("a = x or(y, z) # note\nb = (")
	file, _ := new(analysis.Checker).Check("a.widl", func(string) (*parser.File, error) { return syntax, nil })
	values := []any{
		-1, 0, 1 << 40, "", "x y", parser.Span{Start: -1, End: 99}, analysis.Severity(9), parser.OperatorKind(9), analysis.Weights{1, 1},
		syntax, &parser.File{Text: "x"}, syntax.Declarations[0], syntax.Declarations[0].Statement, &parser.Reference{}, file, file.Definitions[1],
		file.Definitions[0].Expr, file.Definitions[1].Expr, ngram.English(), []*ngram.Model{nil, nil}, []float64{1, 1},
		analysis.Parts{Kind: 99}, analysis.Parts{Kind: analysis.Lock, Args: []*analysis.Expr{nil}}, parser.FormatOptions{Notation: 9}, ngram.TrainOptions{Order: 2},
		realize.Options{Scoring: realize.Scoring{Models: []realize.WeightedModel{{Model: (*ngram.Model)(nil), Weight: 1}}}},
	}
	calls := map[string]any{
		"Format": parser.Format, "Walk": parser.Walk, "Reparse": parser.Reparse, "Assemble": analysis.Assemble, "Compile": analysis.Compile,
		"Search": realize.Search, "Score": realize.Score, "Trace": realize.Trace, "Unfold": realize.Unfold,
		"Mix": ngram.Mix, "MixWeights": ngram.MixWeights, "Train": ngram.Train,
	}
	for i, receiver := range values {
		value := reflect.ValueOf(receiver)
		for m := range value.NumMethod() {
			// Writing the embedded model takes seconds.
			if name := value.Type().Method(m).Name; name != "WriteARPA" {
				calls[fmt.Sprintf("%T.%s of value %d", receiver, name, i)] = value.Method(m).Interface()
			}
		}
	}
	candidates := func(wanted reflect.Type) []reflect.Value {
		switch wanted {
		case reflect.TypeFor[context.Context]():
			return []reflect.Value{reflect.ValueOf(t.Context())}
		case reflect.TypeFor[io.Writer]():
			return []reflect.Value{reflect.ValueOf(io.Discard)}
		}
		all := []reflect.Value{reflect.Zero(wanted)}
		for _, value := range values {
			if reflect.TypeOf(value) == wanted {
				all = append(all, reflect.ValueOf(value))
			}
		}
		return all
	}
	for name, call := range calls {
		function := reflect.ValueOf(call)
		var try func(args []reflect.Value)
		try = func(args []reflect.Value) {
			if len(args) < function.Type().NumIn() {
				for _, next := range candidates(function.Type().In(len(args))) {
					try(append(args, next))
				}
				return
			}
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%s panics: %v", name, cause)
				}
			}()
			for _, result := range function.Call(args) {
				if result.Kind() == reflect.Func && !result.IsNil() {
					for range result.Seq2() {
						break
					}
				}
			}
		}
		try(nil)
	}
}

func TestABrokenDefinitionGivesAnError(t *testing.T) {
	if _, err := realize.Search(t.Context(), nil, realize.Options{}); err == nil {
		t.Error("there is no error")
	}
}
