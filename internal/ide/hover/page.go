package hover

import (
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
)

// A Style says what an editor can show.
type Style struct {
	Markdown bool
	// PadCells parts the columns of tables, which VS Code sets with no space between them.
	PadCells bool
}

// A page is a hover in the making. Users' words reach it only through methods that keep them text.
type page struct {
	Style
	blocks []string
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
		lines = append(lines, display.OneLine(strings.ReplaceAll(line, "\t", "  "), mostColumns))
	}
	block := strings.Join(lines, "\n")
	if p.Markdown {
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
		if lines[i] = f.name + ": " + f.value; p.Markdown {
			lines[i] = "- **" + f.name + "**: " + f.value
		}
	}
	p.blocks = append(p.blocks, strings.Join(lines, "\n"))
}

// text adds a paragraph, which may hold users' words.
func (p *page) text(text string) {
	const mostCharacters = 600
	p.blocks = append(p.blocks, p.escaped(strings.TrimSpace(text), mostCharacters))
}

// markup matches what could open or close inline Markdown, HTML, an icon or an automatic link, or start a block.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$#@]|:/|(?i:www)\\.|^--|^(?:[-+]|\\d+[.)])(?: |$)")

func (p *page) escaped(text string, most int) string {
	if text = display.OneLine(text, most); !p.Markdown {
		return text
	}
	return markup.ReplaceAllStringFunc(text, func(match string) string {
		last := len(strings.TrimSuffix(match, " ")) - 1
		return match[:last] + `\` + match[last:]
	})
}

// table adds a heading row and others of the same length, all of which may hold users' words.
func (p *page) table(rows ...[]string) {
	const mostCharacters = 160
	for _, row := range rows {
		for column, cell := range row {
			if row[column] = p.escaped(cell, mostCharacters); p.Markdown && p.PadCells && column > 0 {
				row[column] = "&emsp;&emsp;" + row[column]
			}
		}
	}
	if !p.Markdown {
		p.blocks = append(p.blocks, strings.Join(display.Table(rows, len(rows[0])), "\n"))
		return
	}
	// Markdown is aligned too, since terminal editors show it as it stands.
	display.Align(rows, len(rows[0]))
	var rules, lines []string
	for _, heading := range rows[0] {
		rules = append(rules, ":"+strings.Repeat("-", max(len(heading)-1, 1)))
	}
	for _, row := range slices.Insert(rows, 1, rules) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	p.blocks = append(p.blocks, strings.Join(lines, "\n"))
}
