package learn

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/tune/metric"
)

// Each fact's commonest site need not go well with the others'. So the main plan of a kind is refined as a whole.

// A refiner scores plans by the BLEU of their likeliest texts, on some of the examples that they fit.
type refiner struct {
	*inventory
	// frame has the modifiers' slot, if it can take any.
	frame    string
	examples []*Example
	counters []func(string) metric.Stats
	tables   map[fragmentName]*table
}

func (p *plan) fits(e *Example) bool {
	for path, value := range p.says {
		if e.facts[path] == "" || value != "" && e.facts[path] != value {
			return false
		}
	}
	return !slices.ContainsFunc(p.absent, func(path string) bool { return e.facts[path] != "" })
}

// refine moves one fact at a time, to any place in an open site, for as long as that gains enough.
func (v *inventory) refine(p *plan, frame string, samples []*sample, isOpen [sites]bool) {
	const leastExamples, mostExamples, leastGain = 30, 300, 0.1
	r, references := refiner{inventory: v, frame: frame, tables: map[fragmentName]*table{}}, v.references()
	fitting := slices.DeleteFunc(distinctExamples(samples), func(e *Example) bool { return !p.fits(e) })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(fitting), func(i, j int) { fitting[i], fitting[j] = fitting[j], fitting[i] })
	if len(fitting) < leastExamples {
		return
	}
	for _, e := range fitting[:min(len(fitting), mostExamples)] {
		r.examples, r.counters = append(r.examples, e), append(r.counters, metric.ProseCounter(references(e)))
	}
	for best, improved := r.score(p), true; improved; {
		improved = false
		for _, path := range slices.Concat(p.facts[:laterResort]...) {
			without := *p
			for at := range sites {
				without.facts[at] = slices.DeleteFunc(slices.Clone(p.facts[at]), func(other string) bool { return other == path })
			}
			for at := range laterResort {
				for place := 0; place <= len(without.facts[at]) && isOpen[at] && r.tableOf(fragmentName{path, p.category(at)}) != nil; place++ {
					moved := without
					moved.facts[at] = slices.Insert(slices.Clone(without.facts[at]), place, path)
					if score := r.score(&moved); score > best+leastGain {
						p.facts, best, improved = moved.facts, score, true
					}
				}
			}
		}
	}
}

func (r *refiner) tableOf(name fragmentName) *table {
	if _, known := r.tables[name]; !known {
		r.tables[name] = r.table(name)
	}
	return r.tables[name]
}

func (r *refiner) score(p *plan) float64 {
	var sum metric.Stats
	for i, e := range r.examples {
		stats := r.counters[i](filled(strings.Fields(r.likeliestText(p, e.facts)), e.facts))
		sum.Add(&stats)
	}
	return metric.ProseBLEU.Score(sum)
}

// likeliestText follows [writer.plan].
func (r *refiner) likeliestText(p *plan, facts map[string]string) string {
	var texts [sites]string
	for at, paths := range p.facts {
		var items []string
		for _, path := range paths {
			if t := r.tableOf(fragmentName{path, p.category(site(at))}); facts[path] != "" && t.byValue[facts[path]] != nil {
				items = append(items, t.byValue[facts[path]].best())
			} else if facts[path] != "" {
				items = append(items, t.other.best())
			}
		}
		switch last := len(items) - 1; {
		case last < 0:
		case site(at) >= laterClause:
			texts[at] = ". " + strings.Join(items, " . ")
		case p.links[at] == "" && site(at) != linked:
			texts[at] = strings.Join(items, " ")
		case last == 0:
			texts[at] = p.links[at] + " " + items[0]
		default:
			texts[at] = p.links[at] + " " + strings.Join(items[:last], " , ") + " and " + items[last]
		}
	}
	if texts[laterPredicate] != "" {
		texts[laterPredicate] = ". " + texts[laterPredicate]
	}
	return strings.Replace(r.frame, modifierSlot+" ", texts[beforeNoun]+" ", 1) + " " + strings.Join(texts[afterFrame:], " ") + " " + r.stop
}
