package display

import (
	"strings"

	"github.com/rivo/uniseg"
)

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
