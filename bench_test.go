package widl_test

import (
	"io/fs"
	"os"
	"strconv"
	"testing"

	"github.com/widl-lang/widl"
)

type reminder struct {
	Name, Amount, Note string
	Count              int
	Items              []string
}

// BenchmarkSay changes the values at each call, so that nothing is gained by remembering an answer.
func BenchmarkSay(b *testing.B) {
	billing, restaurants := load(b, os.DirFS("examples/billing")), load(b, os.DirFS("examples/restaurants"))
	b.Run("billing", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			values := reminder{"Ana Díaz " + strconv.Itoa(i), "$1,204.50", "order A-7", 1 + i%4, []string{"hosting", "storage", "support"}}
			if _, err := billing.Say(b.Context(), "notices.reminder", values); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("restaurant", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			values := map[string]any{
				"name": "Aromi " + strconv.Itoa(i), "eatType": "pub", "food": "Italian", "priceRange": "less than £20",
				"rating": "5 out of 5", "area": "city centre", "near": "Clare Hall", "familyFriendly": "yes",
			}
			if _, err := restaurants.Say(b.Context(), "venues.venue", values); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func load(tb testing.TB, files fs.FS) *widl.Library {
	tb.Helper()
	library, err := widl.Load(files)
	if err != nil {
		tb.Fatal(err)
	}
	return library
}
