package widl_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/widl-lang/widl"
)

// files stands for an embed.FS, or for os.DirFS.
var files = fstest.MapFS{"messages/billing.widl": {Data: []byte(`
reminder[name: "Ana", count: 3, note?: "order A-7"] = (
  dear $name "," case[$count](one: one invoice is, other: $count invoices are)
  or(overdue -> 0.9, late -> 0.1) . if[$note](see $note .)
)`)}}

func Example() {
	type Reminder struct {
		Name  string
		Count int
	}
	lib, err := widl.Load(files)
	if err != nil {
		log.Fatal(err)
	}
	text, err := lib.Say(context.Background(), "billing.reminder", Reminder{Name: "Ana Díaz", Count: 3})
	fmt.Println(text, err)
	// Output: Dear Ana Díaz, 3 invoices are overdue. <nil>
}

func ExampleLoad() {
	_, err := widl.Load(fstest.MapFS{"greet.widl": {Data: []byte("hi[name: \"Ana\"] = hello $name\nbye = $hi\nor(a, b")}})
	fmt.Println(err)
	// Output:
	// greet.widl:2:7: `hi` needs a value for `name`
	// greet.widl:3:3: this `(` is never closed
}

func ExampleLibrary_Say() {
	lib, _ := widl.Load(files)
	fmt.Println(lib.Say(context.Background(), "billing.reminder", map[string]any{"name": "Bo", "count": 1, "note": "Acme Inc.", "id": 7}))
	_, err := lib.Say(context.Background(), "billing.reminder", map[string]any{"name": "Bo", "count": 1, "notes": "Acme Inc."})
	fmt.Println(err)
	// Output:
	// Dear Bo, one invoice is overdue. See Acme Inc. <nil>
	// billing.reminder: there is no input `notes`; did you mean `note`?
}

func ExampleLibrary_Top() {
	lib, _ := widl.Load(files)
	result, _ := lib.Top(context.Background(), "billing.reminder", map[string]any{"name": "Bo", "count": 2}, 5)
	for _, sentence := range result.Sentences {
		span := sentence.Spans[0]
		fmt.Printf("%s (%s is %q)\n", sentence.Prose, span.Name, sentence.Prose[span.Start:span.End])
	}
	fmt.Println("proved:", result.Optimal)
	// Output:
	// Dear Bo, 2 invoices are overdue. (name is "Bo")
	// Dear Bo, 2 invoices are late. (name is "Bo")
	// proved: true
}
