package expression

import (
	"fmt"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A setting is one --set.
type setting struct{ input, path, text string }

type settings []setting

// readSettings refuses a name that none of the definitions could take.
func readSettings(flags []string, chosen []*analysis.Definition) (all settings, err error) {
	inputs, anyBroken := &parser.Literal{Kind: parser.RecordLiteral}, false
	for _, d := range chosen {
		if anyBroken = anyBroken || d.Body == nil; d.Inputs != nil {
			inputs.Fields = append(inputs.Fields, d.Inputs.Fields...)
		}
	}
	for _, flag := range flags {
		path, text, hasValue := strings.Cut(flag, "=")
		if !hasValue {
			return nil, fmt.Errorf("--set takes NAME=VALUE, but %q has no `=`", flag)
		}
		path = parser.Normalize(strings.TrimPrefix(path, "$"))
		input, _, _ := strings.Cut(path, ".")
		if known := template.TypeOf(inputs); known.Field(input) == nil && !anyBroken {
			return nil, fmt.Errorf("--set: %w", known.Unknown("", input))
		}
		all = append(all, setting{input, path, text})
	}
	return all, nil
}

// applyTo gives a definition's expression with the values that are set, and its examples for the rest.
func (all settings) applyTo(d *analysis.Definition) (*analysis.Expr, error) {
	if len(all) == 0 || d.Expr == nil || d.Inputs == nil {
		return d.Expr, nil
	}
	values := template.Examples(d.Inputs)
	if err := all.fill(values, d); err != nil {
		return nil, err
	}
	return d.Expand(values)
}

// fill reads the values that a definition has inputs for.
func (all settings) fill(values map[string]any, d *analysis.Definition) error {
	inputs := template.TypeOf(d.Inputs)
	for _, s := range all {
		if inputs.Field(s.input) == nil {
			continue
		}
		if err := inputs.Set(values, s.path, s.text); err != nil {
			return err
		}
	}
	return nil
}
