package coherence

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A role is the part that an entity plays in a sentence.
type role uint8

const (
	absent role = iota
	subject
	object
	other
	// outside is the role of every entity before and after the document.
	outside
	roleCount
)

// RoleLetters spell the roles in a grid.
const RoleLetters = "-SOX"

type mention struct {
	entity string
	role   role
}

// gridMark parts an atom's sentence from its row of the grid, as in the thesis's Figure 6.1.
const gridMark = " ##"

// Atom joins a sentence and its row of a grid, which gives each entity one of the [RoleLetters].
func Atom(text string, row map[string]byte) string {
	var fields []string
	for entity, letter := range row {
		if letter != RoleLetters[absent] {
			fields = append(fields, " "+strings.Join(strings.Fields(entity), "_")+"/"+string(letter))
		}
	}
	slices.Sort(fields)
	return text + gridMark + strings.Join(fields, "")
}

// Sentence gives an atom's text without its row of a grid.
func (*Model) Sentence(atom string) string {
	text, _ := splitAtom(atom)
	return text
}

// splitAtom gives a nil row unless the atom ends in a well-formed one.
func splitAtom(atom string) (text string, row []mention) {
	at := strings.LastIndex(atom+" ", gridMark+" ")
	if at < 0 {
		return atom, nil
	}
	row = []mention{}
	for field := range strings.FieldsSeq(atom[at+len(gridMark):]) {
		slash := strings.LastIndexByte(field, '/')
		letter := strings.Index(RoleLetters, strings.ToUpper(field[len(field)-1:]))
		if slash < 0 || slash != len(field)-2 || letter <= int(absent) {
			return atom, nil
		}
		row = append(row, mention{field[:slash], role(letter)})
	}
	return atom[:at], ordered(row)
}

// ordered sorts mentions by entity, and keeps the highest role of each.
func ordered(row []mention) []mention {
	slices.SortFunc(row, func(a, b mention) int {
		return cmp.Or(strings.Compare(a.entity, b.entity), cmp.Compare(a.role, b.role))
	})
	return slices.CompactFunc(row, func(a, b mention) bool { return a.entity == b.entity })
}

// mentionsIn stands in for a parser. It takes for an entity each word that is not short or very common, by
// its first letters so that a plural mostly matches, and gives it no role.
func (v *vocabulary) mentionsIn(typed []string) (row []mention) {
	const leastLetters, stemLength, mostShare = 4, 6, 0.003
	for _, t := range typed {
		letters := []rune(strings.ToLower(t))
		if first, _ := utf8.DecodeRuneInString(t); len(letters) < leastLetters || !unicode.IsLetter(first) {
			continue
		}
		if id, known := v.ids[spelling(t)]; !known || v.Shares[id] < mostShare {
			row = append(row, mention{string(letters[:min(len(letters), stemLength)]), other})
		}
	}
	return ordered(row)
}

// A grid holds the entities of some sentences.
type grid struct {
	rows [][]mention
	// counts says how many of the sentences have each entity.
	counts map[string]int
}

func hasRoles(sentences []sentence) bool {
	return all(sentences, func(s sentence) bool { return s.given != nil })
}

func newGrid(sentences []sentence, given bool) grid {
	g := grid{counts: map[string]int{}}
	for _, s := range sentences {
		row := s.found
		if given {
			row = s.given
		}
		g.rows = append(g.rows, row)
		for _, m := range row {
			g.counts[m.entity]++
		}
	}
	return g
}

func (g grid) forgetRoles() {
	for _, row := range g.rows {
		for i := range row {
			row[i].role = other
		}
	}
}

// saliences are those of an entity that one, two, three or more sentences have.
const saliences = 4

// transitionKinds counts the features of the entity model: a salience and two roles.
const transitionKinds = saliences * int(roleCount*roleCount)

// eachTransition visits the kind of each entity's transition between two rows, unless neither has it. A row
// of [edge] is an end of the document.
func (g grid) eachTransition(from, to int, visit func(kind int)) {
	before, missingBefore := g.row(from)
	after, missingAfter := g.row(to)
	for len(before)+len(after) > 0 {
		var entity string
		was, is := missingBefore, missingAfter
		takeBefore := len(after) == 0 || len(before) > 0 && before[0].entity <= after[0].entity
		if takeBefore {
			entity, was, before = before[0].entity, before[0].role, before[1:]
		}
		if len(after) > 0 && (!takeBefore || after[0].entity == entity) {
			entity, is, after = after[0].entity, after[0].role, after[1:]
		}
		salience := min(g.counts[entity], saliences) - 1
		visit((salience*int(roleCount)+int(was))*int(roleCount) + int(is))
	}
}

func (g grid) row(at int) (row []mention, missing role) {
	if at == edge {
		return nil, outside
	}
	return g.rows[at], absent
}

// Kind names this sort of model in the editor.
func (*Model) Kind() string { return "coherence" }
