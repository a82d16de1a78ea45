// Package brute is an oracle for tests. It makes small random expressions, and works out what they mean
// by listing every derivation. It shares no code with the packages that it checks.
package brute

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

type kind int

const (
	atom kind = iota
	epsilon
	sequence
	lock
	choice
	interleave
)

// An Expr is an expression with no references.
type Expr struct {
	kind kind
	text string
	args []*Expr
	// choices has a row for each argument of a choice, or is nil if no weights are written.
	choices []weights
	// inSubscript puts a choice's weights in braces.
	inSubscript bool
	// order is nil for a plain interleave.
	order *order
}

// weights holds a number for each column, or one for all. Nil stands for an absent entry.
type weights []float64

func (w weights) column(i int) float64 {
	if w == nil {
		return 0
	}
	return w[i%len(w)]
}

type order struct {
	listed                  []permutation
	other, shuffles         weights
	penalized, proportional bool
}

type permutation struct {
	// arguments count from 0.
	arguments []int
	weights   weights
}

func (e *Expr) columns() int {
	most := 1
	for _, row := range e.choices {
		most = max(most, len(row))
	}
	if e.order != nil {
		most = max(most, len(e.order.other), len(e.order.shuffles))
		for _, p := range e.order.listed {
			most = max(most, len(p.weights))
		}
	}
	for _, arg := range e.args {
		most = max(most, arg.columns())
	}
	return most
}

var (
	plainWord = regexp.MustCompile(`^\pL+$`)
	keyword   = regexp.MustCompile(`(?i)^(eps|ε|import|lock|interleave)$`)
)

// Source spells the expression on one line, with no name.
func (e *Expr) Source() string { return e.spell((*Expr).Source) }

// Declarations spells the expression as a file in which each operator has a name of its own: n0 for the whole, then
// n1, and so on. An operator that stands in several places is declared once.
func (e *Expr) Declarations() (file string, names int) {
	numbers := map[*Expr]int{}
	var refer func(*Expr) string
	refer = func(e *Expr) string {
		if len(e.args) == 0 && len(numbers) > 0 {
			return e.Source()
		}
		if _, declared := numbers[e]; !declared {
			numbers[e] = len(numbers)
			body := e.spell(refer)
			file += "n" + strconv.Itoa(numbers[e]) + " = " + body + "\n"
		}
		return "$n" + strconv.Itoa(numbers[e])
	}
	refer(e)
	return file, len(numbers)
}

func (e *Expr) spell(argument func(*Expr) string) string {
	var args, entries []string
	for i, arg := range e.args {
		source := argument(arg)
		switch {
		case e.kind == sequence && arg.kind == sequence:
			source = "(" + source + ")"
		case e.choices != nil && e.inSubscript:
			entries = append(entries, strconv.Itoa(i+1)+" -> "+e.choices[i].source())
		case e.choices != nil:
			source += " -> " + e.choices[i].source()
		}
		args = append(args, source)
	}
	switch e.kind {
	case atom:
		if plainWord.MatchString(e.text) && !keyword.MatchString(e.text) {
			return e.text
		}
		quoted, _ := json.Marshal(e.text) // a string always encodes
		return string(quoted)
	case epsilon:
		return "eps"
	case sequence:
		return strings.Join(args, " ")
	}
	head := map[kind]string{lock: "lock", choice: "or", interleave: "interleave"}[e.kind]
	if e.order != nil {
		entries = e.order.entries()
	}
	if entries != nil {
		head += "{" + strings.Join(entries, ", ") + "}"
	}
	return head + "(" + strings.Join(args, ", ") + ")"
}

func (o *order) entries() []string {
	var entries []string
	for _, p := range o.listed {
		var key strings.Builder
		for _, argument := range p.arguments {
			key.WriteString(strconv.Itoa(argument+1) + " ")
		}
		entries = append(entries, key.String()+"-> "+p.weights.source())
	}
	function := func(special bool, name string) string {
		if special {
			return name + " "
		}
		return "uniform "
	}
	if o.other != nil {
		entries = append(entries, "other perms -> "+function(o.penalized, "exp_mov_pen")+o.other.source())
	}
	if o.shuffles != nil {
		entries = append(entries, "shuffles -> "+function(o.proportional, "proportional")+o.shuffles.source())
	}
	return entries
}

func (w weights) source() string {
	numbers := make([]string, len(w))
	for i, value := range w {
		numbers[i] = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strings.Join(numbers, " ")
}
