package lsp

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// awaitRulesOf waits until the latest diagnostics of a closed file are of exactly these rules.
func (e *editor) awaitRulesOf(name string, rules ...string) {
	e.t.Helper()
	(&buffer{editor: e, id: protocol.TextDocumentIdentifier{URI: e.uri(name)}}).awaitRules(rules...)
}

func (e *editor) link(name, target string) {
	if err := os.Symlink(target, e.path(name)); err != nil {
		e.t.Skip("links cannot be made here:", err)
	}
	if _, err := os.Lstat(e.path(name)); err != nil {
		e.t.Skip("links cannot be made here:", err)
	}
}

var library = map[string]string{
	"terms.widl":    "item = or(rain, snow)\n",
	"app/main.widl": "import \"../terms.widl\"\nx = the $terms.item\n",
}

func TestClosedFilesAreChecked(t *testing.T) {
	t.Parallel()
	e := start(t, library)
	terms := e.open("terms.widl", library["terms.widl"])
	terms.replace("item", "thing")
	e.awaitRulesOf("app/main.widl", "undefined-name")
	terms.close()
	e.awaitRulesOf("app/main.widl")

	check(os.Remove(e.path("terms.widl")))
	e.reportChange("terms.widl", protocol.FileChangeTypeDeleted)
	e.awaitRulesOf("app/main.widl", "bad-import")
	main := e.open("app/main.widl", "x = rain\n")
	main.awaitRules()
	main.close()
	e.awaitRulesOf("app/main.widl", "bad-import")

	check(os.RemoveAll(e.path("app")))
	e.reportChange("app", protocol.FileChangeTypeDeleted)
	e.awaitRulesOf("app/main.widl")
}

func TestAMissingModelIsShownInItsSettings(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{"a.widl": "rain\n", "widl.toml": "[[models]]\npath = \"absent.arpa\"\n"})
	e.awaitRulesOf("widl.toml", "settings")
	found := e.published(e.uri("widl.toml")).Diagnostics[0]
	expect(t, "the fault", fmt.Sprint(found.Range.Start.Line, " ", found.Message), `1 there is no model at "absent.arpa"; its path counts from this file's folder`)
	e.write("widl.toml", "")
	e.reportChange("widl.toml", protocol.FileChangeTypeChanged)
	e.awaitRulesOf("widl.toml")
}

func TestAChangedModelIsNoticedWithNoEvent(t *testing.T) {
	t.Parallel()
	const model = "\\data\\\nngram 1=4\n\n\\1-grams:\n-99\t<s>\n-1\t</s>\n-%s\train\n-2\tsnow\n\n\\end\\\n"
	e := start(t, map[string]string{"en.lm": fmt.Sprintf(model, "1"), "widl.toml": "[[models]]\npath = \"en.lm\"\n"})
	b := e.open("a.widl", "x = or(rain, snow)\n")
	b.awaitPreview("⇒ rain")
	e.write("en.lm", fmt.Sprintf(model, "3.5"))
	b.awaitPreview("⇒ snow")
}

// editsOf lists a workspace edit's new texts by file.
func (e *editor) editsOf(edit *protocol.WorkspaceEdit) string {
	var lines []string
	for _, change := range orZero(edit).DocumentChanges {
		change := change.(*protocol.TextDocumentEdit)
		for _, element := range change.Edits {
			file, _, _ := strings.Cut(e.describe(protocol.Location{URI: change.TextDocument.URI}), ":")
			lines = append(lines, file+": "+element.(*protocol.TextEdit).NewText)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func (e *editor) willRename(from, to string) string {
	files := []protocol.FileRename{{OldURI: string(e.uri(from)), NewURI: string(e.uri(to))}}
	return e.editsOf(ask[*protocol.WorkspaceEdit](e, protocol.MethodWorkspaceWillRenameFiles, &protocol.RenameFilesParams{Files: files}))
}

func TestImportsFollowMoves(t *testing.T) {
	e := start(t, map[string]string{
		"main.widl":      "import \"./lib/terms.widl\"\nimport \"lib/base.widl\" as core\nimport \"absent.widl\"\n",
		"lib/terms.widl": "import \"base.widl\"\n",
		"lib/base.widl":  "x = rain\n",
	})
	for _, c := range []struct{ from, to, want string }{
		{"lib/terms.widl", "lib/words.widl", `main.widl: "./lib/words.widl" as terms`},
		{"lib/base.widl", "core.widl", `lib/terms.widl: "../core.widl" as base; main.widl: "core.widl"`},
		{"lib", "src/a \"b\"", `main.widl: "./src/a \"b\"/terms.widl"; main.widl: "src/a \"b\"/base.widl" as core`},
		{"main.widl", "lib/main.widl", `main.widl: "./terms.widl"; main.widl: "base.widl" as core`},
		{"main.widl", "other.widl", ""},
		{"li", "other", ""},
		{"small.arpa", "models/small.arpa", "widl.toml: models/"},
	} {
		expect(t, c.from+" to "+c.to, e.willRename(c.from, c.to), c.want)
	}
}

func TestALinkLeadsToTheSameDocument(t *testing.T) {
	const item = "item = rain\n"
	e := start(t, map[string]string{"shared/terms.widl": item, "app/main.widl": "import \"shared/terms.widl\"\nx = the $terms.item\n"})
	e.link("app/shared", "../shared")
	main := e.open("app/main.widl", string(must(os.ReadFile(e.path("app/main.widl")))))
	definition := func() string {
		return e.describe(ask[[]protocol.Location](e, protocol.MethodTextDocumentDefinition, main.positionParams(main.cursor("item").Start))[0])
	}
	expect(t, "the definition in a closed file", definition(), "shared/terms.widl:1:1-1:5")
	expect(t, "a move behind the link", e.willRename("shared/terms.widl", "shared/words.widl"), `app/main.widl: "shared/words.widl" as terms`)

	terms := e.open("shared/terms.widl", item)
	terms.replace("item", "thing")
	main.awaitRules("undefined-name")
	terms.replaceAll("\n\n" + item)
	main.awaitRules()
	// A second tab has only what is on disk.
	e.open("app/shared/terms.widl", item)
	expect(t, "the definition in a buffer", definition(), "shared/terms.widl:3:1-3:5")
	rename := &protocol.RenameParams{TextDocumentPositionParams: main.positionParams(main.cursor("item").Start), NewName: "new"}
	edit := ask[*protocol.WorkspaceEdit](e, protocol.MethodTextDocumentRename, rename)
	expect(t, "the rename", e.editsOf(edit), "app/main.widl: new; shared/terms.widl: new")
	terms.apply(edit)
	expect(t, "the buffer", terms.text, "\n\nnew = rain\n")
}

func TestMakingASentenceTheBestTellsWhatElseFails(t *testing.T) {
	e := start(t, map[string]string{
		"lib.widl":   "x = or(rain -> 0.9, snow -> 0.1)\n",
		"other.widl": "import \"lib.widl\"\ny = $lib.x\nexpect $y best \"rain\"\n",
	})
	b := e.open("a.widl", "import \"lib.widl\"\nexpect $lib.x best \"snow\"\n")
	b.perform(b.cursor("best"), titleMakeBest)
	expectIn(t, "the message", e.awaitMessages(protocol.MethodWindowShowMessage, 1)[0], "Other expectations now fail: other.widl:3. In lib.widl, raised `snow` from 0.1 to 0.8")
}

func TestATestsRevisionFollowsWhatItTests(t *testing.T) {
	e := start(t, nil)
	b := e.open("a.widl", "x = or(rain, snow)\nexpect $x accepts \"rain\"\nexpect $x acepts \"rain\"\nexcept $x best \"rain\"\ny = (\n")
	list := func(run bool) []expectationItem {
		return ask[[]expectationItem](e, methodExpectations, &expectationsParams{TextDocument: b.id, Run: run})
	}
	var outcomes []string
	for _, item := range list(true) {
		outcomes = append(outcomes, item.Outcome+" "+item.Label)
	}
	expect(t, "a run", strings.Join(outcomes, "; "), `pass $x accepts "rain"; fail expect $x acepts "rain"; fail except $x best "rain"; fail y = (`)
	before := list(false)
	expect(t, "the tests listed", len(before), 3)
	b.replace("x =", "# A comment.\nx  =")
	expect(t, "the revision after a comment", list(false)[0].Revision, before[0].Revision)
	if b.replace("snow", "hail"); list(false)[0].Revision == before[0].Revision {
		t.Error("the revision outlasts an edit of the expression")
	}
}
