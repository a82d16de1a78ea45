package locate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A Site is one use of a subexpression, with the place where it is written.
type Site struct {
	*analysis.Expr
	File       *analysis.File
	Definition *analysis.Definition

	parent *Site
	index  int
	// standIn is the span that is given for all of an argument whose declaration is not on the way down.
	standIn *parser.Span
}

// SiteOf gives the root of a target's subexpressions.
func SiteOf(file *analysis.File, target Target) Site {
	return Site{Expr: target.Expr, File: file, Definition: target.Definition}
}

// Argument steps down, and so from a reference into the declaration that it names.
func (s Site) Argument(index int) Site {
	inner := Site{s.Args[index], s.File, s.Definition, &s, index, s.standIn}
	switch owner := s.Origin().Owner; {
	case s.Kind != analysis.Reference, s.standIn != nil:
	case owner != nil:
		// Equal declarations share their expressions, so the text tells the owner.
		caller := &s
		for caller != nil && caller.Definition.Text != owner.Text {
			caller = caller.parent
		}
		if caller == nil {
			inner.standIn = &s.Span
		} else {
			inner.File, inner.Definition = caller.File, caller.Definition
		}
	default:
		reference := &parser.Reference{Name: parser.Name{Text: s.Text}}
		if namespace, name, found := strings.Cut(s.Text, "."); found {
			reference = &parser.Reference{Namespace: &parser.Name{Text: namespace}, Name: parser.Name{Text: name}}
		}
		inner.File, inner.Definition = s.File.Resolve(reference)
	}
	return inner
}

// InFile gives the site's span, counted from the start of its file.
func (s Site) InFile() parser.Span { return s.Definition.Locate(*cmp.Or(s.standIn, &s.Span)) }

// IsPlaced reports whether the site's span counts in its Definition. That of an `expect` line's argument does not.
func (s Site) IsPlaced() bool { return s.standIn == nil }

// IsShared reports whether the site is a reference that only lets expansion repeat a part, and has no name in the source.
func (s Site) IsShared() bool {
	return s.Kind == analysis.Reference && s.Origin().Owner != nil && s.Args[0].Span == s.Span
}

// ID is "0" for the root, and for an argument its operator's ID, a dot and its index.
func (s Site) ID() string { return string(s.appendID(nil)) }

func (s Site) appendID(id []byte) []byte {
	if s.parent != nil {
		id = append(s.parent.appendID(id), '.')
	}
	return strconv.AppendInt(id, int64(s.index), 10)
}
