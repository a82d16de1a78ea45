package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Quote sets off a user's text in a message, cut to a readable length.
func Quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return "`" + text[:i] + "…`"
		}
	}
	return "`" + text + "`"
}

// OneLine cuts a user's text to a number of characters, and spells out those that would break or
// reorder the line around them.
func OneLine(text string, most int) string {
	var line strings.Builder
	count := 0
	for _, r := range text {
		switch count++; {
		case count > most:
			return line.String() + "…"
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}

// Printable spells out, as JSON would, each character that could move a terminal's cursor, change its
// state or reorder a line. Every text that a user wrote goes through it on the way to a terminal.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if isControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func isControl(r rune) bool {
	// From U+2028: the line and paragraph separators, and the embeddings, overrides and isolates.
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}

// widestColumn keeps one very long cell from padding every line.
const widestColumn = 200

// Align pads the cells of each column to one width. The first columns, which hold text, are set to the left,
// and the rest to the right. Rows must be of equal length, and their cells are changed in place.
func Align(rows [][]string, textColumns int) {
	for column := range rows[0] {
		width := 0
		for _, row := range rows {
			width = max(width, min(uniseg.StringWidth(row[column]), widestColumn))
		}
		for _, row := range rows {
			padding := strings.Repeat(" ", max(width-uniseg.StringWidth(row[column]), 0))
			if column < textColumns {
				row[column] += padding
			} else {
				row[column] = padding + row[column]
			}
		}
	}
}

// Table makes rows [Printable] and aligned, and gives each as a line.
func Table(rows [][]string, textColumns int) []string {
	for _, row := range rows {
		for i := range row {
			row[i] = Printable(row[i])
		}
	}
	Align(rows, textColumns)
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.TrimRight(strings.Join(row, "  "), " ")
	}
	return lines
}
