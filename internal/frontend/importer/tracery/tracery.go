// Package tracery reads a Tracery grammar (https://github.com/galaxykate/tracery). Start at [Read].
//
// A symbol that an action sets becomes an input of the rules that read it, and the action a `pick` around what follows.
package tracery

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

type symbol struct {
	rule    *importer.Rule
	choices [][]item
}

type reader struct {
	importer.Grammar
	symbols map[string]*symbol
	// variables are the symbols that some action sets, and values all that they are set to.
	variables map[string]*importer.Variable
	values    map[string][]*importer.Node
	// copies counts the choices that were written out, each with all that follows it, because they set a symbol.
	copies int
}

// Read takes the JSON of a file.
func Read(path, source string) (*importer.Grammar, error) {
	r := &reader{Grammar: importer.Grammar{IsWeighted: true}, symbols: map[string]*symbol{}, variables: map[string]*importer.Variable{}, values: map[string][]*importer.Node{}}
	if err := r.decode(path, source); err != nil {
		return nil, err
	}
	for _, rule := range r.Rules {
		var choices []*importer.Node
		for _, items := range r.symbols[rule.Name].choices {
			r.copies = 0
			choices = append(choices, r.sequence(items, scope{}))
		}
		rule.Body = importer.Either(choices...)
	}
	for name, v := range r.variables {
		if base := r.symbols[name]; base != nil {
			v.Name, v.IsOptional, r.values[name] = "saved-"+name, true, append(r.values[name], importer.Use(base.rule))
		}
		v.Values = importer.Either(r.values[name]...)
	}
	return &r.Grammar, nil
}

func (r *reader) decode(path, source string) error {
	const shape = `a Tracery grammar is a JSON object such as {"origin": ["#greeting#, world"], "greeting": ["hello", "hi"]}`
	decoder, line, counted := json.NewDecoder(strings.NewReader(source)), 1, 0
	at := func(offset int64) importer.Place {
		end := max(min(int(offset), len(source)), counted)
		line, counted = line+strings.Count(source[counted:end], "\n"), end
		return importer.Place{File: path, Line: line}
	}
	if fault, isBad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(source), new(json.RawMessage))); isBad {
		return at(fault.Offset).Errorf("this is not valid JSON: %v", fault)
	} else if first, _ := decoder.Token(); first != json.Delim('{') {
		return at(0).Errorf("%s", shape)
	}
	for decoder.More() {
		key, _ := decoder.Token()
		name, _ := key.(string)
		s := &symbol{rule: &importer.Rule{Name: name, File: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), At: at(decoder.InputOffset())}}
		if earlier := r.symbols[name]; earlier != nil {
			r.Lose(earlier.rule.At, "%s is defined again, and only the last counts", name)
			r.Rules = slices.DeleteFunc(r.Rules, func(rule *importer.Rule) bool { return rule == earlier.rule })
		}
		r.symbols[name], r.Rules = s, append(r.Rules, s.rule)
		value, _ := decoder.Token()
		isList := value == json.Delim('[')
		if isList && !decoder.More() {
			r.add(s, "", s.rule.At)
		}
		for {
			if isList {
				if value, _ = decoder.Token(); value == json.Delim(']') {
					break
				}
			}
			rule, isText := value.(string)
			if !isText {
				return at(decoder.InputOffset()).Errorf("%s has a rule that is not a string; %s", name, shape)
			}
			if r.add(s, rule, at(decoder.InputOffset())); !isList {
				break
			}
		}
	}
	return nil
}

func (r *reader) add(s *symbol, rule string, at importer.Place) {
	items, err := parse(rule, at, false)
	if err != nil {
		r.Lose(at, "a rule of %s is left out: %s", s.rule.Name, strings.SplitN(err.Error(), "\n", 2)[0])
		return
	} else if strings.Contains(rule, "\n") {
		r.Lose(at, "a line break becomes a space")
	}
	s.choices = append(s.choices, items)
	r.visit(items, nil, func(it item) {
		if it.kind == push && r.variables[it.name] == nil {
			r.variables[it.name] = &importer.Variable{Name: it.name}
		}
	})
}

// visit goes through items and all within them. Unless seen is nil, it goes through the symbols that they use too.
func (r *reader) visit(items []item, seen map[string]bool, visit func(item)) {
	for _, it := range items {
		visit(it)
		for _, inner := range append([][]item{it.actions}, it.values...) {
			r.visit(inner, seen, visit)
		}
		if s := r.symbols[it.name]; it.kind == tag && seen != nil && s != nil && !seen[it.name] {
			seen[it.name] = true
			r.visit(slices.Concat(s.choices...), seen, visit)
		}
	}
}

// A scope has the stack of each symbol's saved values.
type scope map[string][]*importer.Node

func (s scope) with(name string, stack []*importer.Node) scope {
	other := maps.Clone(s)
	if other[name] = stack; len(stack) == 0 {
		delete(other, name)
	}
	return other
}

// setsForLater reports whether some items leave a symbol set that others read.
func (r *reader) setsForLater(items, later []item) (sets bool) {
	set := map[string]bool{}
	r.lasting(items, map[string]bool{}, set)
	if len(set) > 0 {
		r.visit(later, map[string]bool{}, func(it item) { sets = sets || it.kind == tag && set[it.name] })
	}
	return sets
}

// lasting finds the symbols that stay set after some items. A tag undoes its own pushes.
func (r *reader) lasting(items []item, seen, set map[string]bool) {
	for _, it := range items {
		switch it.kind {
		case push:
			set[it.name] = true
		case call:
			r.lasting(it.values[0], seen, set)
		case tag:
			r.lasting(slices.DeleteFunc(slices.Clone(it.actions), func(action item) bool { return action.kind == push }), seen, set)
			if s := r.symbols[it.name]; s != nil && !seen[it.name] {
				seen[it.name] = true
				r.lasting(slices.Concat(s.choices...), seen, set)
			}
		}
	}
}

// silenced keeps the actions of some items, and drops their text.
func silenced(items []item) (actions []item) {
	for _, it := range items {
		if it.kind == tag {
			actions = append(actions, item{kind: call, name: it.name, actions: it.actions, values: [][]item{{it}}, at: it.at})
		} else if it.kind != text {
			actions = append(actions, it)
		}
	}
	return actions
}

func (r *reader) sequence(items []item, in scope) *importer.Node {
	const mostCopies = 300
	var parts []*importer.Node
	for i, it := range items {
		rest := items[i+1:]
		switch s := r.symbols[it.name]; {
		case it.kind == text:
			parts = append(parts, importer.Literal(it.name))
		case it.kind == pop:
			in = in.with(it.name, in[it.name][:max(len(in[it.name])-1, 0)])
		case it.kind == push:
			return importer.Concat(append(parts, r.pushed(it, rest, in))...)
		case !r.setsForLater(items[i:i+1], rest):
			if it.kind == tag {
				parts = append(parts, r.tag(it, in))
			}
		case it.kind == call && it.name == "":
			return importer.Concat(append(parts, r.sequence(slices.Concat(silenced(it.values[0]), rest), in))...)
		case it.actions != nil:
			bare := it
			bare.actions = nil
			spliced := append(slices.Clone(it.actions), bare)
			for _, action := range it.actions {
				if action.kind == push {
					spliced = append(spliced, item{kind: pop, name: action.name})
				}
			}
			return importer.Concat(append(parts, r.sequence(append(spliced, rest...), in))...)
		case s == nil || len(it.modifiers) > 0 || r.copies > mostCopies:
			if r.Lose(it.at, "what %s saves is not kept after it", it.name); it.kind == tag {
				parts = append(parts, r.tag(it, in))
			}
		default:
			var choices []*importer.Node
			r.copies += len(s.choices)
			for _, own := range s.choices {
				if it.kind == call {
					own = silenced(own)
				}
				choices = append(choices, r.sequence(slices.Concat(own, rest), in))
			}
			return importer.Concat(append(parts, importer.Either(choices...))...)
		}
	}
	return importer.Concat(parts...)
}

// pushed draws each value once. Each reading of the symbol then chooses among those.
func (r *reader) pushed(action item, rest []item, in scope) *importer.Node {
	var picks, readings []*importer.Node
	for _, items := range action.values {
		from := r.sequence(items, in)
		if from == nil {
			return nil
		}
		if r.values[action.name] = append(r.values[action.name], from); from.Kind != importer.Text {
			v := &importer.Variable{Name: "this-" + action.name, Values: from}
			picks, from = append(picks, &importer.Node{Kind: importer.Pick, Variable: v, Text: action.name, Args: []*importer.Node{from}, At: action.at}), importer.Read(v)
		}
		readings = append(readings, from)
	}
	body := r.sequence(rest, in.with(action.name, append(slices.Clip(in[action.name]), importer.Either(readings...))))
	for _, pick := range slices.Backward(picks) {
		if body != nil {
			pick.Args, body = append(pick.Args, body), pick
		}
	}
	return body
}

func (r *reader) tag(it item, in scope) *importer.Node {
	if actions := it.actions; actions != nil {
		it.actions = nil
		return r.sequence(append(slices.Clone(actions), it), in)
	}
	n, s := importer.Literal(""), r.symbols[it.name]
	if s != nil {
		n = importer.Use(s.rule)
		for _, name := range slices.Sorted(maps.Keys(in)) {
			n.Bound, n.Args = append(n.Bound, r.variables[name]), append(n.Args, in[name][len(in[name])-1])
		}
	}
	switch stack, v := in[it.name], r.variables[it.name]; {
	case len(stack) > 0:
		n = stack[len(stack)-1]
	case v != nil && s != nil:
		n = &importer.Node{Kind: importer.Input, Variable: v, Args: []*importer.Node{n}}
	case v != nil:
		n = importer.Read(v)
	case s == nil && it.name != "":
		r.Lose(it.at, "%s is not defined, so a rule that uses it is left out", it.name)
		return nil
	}
	for _, name := range it.modifiers {
		if m := modifierOf(name); m == nil {
			r.Lose(it.at, "the modifier .%s is unknown, and is left out", name)
		} else {
			n = &importer.Node{Kind: importer.Modified, Modifier: m, Args: []*importer.Node{n}, At: it.at}
		}
	}
	return n
}
