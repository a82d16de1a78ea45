package analysis_test

import (
	"context"
	"fmt"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

func ExampleCompile() {
	expr, _ := analysis.Compile("interleave(or(tea, coffee), lock(with milk), please)")
	metrics := expr.Metrics()
	fmt.Println(metrics.Size, metrics.Width)
	// Output: 12 3
}

func ExampleDefinition_Expand() {
	source := parser.Parse(`left[days: 3] = $days form[$days](day) left`)
	file, _ := new(analysis.Checker).Check("left.widl", func(string) (*parser.File, error) { return source, nil })
	expr, _ := file.Lookup("left").Expand(map[string]any{"days": 1})
	for text := range expr.Samples(context.Background(), analysis.SampleOptions{}) {
		fmt.Println(text)
		break
	}
	// Output: 1 day left
}
