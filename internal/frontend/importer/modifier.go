package importer

import (
	"strings"

	"github.com/widl-lang/widl/internal/template"
)

// A Reach says which words a modifier changes.
type Reach uint8

// The reaches.
const (
	FirstWord Reach = iota
	LastWord
	AllWords
)

// A Modifier changes a text. It is written as a `form`, with a `case` for the texts that the form would change otherwise.
type Modifier struct {
	Name string
	// Form is empty if there is none like it.
	Form  string
	Reach Reach
	Apply func(string) string
}

type modifiedRule struct {
	*Rule
	*Modifier
}

// A settler decides how each modifier and pick is written.
type settler struct {
	*rewriter
	// mostDraws limits the combinations of the picks within each other in one rule.
	mostDraws float64
	modified  map[modifiedRule]*Rule
}

func (s *settler) settle(n *Node, draws float64) *Node {
	if n != nil && n.Kind == Pick {
		from := s.settle(n.Args[0], draws)
		if size := s.shape(from).size; size == 1 || draws*size > s.mostDraws {
			if size > 1 {
				s.Lose(n.At, "%s has too many combinations with the other saved choices, so it is chosen anew each time that it is read", n.Text)
			}
			return s.settle(n.Args[1].substituted([]*Variable{n.Variable}, []*Node{from}), draws)
		}
		draws *= s.shape(from).size
	}
	if n = n.mapped(func(arg *Node) *Node { return s.settle(arg, draws) }); n != nil && n.Kind == Modified && n.exceptions == nil {
		return s.modify(n.Args[0], n.Modifier, n.At).Commented(n.Comment)
	}
	return n
}

func (s *settler) modify(n *Node, m *Modifier, at Place) *Node {
	whole := func(part *Node) *Node { return s.modifyWhole(part, m, at) }
	// A large rule gets a modified copy.
	onReference := func(use *Node) *Node {
		key := modifiedRule{use.Rule, m}
		if s.modified[key] == nil {
			s.modified[key] = &Rule{Name: use.Rule.Name + "-" + m.Name, File: use.Rule.File, IsPrivate: true, At: use.Rule.At}
			s.modified[key].Body, s.Rules = s.modify(use.Rule.Body, m, at), append(s.Rules, s.modified[key])
		}
		other := *use
		other.Rule = s.modified[key]
		return &other
	}
	switch {
	case m.Reach == FirstWord:
		return s.atEdge(n, start, whole, onReference)
	case m.Reach == LastWord:
		return s.atEdge(n, end, whole, onReference)
	case s.shape(n).size <= mostListed/10 || n.Kind == Input || n.Kind == Modified:
		return whole(n)
	case n.Kind == Reference:
		return onReference(n)
	case n.Kind == Pick:
		return n.withBody(s.modify(n.Args[1], m, at))
	}
	return n.mapped(func(arg *Node) *Node { return s.modify(arg, m, at) })
}

func (s *settler) modifyWhole(n *Node, m *Modifier, at Place) *Node {
	// The spaces around a text stay.
	apply := func(text string) string {
		inner := strings.TrimSpace(text)
		return strings.Replace(text, inner, m.Apply(oneLine(inner)), 1)
	}
	if s.shape(n).size > mostUnsplit {
		s.Lose(at, ".%s would change more than %d texts, and is left out", m.Name, mostUnsplit)
		return n
	}
	texts, exceptions := s.texts(n, 0), map[string]string{}
	if texts == nil {
		s.Lose(at, "the texts that .%s changes are too many to check, so it follows widl's own rules, if any", m.Name)
	}
	for i, t := range texts {
		plain := oneLine(t.text)
		if texts[i].text = apply(t.text); oneLine(texts[i].text) != template.InForm(m.Form, plain) {
			exceptions[plain] = oneLine(texts[i].text)
		}
	}
	_, hasOther := exceptions["other"]
	isSpaced := s.shape(n).edges != [2]edge{letter, letter}
	if texts != nil && !readsVariable(n) && (len(texts) == 1 || 2*len(exceptions) > len(texts) || hasOther || isSpaced) {
		return listed(texts)
	}
	delete(exceptions, "other")
	return &Node{Kind: Modified, Modifier: m, Args: []*Node{n}, exceptions: exceptions}
}
