package analysis

import "math"

// An effort estimates the arithmetic needed for an expression's size, mass and merge weights, so that an
// expression that would take too long is refused before any is done. A step is roughly a nanosecond. The estimate
// errs on the high side for a declaration's own operators. A named expression is worked out only once, and has passed
// the limit by itself, so of all the names that a declaration uses only the costliest counts.
type effort struct {
	// sizeBits bounds the binary logarithm of the size.
	sizeBits float32
	// total is the steps to sum over all derivations, and byUnits the steps to split that sum by the
	// number of units, as an interleave that shuffles asks of its arguments.
	total, byUnits float32
	// namedTotal and namedByUnits are the same for the costliest name, which the two above leave out.
	namedTotal, namedByUnits float32
}

// named gives the effort of a reference.
func (f effort) named() effort {
	return effort{sizeBits: f.sizeBits, namedTotal: f.total + f.namedTotal, namedByUnits: f.byUnits + f.namedByUnits}
}

const (
	// stepsPerWord is above the time to fill a word, so that the limit bounds memory too.
	stepsPerWord    = 30
	stepsPerTerm    = 150
	stepsPerFactor  = 250
	stepsPerLogTerm = 6
)

func words(bits float64) float64 { return bits/64 + 1 }

func factorialBits(n int32) float64 { return logFactorial(int(n)) / math.Ln2 }

// productSteps estimates the steps of a big-integer product of so many machine words, given its largest factor.
// Multiplying by a small number is linear, and the rest follows Karatsuba's exponent.
func productSteps(all, largest float64) float64 {
	const karatsuba, small = 0.585, 32
	rest := max(all-largest, 0)
	if rest < small {
		return all * (stepsPerWord + rest)
	}
	return all * (stepsPerWord + 4*math.Pow(rest, karatsuba))
}

func factorialSteps(n int32) float64 {
	return stepsPerFactor*float64(n) + 2*productSteps(words(factorialBits(n)), 0)
}

// steps gives the whole estimate, including that of printing the size in decimal.
func (f effort) steps() float64 {
	return float64(f.total+f.namedTotal) + 2.5*productSteps(words(float64(f.sizeBits)), 0)
}

func (e *Expr) terms() float64 { return float64(e.facts.units.most-e.facts.units.least) + 1 }

// operatorEffort estimates an operator's effort. Its other facts must already be set.
func (e *Expr) operatorEffort() effort {
	if e.Empty() {
		return effort{}
	}
	var total, byUnits, bits, allWords, mostBits, mostTerms, largestTable float64
	var namedTotal, namedByUnits float32
	measures := float64(e.Columns() + 1)
	for _, arg := range e.Args {
		a := arg.facts.effort
		total += float64(a.total)
		namedTotal, namedByUnits = max(namedTotal, a.namedTotal), max(namedByUnits, a.namedByUnits)
		// An argument of one column is worked out again for each of the operator's.
		byUnits += float64(a.total) + float64(a.byUnits-a.total)*measures/float64(arg.Columns()+1)
		bits, mostBits = bits+float64(a.sizeBits), max(mostBits, float64(a.sizeBits))
		allWords, mostTerms = allWords+float64(a.sizeBits)/64, max(mostTerms, arg.terms())
		largestTable = max(largestTable, arg.terms()*words(float64(a.sizeBits)))
	}
	var own, series float64
	terms := e.terms()
	if e.Kind == Choice {
		bits, own = mostBits+math.Log2(float64(len(e.Args))), stepsPerWord*allWords
		series = terms * (stepsPerTerm + stepsPerWord*words(bits))
	} else {
		own = productSteps(words(bits), words(mostBits))
		series = productSteps(terms*words(bits), largestTable) + stepsPerTerm*terms
		series += measures * stepsPerLogTerm * terms * (terms - mostTerms + 1)
	}
	if e.Kind == Interleave {
		bits += e.mergeBits()
		own += e.permutationSteps()
	}
	total, byUnits = total+own, byUnits+own+series
	if e.shuffles() {
		sum, split := e.shuffleSteps(bits)
		total = byUnits + series + sum
		byUnits, namedTotal = total+split, namedByUnits
	}
	if terms == 1 {
		byUnits, namedByUnits = total, namedTotal
	}
	return effort{float32(bits), float32(total), float32(byUnits), namedTotal, namedByUnits}
}

// mergeBits bounds the binary logarithm of the number of merges of one derivation of each argument.
func (e *Expr) mergeBits() float64 {
	if e.shuffles() {
		bits := factorialBits(e.facts.units.most)
		for _, arg := range e.Args {
			bits -= factorialBits(arg.facts.units.most)
		}
		return bits
	}
	if e.order != nil && !e.order.hasOthers(len(e.Args)) {
		return math.Log2(float64(e.order.positiveListed))
	}
	return factorialBits(saturated(len(e.Args)))
}

func (e *Expr) permutationSteps() float64 {
	steps := factorialSteps(saturated(len(e.Args)))
	if e.order != nil {
		steps += stepsPerTerm * float64(len(e.order.listed))
	}
	return steps
}

// shuffleSteps estimates the steps that mergeCounts takes, including its sum and its series.
func (e *Expr) shuffleSteps(sizeBits float64) (sum, series float64) {
	var termBits, largestTable float64
	for _, arg := range e.Args {
		if units := arg.facts.units; units.least < units.most {
			falling := factorialBits(units.most) - factorialBits(units.least)
			bits := float64(arg.facts.effort.sizeBits) + falling
			sum += arg.terms() * productSteps(words(bits), words(max(falling, bits-falling)))
			termBits, largestTable = termBits+bits, max(largestTable, arg.terms()*words(bits))
		}
	}
	units := e.facts.units
	sum += productSteps(e.terms()*words(termBits), largestTable) + factorialSteps(units.most)
	falling := factorialBits(units.most) - factorialBits(units.least)
	return sum, e.terms() * productSteps(words(sizeBits+falling), words(sizeBits))
}
