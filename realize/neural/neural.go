// Package neural gives pretrained language models of the Llama family, which judge a sentence far better than an n-gram model, and
// far more slowly. They run on the processor, in Go. List one in [realize.Scoring], alone or beside others.
//
// Only a program that imports this package links the engine. One whose widl.toml names a neural model needs the import even if it
// calls nothing here:
//
//	import _ "github.com/widl-lang/widl/realize/neural"
package neural

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/scoring/neural"
	"github.com/widl-lang/widl/internal/system/hub"
	"github.com/widl-lang/widl/realize"
)

func init() {
	scoring.OpenNeural = func(files fs.FS, folder string) (scoring.TokenModel, error) { return neural.Open(files, folder) }
}

// A Model is safe for concurrent use. Searches take turns with it, and each uses all the cores.
type Model struct{ model *neural.Model }

// Open reads the model in a folder, or the one that `widl lm get` fetched if the name is hf:OWNER/NAME. It never uses the network.
func Open(name string) (*Model, error) {
	folder, err := name, error(nil)
	if strings.HasPrefix(name, hub.Prefix) {
		folder, err = hub.Find(name)
	} else if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: name a neural model by its folder", name)
	}
	m := &Model{}
	if err == nil {
		m.model, err = neural.Open(os.DirFS(folder), ".")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// Options say how a model reads texts. The zero value is for English sentences that stand alone.
type Options struct {
	// Language decides the capitals and spacing of the prose that the model reads.
	Language language.Tag
	// Context is text that it reads first, such as a tone or the customer's question.
	Context string
}

// With gives a model to list in [realize.Scoring.Models]. It is cheap, since all those of one Model share its weights and cache.
func (m *Model) With(options Options) realize.Model {
	if m == nil || m.model == nil {
		return nil
	}
	return m.model.Reading(options.Language, options.Context)
}
