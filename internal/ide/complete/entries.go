package complete

import (
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// mostOrders is all the permutations of four arguments.
const mostOrders = 24

// A braces is what is known of the distribution being written. A named one has no operator.
type braces struct {
	operator  scanner.Kind
	arguments int
	// others are its entries, less the one at the cursor.
	others []lexical.Item
	// isList says that the braces are those of a `list`, which has orders but no shuffles.
	isList bool
}

func (c *completer) inBraces() []Item {
	tokens := c.cursor.Tokens
	var b braces
	if call, found := tokens.CallOf(c.cursor.Bracket); found {
		b.operator = tokens[call.Keyword].Kind
		for _, argument := range tokens.Items(call.Arguments) {
			b.arguments += min(len(argument.Key), 1)
		}
		if b.operator == scanner.Form {
			b.operator, b.isList = scanner.Interleave, true
		}
		// Orders cannot be listed by number where values may drop or add an argument.
		if b.operator == scanner.Interleave && slices.ContainsFunc(tokens.Items(call.Arguments), mayVary) {
			b.arguments = 0
		}
	}
	var current lexical.Item
	entries := tokens.Items(c.cursor.Bracket)
	for _, entry := range entries {
		if entry.Holds(c.Offset) {
			current = entry
		} else if len(entry.Key) > 0 {
			b.others = append(b.others, entry)
		}
	}
	switch {
	case b.operator == scanner.Lock:
		return nil
	case tokens.At(c.before).Kind == scanner.Arrow:
		return starting(c.typed, functionsOf(current)...)
	case current.HasArrow:
		return nil
	}
	// A key may have several words, and the item replaces them all.
	if len(current.Key) > 0 && current.Key[0].Start < c.span.Start {
		c.span.Start = current.Key[0].Start
	}
	typed := c.File.Syntax.Text[c.span.Start:c.Offset]
	if strings.ContainsAny(typed, "\r\n") {
		return nil
	}
	var items []Item
	if b.operator != scanner.None && len(entries) == 1 {
		items = c.names(typed, b.suits, Distribution)
	}
	arrow := " " + lexical.NotationAt(c.File.Syntax, c.Offset).Arrow + " "
	for _, key := range starting(typed, b.keys(typed)...) {
		key.Kind, key.Text = Template, key.Label+arrow
		items = append(items, key)
	}
	return items
}

func mayVary(argument lexical.Item) bool {
	first := argument.Key.At(0)
	return first.Kind == scanner.Form && (first.Text == parser.If.String() || first.Text == parser.Each.String())
}

func functionsOf(entry lexical.Item) []Item {
	function := func(name, detail string) Item {
		return Item{Kind: Keyword, Label: name, Text: name + " ", Detail: detail}
	}
	switch entry.Key.At(len(entry.Key) - 1).Text {
	case "perms":
		return []Item{function("uniform", "equal shares"), function("exp_mov_pen", "less for an order that moves arguments further")}
	case "shuffles":
		return []Item{function("uniform", "equal shares"), function("proportional", "shares that keep the whole mass")}
	}
	return nil
}

// suits reports whether a declaration is a distribution for this operator.
func (b braces) suits(d *analysis.Definition) bool {
	node, ok := d.Body.(*parser.Distribution)
	if !ok {
		return false
	}
	isChoices := !slices.ContainsFunc(node.Entries, func(e *parser.Entry) bool { return len(e.Indices) != 1 }) &&
		slices.ContainsFunc(node.Entries, func(e *parser.Entry) bool { return len(e.Indices[0]) == 1 })
	if b.operator == scanner.Or {
		return isChoices && (b.arguments == 0 || b.arguments == len(node.Entries))
	}
	return !isChoices && !slices.ContainsFunc(node.Entries, func(e *parser.Entry) bool {
		ordered := len(e.Indices)
		if ordered == 1 {
			ordered = len(e.Indices[0])
		}
		return ordered > 0 && b.arguments > 0 && ordered != b.arguments
	})
}

func (b braces) keys(typed string) []Item {
	if b.operator == scanner.None && len(b.others) > 0 {
		b.operator = scanner.Interleave
		for _, entry := range b.others {
			if key := entry.Key[0].Text; len(key) == 1 && len(entry.Key) == 1 {
				b.operator, b.arguments = scanner.Or, 0
				break
			} else if key[0] >= '0' && key[0] <= '9' {
				b.arguments = len(entry.Order(0))
			}
		}
	}
	switch b.operator {
	case scanner.Or:
		return b.choices(typed)
	case scanner.Interleave:
		return b.merges(typed)
	}
	return append(b.choices(typed), b.merges(typed)...)
}

func (b braces) choices(typed string) (keys []Item) {
	taken := map[string]bool{}
	for _, entry := range b.others {
		taken[entry.Key.String()] = true
	}
	if b.arguments == 0 {
		b.arguments = len(b.others) + 1
	}
	for i := 1; i <= b.arguments && len(keys) < mostItems; i++ {
		if key := strconv.Itoa(i); !taken[key] && strings.HasPrefix(key, typed) {
			keys = append(keys, Item{Label: key, Detail: "the weight of choice " + key})
		}
	}
	return keys
}

func (b braces) merges(typed string) (keys []Item) {
	taken := map[string]bool{}
	for _, entry := range b.others {
		taken[strings.Join(entry.Order(b.arguments), " ")], taken[entry.Key[len(entry.Key)-1].Text] = true, true
	}
	// With many arguments, each label would be too long to read.
	const mostArguments = 20
	typedNumbers := strings.Fields(typed)
	var extend func(order []string)
	extend = func(order []string) {
		if key := strings.Join(order, " "); len(order) == b.arguments && !taken[key] {
			keys = append(keys, Item{Label: key, Detail: "the weight of this order"})
		}
		for i := 1; i <= b.arguments && len(keys) < mostOrders; i++ {
			next := strconv.Itoa(i)
			if !slices.Contains(order, next) && (len(order) >= len(typedNumbers) || next == typedNumbers[len(order)]) {
				extend(append(order, next))
			}
		}
	}
	if b.arguments > 0 && b.arguments <= mostArguments {
		extend(nil)
	}
	if !taken["perms"] && (len(keys) > 0 || b.arguments == 0 || b.arguments > mostArguments || typed != "") {
		label := "other perms"
		if len(b.others) == 0 && !strings.HasPrefix(typed, "o") || strings.HasPrefix(typed, "p") {
			label = "perms"
		}
		keys = append(keys, Item{Label: label, Detail: "shared by the orders that are not listed"})
	}
	if !taken["shuffles"] && !b.isList {
		keys = append(keys, Item{Label: "shuffles", Detail: "shared by the merges that split an argument"})
	}
	return keys
}
