package lsp

import (
	"cmp"
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/template"
)

// typedInputs are values for a template as a person types them, by name. Each is read as `--set` reads it.
type typedInputs map[string]string

// applyTo leaves alone a target that is only a part of its template.
func (typed typedInputs) applyTo(target locate.Target) (locate.Target, error) {
	if len(typed) == 0 || target.Fragment {
		return target, nil
	}
	inputs, values := template.TypeOf(target.Definition.Inputs), template.Examples(target.Definition.Inputs)
	maps.Copy(values, target.Values)
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if err := inputs.Set(values, name, typed[name]); err != nil {
			return target, badInputs(err)
		}
	}
	target, err := target.With(values)
	if err != nil {
		return target, badInputs(err)
	}
	return target, nil
}

// badInputs tells a client that the fault lies in the values that it sent, and not in the file.
func badInputs(err error) error {
	return &jsonrpc2.Error{Code: jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), Message: describeProblem(err), Data: []byte(`{"parameter":"inputs"}`)}
}

// An inputField describes an input for a form. Its texts are as typedInputs takes them.
type inputField struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Optional bool   `json:"optional"`
	Example  string `json:"example"`
	// Value is the argument of an `expect` line.
	Value *string `json:"value"`
}

var inputTypes = map[template.Kind]string{template.Number: "number", template.Flag: "flag", template.List: "list", template.Record: "record"}

func inputFields(target locate.Target) []inputField {
	fields, inputs := []inputField{}, template.TypeOf(target.Definition.Inputs)
	if target.Fragment {
		return fields
	}
	for name := range inputs.Names {
		input := inputs.Field(name)
		field := inputField{name, cmp.Or(inputTypes[input.Type.KindOrAny()], "text"), input.Optional, input.Type.Typed(template.Data(input.Example)), nil}
		if value, given := target.Values[name]; given {
			field.Value = new(input.Type.Typed(value))
		}
		fields = append(fields, field)
	}
	return fields
}
