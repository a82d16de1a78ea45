package hassil

import (
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A matcher finds how the templates spell a test sentence, which may differ from them in case, spaces and hyphens.
type matcher struct {
	text  []rune
	lists map[*importer.Variable][]string
	// ignoresSpaces is also for "20%" and "Küchenlicht", since hassil takes a space or none after a list's value.
	ignoresSpaces bool
	steps         int
}

// A step is the last piece of a match so far.
type step struct {
	before *step
	// end is a place in the sentence.
	end      int
	text     string
	variable *importer.Variable
}

func (s *step) spelling(isUnspaced bool) string {
	var pieces []string
	for ; s != nil; s = s.before {
		if pieces = append(pieces, s.text); s.variable != nil {
			pieces[len(pieces)-1] = strings.Join(prose.Words(s.text), " ")
		}
		if isUnspaced {
			pieces = append(pieces, " ")
		}
	}
	slices.Reverse(pieces)
	return strings.Join(strings.Fields(strings.Join(pieces, "")), " ")
}

// match gives nil if the sentence does not fit.
func (m *matcher) match(n *importer.Node) (found *step) {
	m.each(n, &step{}, func(s *step) bool {
		if s.end == len(m.text) {
			found = s
		}
		return found != nil
	})
	return found
}

// each tries the ways to go on with a node, until then accepts one.
func (m *matcher) each(n *importer.Node, from *step, then func(*step) bool) bool {
	const mostSteps = 1_000_000
	if m.steps++; n == nil || m.steps > mostSteps {
		return false
	}
	switch n.Kind {
	case importer.Text:
		end, fits := m.read(n.Text, from.end)
		return fits && then(&step{from, end, n.Text, nil})
	case importer.Reference:
		return m.each(n.Rule.Body, from, then)
	case importer.Choice:
		return slices.ContainsFunc(n.Args, func(arg *importer.Node) bool { return m.each(arg, from, then) })
	case importer.Sequence, importer.Permutation:
		return m.all(n.Args, n.Kind == importer.Permutation, from, then)
	}
	if v := n.Variable; v.IsList {
		return slices.ContainsFunc(m.lists[v], func(value string) bool {
			end, fits := m.read(value, from.end)
			return fits && then(&step{from, end, value, v})
		})
	}
	for end := from.end + 1; end <= len(m.text); end++ {
		if value := string(m.text[from.end:end]); value == strings.TrimRight(value, " ") && then(&step{from, end, strings.TrimSpace(value), n.Variable}) {
			return true
		}
	}
	return false
}

func (m *matcher) all(args []*importer.Node, inAnyOrder bool, from *step, then func(*step) bool) bool {
	for i, arg := range args {
		rest := args[1:]
		if i > 0 {
			rest = slices.Concat(args[:i], args[i+1:])
		}
		if fits := m.each(arg, from, func(s *step) bool { return m.all(rest, inAnyOrder, s, then) }); fits || !inAnyOrder {
			return fits
		}
	}
	return len(args) == 0 && then(from)
}

func isBreak(r rune) bool { return r == ' ' || r == '-' || r == '_' }

// read takes a space to fit any place between words, and a hyphen too.
func (m *matcher) read(text string, at int) (end int, fits bool) {
	for _, r := range text {
		for at < len(m.text) && m.text[at] == ' ' && r != ' ' && (m.ignoresSpaces || at > 0 && m.text[at-1] == '\'') {
			at++
		}
		switch {
		case at < len(m.text) && (unicode.ToLower(r) == unicode.ToLower(m.text[at]) || r == ' ' && isBreak(m.text[at])):
			at++
		case r != ' ' || !m.ignoresSpaces && at > 0 && at < len(m.text) && !isBreak(m.text[at-1]) && m.text[at-1] != '\'':
			return 0, false
		}
	}
	return at, true
}
