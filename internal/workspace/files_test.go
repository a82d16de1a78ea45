package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func TestALibraryIsReadFromAnyFileSystem(t *testing.T) {
	trained, err := ngram.Train(slices.Values([][]string{{"tea", "green"}}), ngram.TrainOptions{Order: 2})
	var model bytes.Buffer
	if err != nil || trained.WriteARPA(&model) != nil {
		t.Fatal(err)
	}
	w := New(fstest.MapFS{
		"widl.toml":       {Data: []byte("exclude = ['old']\n[[models]]\npath = 'models/own.arpa'")},
		"models/own.arpa": {Data: model.Bytes()},
		"menu/main.widl":  {Data: []byte("import \"../terms.widl\"\ndrink = interleave(green, $terms.leaf)")},
		"terms.widl":      {Data: []byte("leaf = tea")},
		"old/gone.widl":   {},
	}, nil)
	view, main := w.Snapshot(), filepath.Join(Root, "menu", "main.widl")
	var found []string
	for path, err := range w.Discover(Root, view.Excludes(Root).Has) {
		if found = append(found, path); err != nil {
			t.Error(err)
		}
	}
	if want := []string{main, filepath.Join(Root, "terms.widl")}; !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
	file, checkErr := view.Check(main)
	settings, err := view.Config(main)
	if err := errors.Join(checkErr, err); err != nil {
		t.Fatal(err)
	}
	options, _, err := w.Options(t.Context(), settings)
	again, _, _ := w.Options(t.Context(), settings)
	if err != nil || again.Models[0].Model != options.Models[0].Model {
		t.Fatalf("the model was not loaded once: %v", err)
	}
	if result, err := realize.Search(t.Context(), file.Lookup("drink").Expr, options); err != nil || result.Realizations[0].Text != "tea green" {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := view.Check(write(t, t.TempDir(), "host.widl", "a")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file of the host gives %v", err)
	}
}
