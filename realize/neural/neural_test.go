package neural_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/widl-lang/widl"
	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/neural"
)

const tinyModel = "../../testdata/neural/smol"

func TestALibraryAndASearchReadTheSameContext(t *testing.T) {
	const source = "the or(cat, order) sat"
	files := fstest.MapFS{
		"a.widl":    {Data: []byte("x = " + source)},
		"widl.toml": {Data: []byte("context = 'Hello.'\n[[models]]\npath = 'model'")},
	}
	for _, name := range []string{"config.json", "tokenizer.json", "model.safetensors"} {
		data, err := os.ReadFile(tinyModel + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files["model/"+name] = &fstest.MapFile{Data: data}
	}
	library, err := widl.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	model, err := neural.Open(tinyModel)
	if err != nil {
		t.Fatal(err)
	}
	expr, _ := analysis.Compile(source)
	seen := map[float64]bool{}
	for context, library := range map[string]*widl.Library{"Hello.": library, "": library.WithContext(""), "Who sat?": library.WithContext("Who sat?")} {
		scoring := realize.Scoring{Models: []realize.WeightedModel{{Model: model.With(neural.Options{Context: context}), Weight: 1}}}
		found, err := realize.Search(t.Context(), expr, realize.Options{Scoring: scoring})
		if err != nil {
			t.Fatal(err)
		}
		want := found.Realizations[0]
		said, err := library.Top(t.Context(), "a.x", nil, 1)
		if err != nil || !said.Optimal || said.Sentences[0].Text != want.Text || said.Sentences[0].Score != want.Score || seen[want.Score] {
			t.Errorf("after %q: got %+v, %v; want %+v, and a score of its own", context, said, err, want)
		}
		seen[want.Score] = true
	}
}

func TestFaults(t *testing.T) {
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	for name, want := range map[string]string{
		"hf:some/one": "run `widl lm get some/one`", "hf:one": "not a name on the hub", "missing": "missing", ".": "no config.json",
		tinyModel + "/model.safetensors": "by its folder",
	} {
		if _, err := neural.Open(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	expr, _ := analysis.Compile("a")
	for _, model := range []*neural.Model{nil, {}} {
		scoring := realize.Scoring{Models: []realize.WeightedModel{{Model: model.With(neural.Options{}), Weight: 1}}}
		if _, err := realize.Search(t.Context(), expr, realize.Options{Scoring: scoring}); err == nil {
			t.Error("a model that was never opened gave no error")
		}
	}
}

func TestOtherPackagesLinkNeitherTheEngineNorTheNetwork(t *testing.T) {
	const module = "github.com/widl-lang/widl"
	for name, barred := range map[string][]string{
		"":                {"/neural", "regexp2", "net/http"},
		"/realize":        {"/neural", "regexp2", "net/http"},
		"/realize/neural": {"net/http"},
	} {
		listed, err := exec.Command("go", "list", "-f", "{{.Deps}}", module+name).Output()
		for _, part := range barred {
			if err != nil || strings.Contains(string(listed), part) {
				t.Errorf("widl%s imports %s: %v", name, part, err)
			}
		}
	}
}
