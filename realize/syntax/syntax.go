// Package syntax gives models of sentence structure, which see that a verb agrees with its subject however far apart they are.
// List one in [realize.Scoring] beside an n-gram model: it scores only what structure adds to the words' own probabilities.
package syntax

import (
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/realize"
)

// EnglishWeight suits [English] beside the embedded n-gram model at weight 1.
const EnglishWeight = dependency.EnglishWeight

// English gives the embedded model, which settings call builtin-syntax.
func English() realize.Model { return dependency.English() }

// Open reads a model that `widl lm train --syntax` wrote.
func Open(path string) (realize.Model, error) {
	model, err := dependency.Open(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, err
	}
	return model, nil
}
