// Package refactor reshapes expressions. It edits only what it must, so that notation, comments and
// line endings stay.
package refactor

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Kind is a sort of refactoring. All but Lock keep every derivation and its probability.
type Kind uint8

// The refactorings.
const (
	Extract Kind = iota
	Inline
	Lock
	Weigh
)

// A Change is a refactoring on offer. Its edits are in source order.
type Change struct {
	Kind  Kind
	Title string
	Edits []parser.Edit
	// NewName is set by Extract: the offset, after the edits, of the name that it made up.
	NewName int
}

// A site is a selection in a declaration. Its spans count from the start of the declaration.
type site struct {
	file     *analysis.File
	settings *config.Lint
	*analysis.Definition
	selection parser.Span
	// path holds the expressions around the selection, outermost first.
	path []parser.Node
}

// At gives the refactorings that apply to a selection, which may be a cursor.
func At(file *analysis.File, settings *config.Lint, selection parser.Span) (changes []Change) {
	s := siteOf(file, selection)
	if s == nil {
		return nil
	}
	s.settings = settings
	for _, refactoring := range []func() Change{s.extract, s.inline, s.lock, s.weigh} {
		if change := refactoring(); change.Edits != nil {
			changes = append(changes, change)
		}
	}
	return changes
}

func siteOf(file *analysis.File, selection parser.Span) *site {
	selected := file.Syntax.Text[selection.Start:selection.End]
	selection.Start = selection.End - len(strings.TrimLeftFunc(selected, scanner.IsSpace))
	selection.End = selection.Start + len(strings.TrimFunc(selected, scanner.IsSpace))
	index, found := file.Syntax.DeclarationAt(selection.Start)
	if !found || !isExpression(file.Definitions[index].Body) {
		return nil
	}
	d := file.Definitions[index]
	s := &site{file: file, Definition: d, selection: parser.Span{Start: selection.Start - d.Offset, End: selection.End - d.Offset}}
	for candidates := []parser.Node{d.Body}; ; {
		i := slices.IndexFunc(candidates, func(node parser.Node) bool { return node.Range().Contains(s.selection) })
		if i < 0 {
			break
		}
		s.path = append(s.path, candidates[i])
		if arguments := s.selectedArguments(); len(arguments) == 1 {
			// The selection took in a comma or a weight beside the argument.
			body := arguments[0].Range()
			s.selection = parser.Span{Start: max(s.selection.Start, body.Start), End: min(s.selection.End, body.End)}
		}
		candidates = operands(candidates[i])
	}
	if s.path == nil {
		return nil
	}
	return s
}

// selectedArguments gives those that a selection overlaps, if it leaves out their operator's keyword.
func (s *site) selectedArguments() []parser.Node {
	if !s.amongArguments() {
		return nil
	}
	return slices.DeleteFunc(operands(s.path[len(s.path)-1]), s.misses)
}

func (s *site) amongArguments() bool {
	open := s.selection.End
	switch node := s.path[len(s.path)-1].(type) {
	case *parser.Operator:
		open = node.Open
	case *parser.Form:
		open = node.Open
	}
	return s.selection.Start > open && s.selection.Start < s.selection.End
}

func (s *site) misses(node parser.Node) bool {
	return node.Range().End <= s.selection.Start || node.Range().Start >= s.selection.End
}

func isExpression(node parser.Node) bool {
	switch node.(type) {
	case nil, *parser.Import, *parser.Expect, *parser.Distribution:
		return false
	}
	return true
}

func operands(node parser.Node) (nodes []parser.Node) {
	switch node := node.(type) {
	case *parser.Sequence:
		return node.Terms
	case *parser.Group:
		return []parser.Node{node.Body}
	case *parser.Operator:
		for _, argument := range node.Arguments {
			nodes = append(nodes, argument.Body)
		}
	case *parser.Form:
		if node.Kind == parser.Pick || node.Kind == parser.List {
			nodes = append(nodes, node.Head)
		}
		for _, argument := range node.Arguments {
			nodes = append(nodes, argument.Body)
		}
	case *parser.Use:
		// A lone name or value would be read otherwise in another spelling.
		for _, argument := range node.Arguments {
			if operands(argument.Value) != nil {
				nodes = append(nodes, argument.Value)
			}
		}
	}
	return nodes
}

// terms gives the whole terms that a selection touches, and the expression that they are part of, if
// any. A cursor stands for the innermost expression that is more than one word or name.
func (s *site) terms() (terms []parser.Node, parent parser.Node) {
	if s.amongArguments() {
		return nil, nil
	}
	path, isCursor := s.path, s.selection.Start == s.selection.End
	if _, isUse := path[len(path)-1].(*parser.Use); isCursor && !isUse && len(path) > 1 && operands(path[len(path)-1]) == nil {
		path = path[:len(path)-1]
	}
	node := path[len(path)-1]
	if terms = termsOf(node); len(path) > 1 {
		parent = path[len(path)-2]
	}
	if all := len(terms); all > 1 && !isCursor {
		terms = slices.DeleteFunc(slices.Clone(terms), s.misses)
		if len(terms) < all {
			parent = node
		}
	}
	return withoutBoundaries(terms), parent
}

func termsOf(node parser.Node) []parser.Node {
	if sequence, ok := node.(*parser.Sequence); ok {
		return sequence.Terms
	}
	return []parser.Node{node}
}

// withoutBoundaries drops the markers that may stand only at the ends of a declaration.
func withoutBoundaries(terms []parser.Node) []parser.Node {
	return slices.DeleteFunc(slices.Clone(terms), func(term parser.Node) bool {
		atom, ok := term.(*parser.Atom)
		return ok && !atom.Quoted && slices.Contains([]string{"<s>", "</s>", "<d>", "</d>"}, atom.Text)
	})
}

func spanOf(terms []parser.Node) parser.Span {
	return parser.Span{Start: terms[0].Range().Start, End: terms[len(terms)-1].Range().End}
}
