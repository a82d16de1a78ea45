package amr

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// A nounGroup is the parts of a noun phrase, in their order.
type nounGroup struct {
	focus, determiners, numbers, adjectives, nouns, after []*compose.Node
	owner                                                 *edge
	// isLabel is for one such as "chapter 7".
	isDefinite, isLabel bool
}

func (w writer) group(n *node, edges []*edge, agreement english.Agreement) (g nounGroup) {
	for _, e := range edges {
		class, isPlain := e.leadingClass(), e.role == "mod" || e.role == "quant" || e.role == "degree"
		switch {
		case e.isMention && e.to == n.parent && n.parent.with(relative, n.concept) != nil:
		case g.owner == nil && (e.role == "poss" || e.role == "part-of" || n.class != noun && e == n.subject()) && !e.isEvent():
			g.owner = e
		case n.class == pronoun && !e.to.is(focus):
			g.after = append(g.after, w.afterNoun(n, e, agreement))
		case e.role == "polarity" && e.to.concept == "-":
			g.determiners = append(g.determiners, words("no"))
		case isPlain && e.to.concept == unknown:
			g.determiners = append(g.determiners, questionDeterminer(e.role, agreement))
		case isPlain && (e.to.is(focus) || e.to.concept == "only" && n.edge("quant") != nil):
			g.focus = append(g.focus, w.anyForm(e, adverbSlot))
		case isPlain && e.to.class == determiner && len(e.to.edges) == 0 && agreement == english.Plural && e.to.is(":plural"):
			g.determiners = append(g.determiners, ranked(e.to.entry[":plural"]...))
		case isPlain && e.to.concept == "all":
			g.focus = append(g.focus, w.anyForm(e, attributeSlot))
		case isPlain && class == determiner:
			g.determiners = append(g.determiners, w.anyForm(e, attributeSlot))
		case e.role == "quant" && class == noun:
			g.determiners = append(g.determiners, w.anyForm(e, nounSlot), words("of"))
		case e.role == "quant":
			g.numbers = append(g.numbers, w.anyForm(e, attributeSlot))
		case e.role == "ord":
			g.numbers, g.isDefinite = append(g.numbers, w.anyForm(e, attributeSlot)), true
		case (e.role == "mod" || e.role == relative) && class == adjective && !e.to.hasComplement():
			g.adjectives = append(g.adjectives, w.attribute(e.to, adjective))
			g.isDefinite = g.isDefinite || e.to.with("degree", "most") != nil || e.to.is(":definite")
		case e.role == "mod" && e.to.class == verb && len(e.to.edges) == 0 && !e.isMention:
			g.nouns = append(g.nouns, ranked(append(e.to.nouns(), inflect.Gerund(e.to.wordings(verb)[0]))...))
		case (e.role == "mod" || e.role == "consist-of") && e.to.class == noun && !e.isMention && len(e.to.edges) == 0:
			g.nouns = append(g.nouns, ranked(e.to.nouns()...))
		default:
			g.after, g.isLabel = append(g.after, w.afterNoun(n, e, agreement)), g.isLabel || e.role == "mod" && class == number
		}
	}
	return g
}

func questionDeterminer(role string, agreement english.Agreement) *compose.Node {
	switch {
	case role != "quant":
		return ranked("what", "which")
	case agreement == english.Plural:
		return words("how many")
	}
	return words("how much")
}

func (w writer) afterNoun(n *node, e *edge, agreement english.Agreement) *compose.Node {
	switch class := e.leadingClass(); {
	case e.role == relative && e.to.class == adjective && (!e.isEvent() || !e.to.hasComplement()), e.role == "mod" && class == adjective:
		return w.attribute(e.to, adjective)
	case e.role == relative && (n.is(person) || n.is(male) || n.is(female)):
		return w.part(e.to, "who "+english.Finite("be", agreement, false), func() *compose.Node { return w.relativeClause(e.to, agreement, "who") })
	case e.role == relative:
		return w.part(e.to, "that "+english.Finite("be", agreement, false), func() *compose.Node { return w.relativeClause(e.to, agreement, "that", "which") })
	case e.role == "mod" && class == number:
		return words(e.to.concept)
	case (e.role == "mod" || e.role == "quant") && class == determiner:
		return w.anyForm(e, attributeSlot)
	}
	return w.modifier(n, noun, e)
}

// determined writes a noun phrase with its choice of article or owner.
func (w writer) determined(n *node, nouns []string, edges []*edge, agreement english.Agreement) *compose.Node {
	g := w.group(n, edges, agreement)
	if nouns = slices.Clone(nouns); agreement == english.Plural {
		for i, wording := range nouns {
			last := strings.LastIndex(wording, " ") + 1
			nouns[i] = wording[:last] + inflect.Plural(wording[last:])
		}
	}
	core := compose.Join(slices.Concat(g.numbers, g.adjectives, g.nouns, []*compose.Node{ranked(nouns...)})...)
	if core == nil {
		return nil
	}
	var choices, articles compose.Choices
	switch {
	case g.determiners != nil || n.class == pronoun || n.isText:
		articles.Add(1, g.determiners...)
	case g.isDefinite, g.owner != nil:
		articles.Add(1, words("the"))
	case g.numbers != nil:
		articles.Add(1)
		articles.Add(0.2, words("the"))
	case g.isLabel, n.standsAlone() && g.adjectives != nil:
		articles.Add(1)
	case agreement == english.Plural, n.is(mass):
		articles.Add(1, words("the"))
		articles.Add(1)
	default:
		// A subject tends to be known already, and an object or a predicate to be new.
		definite, bare := 1.0, massWeight(nouns[0])
		if n.parent.concept == "be-01" && n.parent.with("arg2", n.concept) != nil {
			definite = 0.2
		} else if n.parent.class == verb && n.parent.edge("arg0") != nil && n.parent.with("arg1", n.concept) != nil && !n.isMentioned && len(edges) == 0 {
			definite, bare = 0.5, 6*bare
		}
		articles.Add(definite, words("the"))
		articles.Add(0.5, indefiniteArticle(core))
		articles.Add(bare)
	}
	switch {
	case g.owner == nil:
		choices.Add(1, articles.Or(), core)
	case g.determiners == nil && n.class != pronoun && w.pronoun(g.owner) != nil && (g.owner.isMention || len(g.owner.to.edges) == 0):
		choices.Add(1, words(w.pronoun(g.owner).Possessive), core)
	case g.owner.to.concept == unknown:
		choices.Add(1, words("whose"), core)
	default:
		choices.Add(1, articles.Or(), core, words("of"), w.anyForm(g.owner, nounSlot))
		if owner := g.owner.to; g.determiners == nil && owner.class == noun && !owner.contains((*node).isEvent) && owner.numbers()[0] > 0 {
			choices.Add(1, w.nounPhrase(owner, english.ThirdSingular), words("'s"), core)
		}
	}
	return compose.Join(compose.Join(g.focus...), choices.Or(), compose.Join(g.after...))
}

// standsAlone reports whether a node is a whole utterance.
func (n *node) standsAlone() bool {
	quote := quoteOf(n.parent)
	return n.parent.parent == nil || quote != nil && quote.to == n
}

// indefiniteArticle leaves the choice to the models where the first word varies.
func indefiniteArticle(phrase *compose.Node) *compose.Node {
	var articles []string
	var visit func(*analysis.Expr)
	visit = func(e *analysis.Expr) {
		switch e.Kind {
		case analysis.Atom:
			articles = append(articles, inflect.Article(e.Text))
		case analysis.Choice:
			for _, arg := range e.Args {
				visit(arg)
			}
		case analysis.Sequence, analysis.Reference:
			visit(e.Args[0])
		}
	}
	if expr, err := phrase.Expr(); err == nil {
		visit(expr)
	}
	return ranked(articles...)
}
