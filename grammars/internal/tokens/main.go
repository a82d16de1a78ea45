// Tokens prints, as JSON, how the parser reads each file that it is given. The grammars are tested against that.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/widl-lang/widl/parser"
)

// A mark gives a class to a range of bytes.
type mark struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Class string `json:"class"`
}

type reading struct {
	Tokens []mark `json:"tokens"`
	Nodes  []mark `json:"nodes"`
}

func main() {
	log.SetFlags(0)
	readings := map[string]reading{}
	for _, path := range os.Args[1:] {
		text, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		file := parser.Parse(string(text))
		if len(file.Errors) > 0 {
			log.Fatalf("%s:%d: %s", path, file.LineAt(file.Errors[0].Span.Start), file.Errors[0].Message)
		}
		readings[path] = read(file)
	}
	if err := json.NewEncoder(os.Stdout).Encode(readings); err != nil {
		log.Fatal(err)
	}
}
