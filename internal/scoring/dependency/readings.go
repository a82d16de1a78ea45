package dependency

import (
	"cmp"
	"slices"
)

// This file gives the probabilities of a head's choices, from the model's tables.

type spelling struct {
	word    string
	capital bool
}

// A reading is a word with one of its categories.
type reading struct {
	candidate
	*headCategory
	// emission is the probability of the word given the category, over its probability alone.
	emission float64
	roles    row
	// The rest is filled in on demand. steps has, for each state's id, the start of a row in the parser's steps.
	steps [2][]int32
	slots [2][]*slot
}

// A slot is what a lexeme prefers in its dependent by one relation on one side.
type slot struct {
	selection row
	// pairs is for dependents of the class pairsClass-1.
	pairs      row
	pairsClass int
}

// A headCategory is what all the readings of a category expect. It is filled in on demand.
type headCategory struct {
	// neighbours has the probability of each category for the next word.
	neighbours []float32
	// dependents has, for each side and relation, the distribution of the dependent's category.
	dependents [2][]*mixture
	// arcsTo has, for each side and category of a dependent, the start of their run in the parser's arcs, times
	// mostArcs+1, plus its length.
	arcsTo [2][]uint32
}

// An arc is a relation by which a head can take a dependent.
type arc struct {
	relation int32
	// unlikely says that there is no likely one. Such an arc joins only neighbours, so that any words have a tree.
	unlikely bool
	weight   float64
}

func (p *parser) newReading(c candidate) *reading {
	if p.heads[c.category] == nil {
		p.heads[c.category] = &headCategory{}
	}
	p.wordBytes += 250
	return &reading{
		candidate: c, headCategory: p.heads[c.category], emission: c.probability / p.categoryShares[c.category],
		roles: p.lexicalRow(roles, c.lexeme, uint64(c.lexeme)),
	}
}

func (p *parser) readings(form string, first bool) []*reading {
	key := spelling{form, !first && isCapitalised(form)}
	readings, found := p.readingsOf[key]
	if !found {
		for _, c := range p.candidates(spell(form), key.capital) {
			readings = append(readings, p.newReading(c))
		}
		p.readingsOf[key], p.wordBytes = readings, p.wordBytes+len(form)
	}
	return readings
}

func (m *Model) lexicalRow(table int, l lexeme, context uint64) row {
	if l == unknownLexeme {
		return row{}
	}
	return m.tables[table].row(context)
}

// relationsAfter gives the probability of each relation that a head generates next, and of its stopping.
func (p *parser) relationsAfter(head *reading, s side, from state) []float32 {
	if id := int(p.stateIDs[from]); id >= len(head.steps[s]) || head.steps[s][id] == 0 {
		p.addStep(head, s, from)
	}
	return p.steps[head.steps[s][p.stateIDs[from]]:]
}

func (p *parser) addStep(head *reading, s side, from state) {
	if p.stateIDs[from] == 0 {
		p.stateCount++
		p.stateIDs[from] = p.stateCount
	}
	if missing := int(p.stateIDs[from]) + 1 - len(head.steps[s]); missing > 0 {
		head.steps[s], p.wordBytes = append(head.steps[s], make([]int32, missing)...), p.wordBytes+6*missing
	}
	head.steps[s][p.stateIDs[from]] = int32(len(p.steps))
	var room [mostRelations]float64
	weights, total := room[:len(p.Relations)], 0.0
	general := p.relationMixture(head.category, s, from)
	general.addTo(weights)
	own := p.lexicalRow(valence, head.lexeme, lexicalContext(head.lexeme, s, int(from.arguments())))
	for i, relation := range own.outcomes {
		weights[relation] *= ratios[own.values[i]+mostRatio]
	}
	for _, weight := range weights {
		total += weight
	}
	for _, weight := range weights {
		p.steps = append(p.steps, float32(weight/total))
	}
}

func (p *parser) dependentsOf(head *reading, s side, relation int) *mixture {
	if head.dependents[s] == nil {
		head.dependents[s], p.categoryBytes = make([]*mixture, len(p.Relations)), p.categoryBytes+8*len(p.Relations)
	}
	if head.dependents[s][relation] == nil {
		head.dependents[s][relation], p.categoryBytes = new(p.categoryMixture(head.category, s, relation)), p.categoryBytes+256
	}
	return head.dependents[s][relation]
}

// arcsBetween gives the likely relations of two categories, each with the probability of the dependent's.
func (p *parser) arcsBetween(head, dependent *reading, s side) []arc {
	if head.arcsTo[s] == nil {
		head.arcsTo[s], p.categoryBytes = make([]uint32, len(p.Categories)), p.categoryBytes+4*len(p.Categories)
	}
	known := &head.arcsTo[s][dependent.category]
	if *known == 0 {
		likely := p.likelyArcs(head, dependent.category, s)
		*known, p.arcs = uint32(len(p.arcs)*(mostArcs+1)+len(likely)), append(p.arcs, likely...)
	}
	return p.arcs[*known/(mostArcs+1):][:*known%(mostArcs+1)]
}

const (
	mostArcs = 3
	// An arc's lift is how many times likelier than chance its head is to have that dependent by that relation.
	leastLift = 0.03
	// arcBeam is the least share of the best arc's lift, and leastUse that of a dependent's uses, that a relation must have.
	arcBeam  = 0.02
	leastUse = 0.001
)

func (p *parser) likelyArcs(head *reading, dependent int, s side) []arc {
	const unseenUses = 0.1
	uses, attached := p.categoryShares[head.category]*float64(p.Words)+1, p.tables[attachedCounts].row(contextOf(0, dependent, s, 0))
	var lifts [mostRelations]float64
	arcs := []arc{{relation: int32(len(p.Relations) - 1), weight: p.categoryShares[dependent] * negligible}}
	for i, relation := range attached.outcomes {
		if float64(attached.values[i]) >= leastUse*attached.total {
			categories := p.dependentsOf(head, s, int(relation))
			a := arc{relation: int32(relation), weight: categories.probability(dependent)}
			arcs, lifts[relation] = append(arcs, a), (categories.rows[0].total+unseenUses)/uses*a.weight/p.categoryShares[dependent]
		}
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return cmp.Compare(lifts[b.relation], lifts[a.relation]) })
	least, count := max(lifts[arcs[0].relation]*arcBeam, leastLift), 1
	for count < min(len(arcs), mostArcs) && lifts[arcs[count].relation] >= least {
		count++
	}
	arcs[0].unlikely = lifts[arcs[0].relation] < least
	return arcs[:count]
}

// weightOf is the probability of a dependent's category and word, given an arc from a head, over that of its word alone.
func (p *parser) weightOf(a arc, head, dependent *reading, s side) float64 {
	weight := a.weight * dependent.emission * dependent.roles.ratio(role(s, int(a.relation)))
	if head.lexeme == unknownLexeme {
		return weight
	}
	own := p.slotOf(head, s, int(a.relation))
	weight *= own.selection.ratio(dependent.category)
	if t := &p.Tags[p.Categories[dependent.category].Tag]; t.Word != "" {
		return weight
	} else if own.pairsClass != t.Class+1 {
		own.pairs, own.pairsClass = p.tables[pairs].row(pairContext(head.lexeme, s, int(a.relation), t.Class)), t.Class+1
	}
	if value, found := own.pairs.find(1 + dependent.lexeme.lemma()); found {
		return weight * ratios[value+mostRatio]
	}
	return weight * own.pairs.ratio(0)
}

func (p *parser) slotOf(head *reading, s side, relation int) *slot {
	if head.slots[s] == nil {
		head.slots[s], p.wordBytes = make([]*slot, len(p.Relations)), p.wordBytes+8*len(p.Relations)
	}
	if head.slots[s][relation] == nil {
		head.slots[s][relation], p.wordBytes = &slot{selection: p.tables[selection].row(lexicalContext(head.lexeme, s, relation))}, p.wordBytes+128
	}
	return head.slots[s][relation]
}

// rootWeight is that of a reading as the head of the whole text. A fragment may be a phrase of any kind.
func (p *parser) rootWeight(r *reading, fragment bool) float64 {
	if fragment {
		return r.probability
	}
	return p.weightOf(arc{relation: root, weight: p.dependentsOf(p.root, right, root).probability(r.category)}, p.root, r, right)
}
