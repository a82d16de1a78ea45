package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A site is a place in a plan for the facts that its frame does not say. They come in this order.
type site int

const (
	beforeNoun     site = iota // is a CHEAP pub
	afterFrame                 // is a pub NEAR THE STATION
	linked                     // … that SERVES TEA and IS CHEAP
	afterLinked                // … that serves tea NEAR THE STATION
	linkedClauses              // … and THE PRICE IS LOW
	laterPredicate             // . It SERVES TEA and IS CHEAP
	laterClause                // . THE PRICE IS LOW
	laterResort
	sites
)

// A plan is some frames that say the same facts, and a site for each other fact. So each is said once.
type plan struct {
	// says has the value that the frames need of each of their keys, or "" if they copy any.
	says map[string]string
	// absent are the keys that rule the plan out.
	absent    []string
	isSubject bool
	frames    counter[string]
	stop      string
	links     [sites]string
	isPlural  [sites]bool
	facts     [sites][]string
	count     float64
}

func (p *plan) category(at site) category {
	if p.isPlural[at] {
		return predicates
	}
	return [...]category{modifier, phrase, predicate, phrase, clause, predicate, clause, lastResort}[at]
}

// A cutSample has its frame first.
type cutSample struct {
	*sample
	pieces []piece
	stop   string
}

// planOf gives a plan with only what its frame says, or nil if the sample drops a fact or its frame is of no use.
func (v *inventory) planOf(s cutSample, implied []string) *plan {
	first, said := s.pieces[0], keysOf(s.tokens)
	for _, path := range v.keysOfKind[s.kind] {
		switch k := v.keys[path]; {
		case s.facts[path] == "", slices.Contains(said, path), slices.Contains(implied, path):
		case !k.silent[s.facts[path]]:
			return nil
		case v.needsFrames(k):
			// "Has shipped" is a frame for true, if "has not shipped" is one for false.
			implied = append(slices.Clip(implied), path)
		}
	}
	if !first.isClean() || !hasEachCopyOnce(first) || len(first.tokens) == 0 {
		return nil
	}
	p := &plan{says: map[string]string{}, isSubject: first.category == subject}
	for _, path := range slices.Concat(first.keys, implied) {
		if value := s.facts[path]; hasSlot(first.wording(), path) {
			p.says[path] = ""
		} else if p.says[path] = value; !slices.Contains(v.keys[path].ownValues(), value) || v.keys[path].isExceptional(value) || value == otherLabel {
			return nil
		}
	}
	return p
}

func (p *plan) name() string {
	var parts []string
	for _, path := range sortedKeys(p.says) {
		parts = append(parts, path, p.says[path])
	}
	if p.isSubject {
		parts = append(parts, string(subject))
	}
	return strings.Join(parts, "\n")
}

// plans gives those of one kind, the commonest first.
func (v *inventory) plans(kindName string, samples []cutSample) (plans []*plan) {
	const mostGeneral, mostAll, leastShare = 6, 30, 0.02
	kind, all, usages, counts := newUsage(), map[string]*plan{}, map[string]*usage{}, counter[string]{}
	implied := v.impliedKeys(kindName)
	isLost := func(s cutSample) bool {
		return slices.ContainsFunc(s.pieces[1:], func(p piece) bool {
			return p.sentence == 0 && slices.ContainsFunc(p.keys, func(path string) bool { return v.needsFrames(v.keys[path]) })
		})
	}
	for _, s := range samples {
		if kind.add(s); isLost(s) {
			s = s.uncut()
		}
		if p := v.planOf(s, implied); p != nil {
			if usages[p.name()] == nil {
				all[p.name()], usages[p.name()] = p, newUsage()
			}
			usages[p.name()].add(s)
		}
	}
	for name, u := range usages {
		counts[name] = likeliest(u.frames, 1).total()
	}
	general, seen := 0, map[string]bool{}
	for _, name := range counts.ranked() {
		p, u := all[name], usages[name]
		isNeeded := len(plans) == 0
		for path, value := range p.says {
			// Nothing else can say a fact that has no fragment of its own.
			isNeeded = isNeeded || !seen[path+"\n"+value] && v.lacksFragments(path, value)
		}
		if !isNeeded && (general >= mostGeneral || u.frames[u.frames.best()] < v.leastCount() || counts[name] < leastShare*kind.samples) || len(plans) == mostAll {
			continue
		}
		p.count = counts[name]
		if v.complete(p, u, kind, kindName, len(plans) == 0 || p.isSubject); v.changesMeaning(p, u, kind) {
			continue
		}
		for path, value := range p.says {
			seen[path+"\n"+value], seen[path] = true, true
		}
		if plans = append(plans, p); !isNeeded {
			general++
		}
	}
	// A fact is not said by its name where a frame can say it.
	for _, p := range plans {
		p.facts[laterResort] = slices.DeleteFunc(p.facts[laterResort], func(path string) bool {
			isBetterSaid := seen[path] && v.needsFrames(v.keys[path])
			if isBetterSaid {
				p.absent = append(p.absent, path)
			}
			return isBetterSaid
		})
	}
	return plans
}

// changesMeaning reports whether a frame's samples have their own words for a fact that the kind always has. "There is no place" goes
// on with "except Aromi", and must not go on with "called Aromi".
func (v *inventory) changesMeaning(p *plan, u, kind *usage) bool {
	for at, paths := range p.facts {
		for _, path := range paths {
			general := v.wordings(fragmentName{path, p.category(site(at))}, "")
			if kind.keys[path] == kind.samples && len(general) > 0 && len(u.wordings[path]) > 0 && general.best() != u.wordings[path].best() && site(at) <= afterFrame {
				return true
			}
		}
	}
	return false
}

func (v *inventory) lacksFragments(path, value string) bool {
	return len(v.wordings(fragmentName{path, lastResort}, value)) == 0
}

// needsFrames reports whether no fragment says any ordinary value of a key.
func (v *inventory) needsFrames(k *key) bool {
	if _, known := v.lacksAll[k.path]; !known {
		values := []string{""}
		if !k.isCopied {
			values = k.ownValues()
		}
		v.lacksAll[k.path] = !slices.ContainsFunc(values, func(value string) bool { return !v.lacksFragments(k.path, value) })
	}
	return v.lacksAll[k.path]
}

// impliedKeys are those that have one value throughout a kind, which no word can be shown to say.
func (c *corpus) impliedKeys(kind string) []string {
	samples := c.kinds[kind]
	return slices.DeleteFunc(slices.Clone(c.keysOfKind[kind]), func(path string) bool {
		return c.keys[path].copies(samples[0].facts[path]) || slices.ContainsFunc(samples, func(s *sample) bool { return s.facts[path] != samples[0].facts[path] })
	})
}

// complete gives each fact the site that it most often has, after these frames or else in the whole kind. Only a main plan has one
// for a fact that seldom follows its frames, which keeps the library short.
func (v *inventory) complete(p *plan, u, kind *usage, kindName string, isMain bool) {
	const kindWeight, leastSiteShare = 0.05, 0.04
	p.stop, p.frames = u.stops.best(), likeliest(u.frames, min(v.leastCount(), u.frames[u.frames.best()]))
	best, isOpen := p.frames.best(), [sites]bool{laterPredicate: true, laterClause: true}
	for at := range sites {
		p.links[at], p.isPlural[at] = u.links[at].best(), u.plurals[at] > u.starts[at]/2
		if at == linked || at == linkedClauses {
			isOpen[at] = u.starts[at] >= max(v.leastCount(), leastSiteShare*u.samples)
		} else if at < laterPredicate {
			isOpen[at] = u.facts[at].total() >= max(v.leastCount(), leastSiteShare*u.samples)
		}
	}
	isOpen[beforeNoun], isOpen[linked] = isOpen[beforeNoun] && u.withModifiers[best] != nil, isOpen[linked] || p.isSubject
	if p.links[laterPredicate] != "it" && p.links[laterPredicate] != "they" {
		p.links[laterPredicate] = map[bool]string{false: "it", true: "they"}[p.isPlural[linked]]
	}
	p.isPlural[laterPredicate] = p.links[laterPredicate] == "they"
	for _, path := range v.keysOfKind[kindName] {
		if _, isSaid := p.says[path]; isSaid {
			continue
		} else if share := kind.keys[path] / kind.samples; share > 0.4 && u.keys[path] < 0.35*share*u.samples && share*u.samples >= 2 && !p.isSubject {
			p.absent = append(p.absent, path)
			continue
		}
		chosen, most := laterResort, -1.0
		for at := range laterResort {
			score := u.facts[at][path] + kindWeight*kind.facts[at][path]*u.samples/kind.samples
			// A subject needs a predicate, so only a fact that is all but always a phrase stays one.
			if at == linked && p.isSubject && u.facts[afterLinked][path] <= 0.8*u.wordings[path].total() {
				score += kind.samples
			} else if at == laterPredicate {
				score += 0.01
			}
			if isOpen[at] && (isMain || u.wordings[path].total() >= v.leastCount()) && score > most && v.table(fragmentName{path, p.category(at)}) != nil {
				chosen, most = at, score
			}
		}
		p.facts[chosen] = append(p.facts[chosen], path)
	}
	for at, paths := range p.facts {
		place := func(path string) float64 { return (kind.places[at][path] + 0.5) / (kind.facts[at][path] + 1) }
		slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(place(a), place(b)) })
	}
	if p.isSubject {
		isOpen = [sites]bool{linked: true}
	}
	if isMain {
		v.refine(p, cmp.Or(u.withModifiers[best].best(), best), v.kinds[kindName], isOpen)
	}
	p.keepFittingFrames(u)
}

// keepFittingFrames keeps those that can go on as the commonest does.
func (p *plan) keepFittingFrames(u *usage) {
	lastWord := func(wording string) string { return wording[strings.LastIndex(wording, " ")+1:] }
	best, goesOn := p.frames.best(), len(p.facts[afterFrame])+len(p.facts[linked])+len(p.facts[afterLinked]) > 0
	maps.DeleteFunc(p.frames, func(wording string, _ float64) bool { return goesOn && lastWord(wording) != lastWord(best) })
	if len(p.facts[beforeNoun]) > 0 {
		p.frames = reworded(p.frames, func(wording string) string { return u.withModifiers[wording].best() })
	}
}
