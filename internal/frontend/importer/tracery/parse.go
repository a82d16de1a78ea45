package tracery

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/text/prose"
)

type itemKind uint8

const (
	text itemKind = iota
	tag           // #[action]symbol.modifier#
	push          // [symbol:value,value]
	pop           // [symbol:POP]
	call          // [#symbol#], which runs its actions and drops its text
)

// An item is a part of a rule.
type item struct {
	kind itemKind
	// name is the text, or the symbol.
	name      string
	modifiers []string
	// actions are those of a tag, and values those of a push. A call has one value.
	actions []item
	values  [][]item
	at      importer.Place
}

// parse reads a rule. Within a tag, nothing is split into words.
func parse(rule string, at importer.Place, isTag bool) (items []item, err error) {
	const deepest = 100
	depth, inTag, start := 0, false, 0
	add := func(end int, read func(string, importer.Place) (item, error)) {
		it, fault := read(rule[start:end], at)
		if err, start, it.at = errors.Join(err, fault), end+1, at; it.kind != text || it.name != "" {
			items = append(items, it)
		}
	}
	for i := 0; i < len(rule) && depth >= 0 && depth < deepest; i++ {
		switch c := rule[i]; {
		case c == '\\':
			i++
		case c == '[':
			if depth++; depth == 1 && !inTag {
				add(i, parseText)
			}
		case c == ']':
			if depth--; depth == 0 && !inTag {
				add(i, parseAction)
			}
		case c == '#' && depth == 0 && inTag:
			add(i, parseTag)
			inTag = false
		case c == '#' && depth == 0:
			add(i, parseText)
			inTag = true
		}
	}
	if depth != 0 || inTag {
		return nil, errors.New(`a "#" or a bracket has no partner; write \\ before one that is text`)
	}
	if add(len(rule), parseText); !isTag {
		items = withMarksApart(items)
	}
	return items, err
}

var (
	escape = regexp.MustCompile(`(?s)\\(.?)`)
	markup = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)
	spaces = regexp.MustCompile(`[\s\p{Z}]+`)
)

func parseText(source string, _ importer.Place) (item, error) {
	return item{name: escape.ReplaceAllString(source, "$1")}, nil
}

func parseTag(source string, at importer.Place) (item, error) {
	parts, err := parse(source, at, true)
	t := item{kind: tag}
	for _, part := range parts {
		if part.kind != text {
			t.actions = append(t.actions, part)
		} else if names := strings.Split(part.name, "."); t.name == "" {
			t.name, t.modifiers = names[0], names[1:]
		} else {
			return t, errors.New("a tag has two symbols")
		}
	}
	return t, err
}

func parseAction(source string, at importer.Place) (item, error) {
	name, values, isPush := strings.Cut(source, ":")
	if !isPush || strings.ContainsAny(name, "#[") {
		inner, err := parse(source, at, false)
		return item{kind: call, values: [][]item{inner}}, err
	} else if values == "POP" {
		return item{kind: pop, name: name}, nil
	}
	action := item{kind: push, name: name}
	for value := range strings.SplitSeq(values, ",") {
		inner, err := parse(value, at, false)
		if action.values = append(action.values, inner); err != nil {
			return action, err
		}
	}
	return action, nil
}

// standIn is a letter, so a tag counts as a part of the word that it touches.
const standIn = "ǂ"

var standInPattern = regexp.MustCompile(standIn + `\d+` + standIn)

// emphasis finds the marks of Markdown, which must go on touching their words.
var emphasis = regexp.MustCompile("[*~`]+")

// withMarksApart puts spaces around punctuation, as an expression has it, and around tags of HTML. Prose takes out the former again.
func withMarksApart(items []item) (apart []item) {
	var whole strings.Builder
	var actions [][]item
	var tags, pending []item
	keep := func(it item) {
		whole.WriteString(standIn + strconv.Itoa(len(tags)) + standIn)
		tags, actions, pending = append(tags, it), append(actions, pending), nil
	}
	for _, it := range items {
		switch it.kind {
		case text:
			rest := strings.ReplaceAll(it.name, standIn, "")
			for at := emphasis.FindStringIndex(rest); at != nil; at = emphasis.FindStringIndex(rest) {
				whole.WriteString(rest[:at[0]])
				keep(item{name: rest[at[0]:at[1]]})
				rest = rest[at[1]:]
			}
			whole.WriteString(rest)
		case tag:
			keep(it)
		default:
			// An action has no text, so it can wait for the next tag.
			pending = append(pending, it)
		}
	}
	source := spaces.ReplaceAllString(markup.ReplaceAllString(whole.String(), " $0 "), " ")
	words := prose.Words(source)
	isMark := func(word string) bool { return strings.Trim(word, `.,;:!?"()“”…`) == "" }
	spaced := strings.Join(words, " ")
	if strings.HasPrefix(source, " ") || len(words) > 0 && isMark(words[0]) {
		spaced = " " + spaced
	}
	if strings.HasSuffix(source, " ") || len(words) > 0 && isMark(words[len(words)-1]) {
		spaced += " "
	}
	for i, between := range standInPattern.Split(spaced, -1) {
		if between != "" {
			apart = append(apart, item{name: between})
		}
		if i < len(tags) {
			apart = append(append(apart, actions[i]...), tags[i])
		}
	}
	return append(apart, pending...)
}
