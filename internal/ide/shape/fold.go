package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A FoldKind says what a fold hides.
type FoldKind uint8

// The kinds of fold.
const (
	Brackets FoldKind = iota
	Comments
	Imports
)

// A Fold hides the lines after First, through Last. They count from 1.
type Fold struct {
	First, Last int
	Kind        FoldKind
}

// Folds gives at most one fold for each first line, in source order. The line of a closing bracket
// stays in view if the bracket starts it, or if another fold starts there.
func Folds(file *parser.File) []Fold {
	var folds []Fold
	extend := func(line int, kind FoldKind, goesOn bool) {
		if goesOn {
			folds[len(folds)-1].Last = line
		} else {
			folds = append(folds, Fold{line, line, kind})
		}
	}
	for _, comment := range file.Comments {
		if line := file.LineAt(comment.Start); strings.TrimFunc(file.Text[file.Line(line).Start:comment.Start], scanner.IsSpace) == "" {
			extend(line, Comments, len(folds) > 0 && folds[len(folds)-1].Last == line-1)
		}
	}
	afterImport := false
	for _, d := range file.Declarations {
		_, isImport := d.Body.(*parser.Import)
		if isImport {
			extend(file.LineAt(d.Offset), Imports, afterImport)
		} else if strings.ContainsAny(d.Text, "\r\n") {
			folds = append(folds, bracketFolds(file, lexical.Scan(file.Text, d.Range()))...)
		}
		afterImport = isImport
	}
	folds = slices.DeleteFunc(folds, func(f Fold) bool { return f.Last <= f.First })
	slices.SortFunc(folds, func(a, b Fold) int { return cmp.Or(a.First-b.First, b.Last-a.Last) })
	return slices.CompactFunc(folds, func(a, b Fold) bool { return a.First == b.First })
}

func bracketFolds(file *parser.File, tokens lexical.Tokens) (folds []Fold) {
	// Going backwards, the folds that start on a closing bracket's line are known before it.
	starts := map[int]int{}
	for _, token := range slices.Backward(tokens) {
		if !token.Kind.Opens() || token.Partner < 0 {
			continue
		}
		fold := Fold{First: file.LineAt(token.Start), Last: file.LineAt(tokens[token.Partner].Start)}
		if fold.First == fold.Last {
			continue
		}
		if file.LineAt(tokens[token.Partner-1].Start) < fold.Last || starts[fold.Last] > 0 {
			fold.Last--
		}
		starts[fold.First]++
		folds = append(folds, fold)
	}
	return folds
}
