package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func init() {
	markers["realizations"] = markRealizations
	markers["structure"] = markStructure
	markers["whynot"] = markWhyNot
	markers["request"] = markRequest
	markers["command"] = markCommand
}

// inquiry gives a request's parameters, with more as members of a JSON object.
func (m mark) inquiry(more ...string) protocol.LSPAny {
	return withMembers(must(protocol.Marshal(inquiryParams{TextDocument: m.id, Range: m.place})), more)
}

func withMembers(object []byte, more []string) protocol.LSPAny {
	return protocol.LSPAny(strings.Join(append([]string{strings.TrimSuffix(string(object), "}")}, more...), ",") + "}")
}

// markRequest prints the answer to any request as it comes over the wire, with the folder's URI cut out.
func markRequest(m mark) string {
	var answer protocol.LSPAny
	if err := m.call("widl/"+m.args[0], m.inquiry(m.args[1:]...), &answer); err != nil {
		if failure, _ := errors.AsType[*jsonrpc2.Error](err); failure != nil && len(failure.Data) > 0 {
			return fmt.Sprintf("error with %s: %v", failure.Data, err)
		}
		return "error: " + err.Error()
	}
	if len(answer) == 0 {
		return "null"
	}
	return strings.ReplaceAll(string(answer), string(uri.File(m.root)), "")
}

// markCommand runs a command with more members in its argument, and prints the lines that it brings.
func markCommand(m mark) string {
	location, before := must(protocol.Marshal(&protocol.Location{URI: m.id.URI, Range: m.place})), m.text
	params := &protocol.ExecuteCommandParams{Command: "widl." + m.args[0], Arguments: []protocol.LSPAny{withMembers(location, m.args[1:])}}
	if err := m.call(protocol.MethodWorkspaceExecuteCommand, params, nil); err != nil {
		return "error: " + err.Error()
	}
	return newLines(before, m.text)
}

func markRealizations(m mark) string {
	result := ask[realizationsResult](m.editor, "widl/realizations", m.inquiry(m.args...))
	nodes := map[string]*diagramNode{}
	ask[structureResult](m.editor, "widl/structure", m.inquiry()).Root.each(func(node *diagramNode) { nodes[node.ID] = node })
	var printed strings.Builder
	fmt.Fprintf(&printed, "%q, fragment %t, optimal %t, %+v\n", m.under(result.Range), result.Fragment, result.Optimal, *result.Metrics)
	for _, text := range result.Realizations {
		sum := 0.0
		for _, feature := range text.Features {
			sum += feature.Weighted
		}
		expect(m.t, "the features add up to the score", math.Abs(sum-text.Score) < 1e-9, true)
		fmt.Fprintf(&printed, "%.3f %s\n", text.Score, text.Text)
		var prose, pieces string
		for _, atom := range text.Atoms {
			expect(m.t, "the atom's node", tracedAtom{nodes[atom.Node].Text, atom.Node, nodes[atom.Node].Location, atom.Space, atom.Prose}, atom)
			fmt.Fprintf(&printed, "  %s %s %s\n", atom.Text, atom.Node, m.describe(atom.Location))
			prose, pieces = prose+orZero(atom.Space)+orZero(atom.Prose), pieces+orZero(atom.Space)+"«"+orZero(atom.Prose)+"»"
		}
		if expect(m.t, "the prose of the atoms", prose, orZero(text.Prose)); text.Prose != nil {
			fmt.Fprintf(&printed, "  %s\n", pieces)
		}
	}
	return printed.String()
}

func (n *diagramNode) each(visit func(*diagramNode)) {
	visit(n)
	for _, child := range n.Children {
		child.each(visit)
	}
}

func markStructure(m mark) (printed string) {
	ask[structureResult](m.editor, "widl/structure", m.inquiry()).Root.each(func(n *diagramNode) {
		printed += fmt.Sprintf("%s %s %q %v %s\n", n.ID, n.Kind, n.Text, n.Weights, m.describe(n.Location))
		if d := n.Distribution; d != nil {
			printed += fmt.Sprintf("  listed %.3v, other %.3f, penalized %t, shuffle %.3f\n", d.Listed, d.Other, d.Penalized, d.Shuffle)
		}
	})
	return printed
}

func markWhyNot(m mark) string {
	result := ask[explainResult](m.editor, "widl/explain", m.inquiry(`"text":`+string(must(json.Marshal(m.args[0])))))
	if result.Prose != nil {
		return fmt.Sprintf("%s: %q, beside the best, %q", cmp.Or(result.Reading, &result.Explanation).Outcome, *result.Prose, *result.BestProse)
	}
	return fmt.Sprintf("%s: %s\n%s", result.Outcome, result.Summary, result.Details)
}

func numberedWords(count int, separator string) string {
	words := make([]string, count)
	for i := range words {
		words[i] = "w" + strconv.Itoa(i)
	}
	return strings.Join(words, separator)
}

func TestInquiriesAreBounded(t *testing.T) {
	t.Parallel()
	long := "# " + numberedWords(5000, " ") + "\nlong = or(" + numberedWords(3000, " -> 1/3000, ") + " -> 1/3000) \"" + numberedWords(500, " ") + "\"\n"
	b := start(t, nil).open("a.widl", long)
	for _, part := range []string{"long", "1/3000", `"w0`} {
		if hover := b.hoverText(part); len(hover) > 5000 || !strings.Contains(hover, "| :--") {
			t.Errorf("the hover on %s is too long, or has no table: %s", part, hover)
		}
	}
	shown, omitted := 0, 0
	ask[structureResult](b.editor, "widl/structure", mark{buffer: b, place: b.cursor("long")}.inquiry()).Root.each(func(n *diagramNode) {
		shown, omitted = shown+1, omitted+n.Omitted
	})
	expect(t, "the nodes shown", shown, mostDiagramNodes)
	expect(t, "the nodes in all", shown+omitted, 3003)
}

func TestAHopelessInquiryHasAQuickAnswer(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{"widl.toml": "[search]\nalgorithm = \"bfs\"\ntimeout = \"1h\"\n"})
	b := e.open("a.widl", "x = interleave("+numberedWords(60, ", ")+")\n")
	m := mark{buffer: b, place: b.cursor("x")}
	quick := ask[realizationsResult](e, "widl/realizations", m.inquiry(`"quick":true`))
	expect(t, "optimal or final", quick.Optimal || quick.Final, false)
	expect(t, "there is a text", len(quick.Realizations) > 0, true)
	expectIn(t, "the hover", markHover(m), "Not proved to be the best.")
}

func TestStatusNamesWhatIsBroken(t *testing.T) {
	t.Parallel()
	for toml, cause := range map[string]string{"[[models]]\npath = \"gone.arpa\"\n": "gone.arpa", "k = [": "widl.toml"} {
		e := start(t, map[string]string{"widl.toml": toml})
		b := e.open("a.widl", "x = or(a, b)\n")
		m := mark{buffer: b, place: b.cursor("x")}
		expectIn(t, "the error", fmt.Sprint(e.call("widl/realizations", m.inquiry(), nil)), cause)
		status := ask[statusResult](e, "widl/status", m.inquiry())
		expect(t, "the state", status.State, "broken")
		expect(t, "the settings", orZero(status.Config), e.uri("widl.toml"))
		expectIn(t, "the message", orZero(status.Message), cause)
		expect(t, "the samples", len(ask[samplesResult](e, "widl/samples", m.inquiry()).Samples), 10)
	}
}

// BenchmarkHoverOnBag edits before each hover, so that no search is ever cached or finished.
func BenchmarkHoverOnBag(b *testing.B) {
	buffer := start(b, map[string]string{"widl.toml": "[search]\nalgorithm = \"bfs\"\n"}).open("a.widl", "")
	var times []time.Duration
	for b.Loop() {
		buffer.replaceAll(fmt.Sprintf("x = interleave(v%d, %s)\n", len(times), numberedWords(40, ", ")))
		started := time.Now()
		buffer.hoverOnce(at(0, 0))
		times = append(times, time.Since(started))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
