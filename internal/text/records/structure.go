package records

import (
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var structureOfExtension = map[string]string{
	".csv": "a table (CSV)", ".tsv": "a table (TSV)", ".json": "JSON", ".jsonl": "JSON Lines", ".ndjson": "JSON Lines",
	".conllu": "CoNLL-U", ".xml": "XML", ".html": "HTML", ".htm": "HTML", ".rtf": "RTF",
}

var (
	conlluStart = regexp.MustCompile(`\A(\s*#.*\n)*\s*1(-\d+)?(\t.*){5}|\A\s*#\s*(newdoc\b|sent_id\s*=|global\.columns)`)
	markupStart = regexp.MustCompile(`(?i)\A\s*(<\?xml|<!doctype|<html|\{\\rtf)`)
	columnName  = regexp.MustCompile(`\A[\pL_][\pL\pN_ -]{0,30}\z`)
)

// IsCoNLLU reports whether the file is meant as such.
func (r *Reader) IsCoNLLU() bool { return r.Is(conlluStart, ".conllu") }

// Structure names the format of a file that would be misread as plain text, given its name and its start. It
// is empty for any other.
func Structure(name, start string) string {
	switch structure := structureOfExtension[strings.ToLower(filepath.Ext(strings.TrimSuffix(name, ".gz")))]; {
	case structure != "":
		return structure
	case jsonStart.MatchString(start):
		return "JSON"
	case conlluStart.MatchString(start):
		return "CoNLL-U"
	case markupStart.MatchString(start):
		return "markup"
	case slices.ContainsFunc([]rune{',', ';', '\t'}, func(comma rune) bool { return isTable(start, comma) }):
		return "a table"
	}
	return ""
}

// isTable asks for a header of short names with no space after a separator, and rows of the same length.
func isTable(start string, comma rune) bool {
	reader := csv.NewReader(strings.NewReader(start))
	reader.Comma = comma
	header, err := reader.Read()
	if err != nil || len(header) < 2 || slices.ContainsFunc(header, func(name string) bool { return !columnName.MatchString(name) || strings.HasSuffix(name, " ") }) {
		return false
	}
	rows := 0
	for ; err == nil; rows++ {
		_, err = reader.Read()
	}
	// The start may end in the middle of a row, even of the first.
	return reader.InputOffset() == int64(len(start)) && (rows > 1 || len(start) > 1000)
}
