// This program ships a library of messages inside its binary. Run it with: go run ./examples/program
package main

import (
	"context"
	"embed"
	"fmt"
	"log"

	"github.com/widl-lang/widl"
)

//go:embed messages
var files embed.FS

// A Reminder has a field for each input of the template.
type Reminder struct {
	Name  string
	Count int
	Note  string
}

func main() {
	lib, err := widl.Load(files)
	if err != nil {
		log.Fatal(err)
	}
	text, err := lib.Say(context.Background(), "billing.reminder", Reminder{Name: "Ana Díaz", Count: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
}
