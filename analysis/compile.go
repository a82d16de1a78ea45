package analysis

import (
	"errors"
	"fmt"

	"github.com/widl-lang/widl/parser"
)

// Compile gives the first expression of a text that imports nothing. Weights are used as written,
// whatever their size and sum. Any other error in the text fails, with its line and column.
func Compile(source string) (*Expr, error) {
	syntax := parser.Parse(source)
	file, err := new(Checker).Check("", func(path string) (*parser.File, error) {
		if path != "" {
			return nil, errors.New("this text is not a file")
		}
		return syntax, nil
	})
	if err != nil {
		return nil, err
	}
	for _, d := range file.Diagnostics {
		if d.Severity == Error && d.Rule != ruleWeightSum && d.Rule != ruleWeightRange {
			line, column := syntax.Position(d.Span.Start)
			return nil, fmt.Errorf("%d:%d: %s", line, column, d.Message)
		}
	}
	for _, definition := range file.Definitions {
		if definition.IsExpression() {
			return definition.Expr, nil
		}
	}
	return nil, errors.New("the text holds no expression")
}
