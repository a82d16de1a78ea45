package lsp_test

import (
	"context"
	"log"
	"os"

	"github.com/widl-lang/widl/lsp"
)

// A program that an editor starts serves it over standard input and output.
func ExampleServe() {
	if err := lsp.Serve(context.Background(), os.Stdin, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
}
