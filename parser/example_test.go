package parser_test

import (
	"fmt"

	"github.com/widl-lang/widl/parser"
)

func ExampleParse() {
	file := parser.Parse("drink = or(tea, coffee)\nbroken = or(tea")
	for _, d := range file.Declarations {
		fmt.Println(d.Name.Text, d.Body != nil)
	}
	line, column := file.Position(file.Errors[0].Span.Start)
	fmt.Println(line, column, file.Errors[0].Message)
	// Output:
	// drink true
	// broken false
	// 2 12 this `(` is never closed
}

func ExampleFormat() {
	text, _ := parser.Format(parser.Parse("drink=∨( tea→0.7,coffee→0.3 )"), parser.FormatOptions{Notation: parser.ASCII})
	fmt.Print(text)
	// Output: drink = or(tea -> 0.7, coffee -> 0.3)
}
