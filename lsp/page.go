package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
)

// A page is a hover or the like, in Markdown or plain text. Users' words reach it only through methods
// that keep them text.
type page struct {
	markdown bool
	blocks   []string
}

// source adds the start of some WIDL.
func (p *page) source(text string) {
	const mostLines, mostColumns = 6, 120
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if len(lines) == mostLines {
			lines = append(lines, "…")
			break
		}
		lines = append(lines, ide.OneLine(strings.ReplaceAll(line, "\t", "  "), mostColumns))
	}
	block := strings.Join(lines, "\n")
	if p.markdown {
		fence := "```"
		for strings.Contains(block, fence) {
			fence += "`"
		}
		block = fence + "widl\n" + block + "\n" + fence
	}
	p.blocks = append(p.blocks, block)
}

// A fact is in the server's own words, and is not escaped.
type fact struct{ name, value string }

func (p *page) facts(facts ...fact) {
	lines := make([]string, len(facts))
	for i, f := range facts {
		if lines[i] = f.name + ": " + f.value; p.markdown {
			lines[i] = "- **" + f.name + "**: " + f.value
		}
	}
	p.blocks = append(p.blocks, strings.Join(lines, "\n"))
}

func (p *page) content() *protocol.MarkupContent {
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(p.blocks, "\n\n")}
	if p.markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return content
}

// inert keeps a message from holding a link. Messages are plain text, yet VS Code makes links of
// "[label](command:…)" in them.
func inert(message string) string { return strings.ReplaceAll(message, "](", "] (") }
