package template

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
	"github.com/widl-lang/widl/parser"
)

// The rules under which faults are reported.
const (
	RuleUnknownInput    = "unknown-input"
	RuleMissingInput    = "missing-input"
	RuleUnusedInput     = "unused-input"
	RuleWrongType       = "wrong-type"
	RuleUnguardedInput  = "unguarded-input"
	RuleMissingCase     = "missing-case"
	RuleImpossibleLabel = "impossible-label"
	RuleBadForm         = "bad-form"
	RuleQuotedInput     = "quoted-input"
	RuleMissedComma     = "missed-comma"
	ruleDuplicateName   = "duplicate-name"
)

// A Fault is a finding whose spans count from the start of its statement.
type Fault struct {
	Span          parser.Span
	Rule, Message string
	Fix           *parser.Fix
	// Doubt says that the template can still be expanded.
	Doubt bool
}

func (f *Fault) fix(title string, edits ...parser.Edit) {
	f.Fix = &parser.Fix{Title: title, Edits: edits}
}

// A Context tells [Check] what lies outside a statement.
type Context struct {
	// InputsOf gives those of a reference's definition, which are nil if it has none. It is false if the definition is
	// unknown or broken.
	InputsOf func(*parser.Reference) (*Type, bool)
	// Picked gives the texts of a pick's expression, or nil if they depend on values.
	Picked   func(parser.Node) []string
	Language func() language.Tag
}

// A Report is what [Check] finds out about a statement.
type Report struct {
	Inputs *Type
	Faults []Fault
	// Reads has, for each variable, the field that each name of its path stands for, as far as that is known.
	Reads map[*parser.Variable][]*Field
	// Bound has the names that each `each` and `pick` binds.
	Bound map[*parser.Form][]*Field
}

// Check checks inputs, arguments and forms in every branch of a sound statement.
func Check(statement *parser.Statement, context Context) *Report {
	c := &checker{Context: context, statement: statement, scope: map[string][]*Field{}, guards: map[string]int{}, read: map[*Field]bool{}}
	c.spreadInto = map[parser.Node]spread{}
	c.Reads, c.Bound = map[*parser.Variable][]*Field{}, map[*parser.Form][]*Field{}
	if statement.Inputs != nil {
		c.Inputs = c.typeOf([]*parser.Literal{statement.Inputs})
		c.bind(c.Inputs.Fields)
		c.checkExamples(c.Inputs)
	}
	switch body := statement.Body.(type) {
	case *parser.Expect:
		c.use(cmp.Or(body.Use, &parser.Use{Span: body.Target.Span, Target: body.Target}), true)
	default:
		c.expression(body)
	}
	c.reportUnused()
	return &c.Report
}

// Resolve is [Check] for its Inputs, Reads and Bound alone, which need nothing outside the statement.
func Resolve(statement *parser.Statement) *Report {
	return Check(statement, Context{
		InputsOf: func(*parser.Reference) (*Type, bool) { return nil, false },
		Picked:   func(parser.Node) []string { return nil },
		Language: func() language.Tag { return language.English },
	})
}

type spread struct {
	whole parser.Span
	alone bool
}

func (c *checker) noteSpreading(whole parser.Span, arguments []parser.Argument) {
	for _, argument := range arguments {
		if Spreads(argument) {
			c.spreadInto[argument.Body] = spread{whole, len(arguments) == 1}
		}
	}
}

type checker struct {
	Context
	Report
	statement *parser.Statement
	// scope holds the meanings of each name, innermost last.
	scope map[string][]*Field
	// guards counts the `if`s around the checker that vouch for each path.
	guards  map[string]int
	read    map[*Field]bool
	speller spelling.Speller
	// spreadInto has the operator or the form of which an `each` is a whole argument.
	spreadInto map[parser.Node]spread
	// inDoubt says that some name is unknown, and so may be a misspelled input.
	inDoubt bool
	// words holds the bare words of the body, once they are needed.
	words map[string][]*parser.Atom
}

// fail adds a fault. The pointer holds until the next one.
func (c *checker) fail(span parser.Span, rule, format string, args ...any) *Fault {
	c.Faults = append(c.Faults, Fault{Span: span, Rule: rule, Message: fmt.Sprintf(format, args...)})
	return &c.Faults[len(c.Faults)-1]
}

func (c *checker) doubt(span parser.Span, rule, format string, args ...any) *Fault {
	fault := c.fail(span, rule, format, args...)
	fault.Doubt = true
	return fault
}

// guess offers the nearest name in place of a wrong one.
func (c *checker) guess(fault *Fault, wrong parser.Name, names iter.Seq[string]) {
	if guess := c.speller.Nearest(wrong.Text, names); guess != "" {
		fault.Message += "; did you mean " + display.Quote(guess) + "?"
		fault.fix("Change to "+display.Quote(guess), parser.Edit{Span: wrong.Span, Text: guess})
	}
}

// distinct reports and leaves out the fields that repeat a name.
func (c *checker) distinct(fields []*parser.Field) []*parser.Field {
	seen := make(map[string]bool, len(fields))
	return slices.DeleteFunc(slices.Clone(fields), func(field *parser.Field) bool {
		repeated := seen[field.Name.Text]
		if seen[field.Name.Text] = true; repeated {
			c.fail(field.Name.Span, ruleDuplicateName, "%s is already given in these brackets", display.Quote(field.Name.Text))
		}
		return repeated
	})
}

func (c *checker) checkExamples(record *Type) {
	for record.ItemType() != nil {
		record = record.Item
	}
	for name := range record.Names {
		field := record.Field(name)
		if value, _ := ValueOf(Data(field.Example), ""); value == nil && !field.Optional {
			end := field.Places[0].End
			c.fail(field.Example.Span, RuleMissingInput, "%s is required, so its example cannot be absent; one that may be absent is marked with `?`", display.Quote(name)).
				fix("Make it optional", insertion(end, "?"))
		}
		c.checkExamples(field.Type)
	}
}

// missedCommas finds, after the first term of an item, the words that would be keys if a comma came before them.
func (c *checker) missedCommas(item parser.Node, isKey func(string) bool) {
	sequence, _ := item.(*parser.Sequence)
	for i := 1; sequence != nil && i < len(sequence.Terms)-1; i++ {
		if word, isWord := sequence.Terms[i].(*parser.Atom); isWord && !word.Quoted && strings.HasSuffix(word.Text, ":") && isKey(word.Text[:len(word.Text)-1]) {
			c.doubt(word.Span, RuleMissedComma, "%s is read as a word; is a comma missing before it?", display.Quote(word.Text)).
				fix("Add the comma", insertion(sequence.Terms[i-1].Range().End, ","))
		}
	}
}

func insertion(at int, text string) parser.Edit {
	return parser.Edit{Span: parser.Span{Start: at, End: at}, Text: text}
}

func (c *checker) bind(fields []*Field) {
	for _, field := range fields {
		c.scope[field.Name] = append(c.scope[field.Name], field)
	}
}

func (c *checker) unbind(fields []*Field) {
	for _, field := range fields {
		c.scope[field.Name] = c.scope[field.Name][:len(c.scope[field.Name])-1]
	}
}

func (c *checker) expression(node parser.Node) {
	parser.Walk(node, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Variable:
			c.said(node)
		case *parser.Reference:
			c.use(&parser.Use{Span: node.Span, Target: node}, false)
		case *parser.Use:
			c.use(node, false)
		case *parser.Form:
			c.form(node)
		case *parser.Atom:
			c.quotedInputs(node)
		case *parser.Operator:
			c.noteSpreading(node.Span, node.Arguments)
			return true
		default:
			return true
		}
		return false
	})
}

// quotedInputs finds the names of values in a quoted text, where other languages would fill them in.
func (c *checker) quotedInputs(atom *parser.Atom) {
	for _, rest := range strings.Split(atom.Raw, "$")[1:] {
		name := rest[:scanner.NameLength(rest)]
		if meanings := c.scope[name]; len(meanings) > 0 {
			c.read[meanings[len(meanings)-1]] = true
			c.doubt(atom.Span, RuleQuotedInput, "in quotes, %s is only text; to say the value, put it outside them", display.Quote("$"+name))
			return
		}
	}
}

// resolve follows a variable's path, and gives its type.
func (c *checker) resolve(variable *parser.Variable) *Type {
	meanings := c.scope[variable.Path[0].Text]
	fields := []*Field{meanings[len(meanings)-1]}
	c.read[fields[0]] = true
	t := fields[0].Type
	for i, name := range variable.Path[1:] {
		field, owner := t.Field(name.Text), display.Quote(pathOf(variable, i+1))
		switch {
		case field != nil:
			fields = append(fields, field)
		case t.KindOrAny() == Record:
			c.guess(c.fail(name.Span, RuleUnknownInput, "%s has no field %s", owner, display.Quote(name.Text)), name, t.Names)
		case t != nil:
			c.fail(name.Span, RuleWrongType, "%s is %s, and has no fields; if the dot is a full stop, put spaces around it", owner, t)
		}
		t = field.TypeOrAny()
	}
	c.Reads[variable] = fields
	return t
}

// pathOf spells the first few names of a variable.
func pathOf(variable *parser.Variable, length int) string {
	return (&parser.Variable{Path: variable.Path[:length]}).String()
}

// guardOf tells apart equal paths that start at different bindings.
func (c *checker) guardOf(variable *parser.Variable, length int) string {
	return strconv.Itoa(len(c.scope[variable.Path[0].Text])) + pathOf(variable, length)
}

// unguarded gives the longest start of a resolved variable that may be absent here, or "".
func (c *checker) unguarded(variable *parser.Variable) string {
	for i, field := range slices.Backward(c.Reads[variable]) {
		if field.Optional && c.guards[c.guardOf(variable, i+1)] == 0 {
			return pathOf(variable, i+1)
		}
	}
	return ""
}

// require reports a variable that may be absent. The fix puts an `if` around some part.
func (c *checker) require(variable *parser.Variable, reader parser.Node) {
	path := c.unguarded(variable)
	if path == "" {
		return
	}
	guard, part := "if[$"+path+"](", reader.Range()
	fault := c.fail(variable.Span, RuleUnguardedInput, "%s may be absent, so it can be read only within `%s…)`", display.Quote(path), guard)
	// Within an `if` of its own, an `each` would give a sequence and no longer arguments.
	into, spreads := c.spreadInto[reader]
	if spreads {
		part = into.whole
	}
	if !spreads || into.alone {
		fault.fix("Put `"+guard+"…)` around it", insertion(part.Start, guard), insertion(part.End, ")"))
	}
}

// said checks a variable that stands for words.
func (c *checker) said(variable *parser.Variable) {
	t, name := c.resolve(variable), variable.String()
	switch t.KindOrAny() {
	case List:
		fault := c.fail(variable.Span, RuleWrongType, "%s is a list; say its items with `each`", display.Quote(name))
		if takes(Text, t.Item.KindOrAny()) {
			fault.fix("Say the items as a list", parser.Edit{Span: variable.Span, Text: "list[and](each[item: $" + name + "]($item))"})
		}
	case Record:
		c.fail(variable.Span, RuleWrongType, "%s is a record; say one of its fields, which are %s", display.Quote(name), quoteAll(slices.Collect(t.Names)))
	case Flag:
		c.fail(variable.Span, RuleWrongType, "%s is a flag, which has no words; choose some with `if[$%s](…)`", display.Quote(name), name)
	default:
		c.require(variable, variable)
	}
}

func (c *checker) reportUnused() {
	for i := 0; c.Inputs != nil && i < len(c.statement.Inputs.Fields); i++ {
		input := c.statement.Inputs.Fields[i]
		if c.read[c.Inputs.Field(input.Name.Text)] {
			continue
		}
		fault := c.doubt(input.Name.Span, RuleUnusedInput, "the input %s is never read", display.Quote(input.Name.Text))
		if word := c.wordLike(input.Name.Text); word != nil {
			fault.Message += "; is a `$` missing?"
			fault.fix("Add the `$`", insertion(word.Start, "$"))
		} else if !c.inDoubt {
			fault.fix("Remove the input", removal(c.statement.Inputs.Fields, i, c.statement.Inputs.Span))
		}
	}
}

// wordLike gives the only bare word of the body that is spelled as a name, or nil.
func (c *checker) wordLike(name string) (word *parser.Atom) {
	if c.words == nil {
		c.words = map[string][]*parser.Atom{}
		parser.Walk(c.statement.Body, func(node parser.Node) bool {
			if atom, isAtom := node.(*parser.Atom); isAtom && !atom.Quoted {
				c.words[atom.Text] = append(c.words[atom.Text], atom)
			}
			return true
		})
	}
	if len(c.words[name]) != 1 {
		return nil
	}
	return c.words[name][0]
}

// removal takes out an item with its comma, or the brackets with their only item.
func removal[T parser.Node](items []T, i int, brackets parser.Span) parser.Edit {
	switch {
	case len(items) == 1:
		return parser.Edit{Span: brackets}
	case i == 0:
		return parser.Edit{Span: parser.Span{Start: items[0].Range().Start, End: items[1].Range().Start}}
	}
	return parser.Edit{Span: parser.Span{Start: items[i-1].Range().End, End: items[i].Range().End}}
}
