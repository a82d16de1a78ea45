package analysis

import (
	"fmt"
)

// Limits past which an expression is refused. They hold for one derivation, so a name may be used any number of times.
const (
	maxDepth   = 100_000
	maxWords   = 10_000_000
	maxColumns = 100
	// Operators, and names that only pass on another name, need add no word but take time to follow.
	maxOperators  = 10_000_000
	maxReferences = 10_000_000
	maxSteps      = 3e9
)

// Limits on the expansion of one declaration.
const (
	// maxListed is for the derivations that a `pick`, a `join` or a `form` lists.
	maxListed = 100_000
	// maxExpansion is about a second of work. Visiting a part is one step, and so is copying a unit.
	maxExpansion                                           = 10_000_000
	stepsPerPart, stepsPerRound, stepsPerUse, bytesPerStep = 4, 16, 40, 16
	maxNestedUses                                          = 1000
	// maxWeightedItems is for a list whose orders differ in weight, which takes a part for each set of items.
	maxWeightedItems = 15
)

// maxFiles bounds the files that one file reaches by imports. Linked folders can make them endless.
const maxFiles = 10_000

// exceededLimit says which limit an expression passes, or is empty.
func (e *Expr) exceededLimit() string {
	const expanded = "with its references expanded, this expression "
	switch f := &e.facts; {
	case f.depth > maxDepth:
		return fmt.Sprintf(expanded+"nests deeper than the limit of %d levels", maxDepth)
	case f.longest > maxWords:
		return fmt.Sprintf(expanded+"can be longer than the limit of %d words", maxWords)
	case f.nop > maxOperators:
		return fmt.Sprintf(expanded+"has a derivation of more than the limit of %d operators", maxOperators)
	case f.references > maxReferences:
		return fmt.Sprintf(expanded+"has a derivation that follows more than the limit of %d references", maxReferences)
	case f.effort.steps() > maxSteps:
		return "this expression has too many derivations to count within the limit of a few seconds; " +
			"split its largest interleaves, or lock their arguments"
	}
	return ""
}
