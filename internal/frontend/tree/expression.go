package tree

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/inflect"
)

type writer struct {
	Options
	written map[placed]*compose.Node
}

type placed struct {
	*node
	side
}

// phrase names a large one if there are paraphrases, since each of those holds it again.
func (w *writer) phrase(head *node, at side) *compose.Node {
	const paraphraseWeight, mostUnnamed = 0.25, 3
	if known := w.written[placed{head, at}]; known != nil {
		return known
	}
	var choices compose.Choices
	choices.Add(1, w.orders(head, at))
	if w.Paraphrase {
		for _, variant := range paraphrases(head) {
			choices.Add(paraphraseWeight, w.orders(variant, at))
		}
	}
	phrase := choices.Or()
	if w.Paraphrase && head.words > mostUnnamed && at != atRoot {
		phrase = compose.Part(head.lemma, phrase)
	}
	w.written[placed{head, at}] = phrase
	return phrase
}

// orders writes the arguments in their best order. A dependent's own orders suit the side that it has in that one.
func (w *writer) orders(head *node, at side) *compose.Node {
	if len(head.dependents) == 0 {
		return w.word(head)
	}
	s := w.Model.scores(head.items(), at)
	likeliest := s.likeliest()
	items, sides := s.arranged(likeliest[0].order)
	args := make([]*compose.Node, len(items))
	for i, item := range items {
		if item == head {
			args[i] = w.word(head)
		} else if article := w.articleOf(item, head, likeliest); article != "" {
			args[i] = compose.Atom(article)
		} else {
			args[i] = w.phrase(item, sides[i])
		}
	}
	orders, weights := make([][]int, len(likeliest)), make([]float64, len(likeliest))
	for i, p := range likeliest {
		for _, item := range p.order {
			orders[i] = append(orders[i], slices.Index(likeliest[0].order, item))
		}
		weights[i] = math.Exp(p.log - likeliest[0].log)
	}
	return compose.Permutations(args, orders, weights)
}

func (w *writer) word(n *node) *compose.Node {
	var choices compose.Choices
	for _, f := range w.Model.forms(n) {
		choices.Add(f.Weight, compose.Atom(f.Text))
	}
	return choices.Or()
}

// articleOf gives "a" or "an" for English's article, if the words that follow it in all the orders agree on one.
func (w *writer) articleOf(item, head *node, orders []partial) (article string) {
	if _, isEnglish := w.Model.(English); !isEnglish || item.lemma != "a" || !item.is("det") || item.words > 1 {
		return ""
	}
	items, followers := head.items(), map[*node]bool{}
	for _, p := range orders {
		if at := slices.Index(p.order, slices.Index(items, item)) + 1; at < len(p.order) {
			followers[items[p.order[at]]] = true
		}
	}
	for phrase := range followers {
		next := englishForm(head)
		if phrase != head {
			next = likeliestText(w.Model, phrase, beforeHead)
		}
		if own := inflect.Article(next); article == "" {
			article = own
		} else if own != article {
			return ""
		}
	}
	return article
}
