package weightfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A document is a valid widl.toml with the changes to be made to it. Its keys have dots between their parts,
// and count the places in lists from 0, as in "models.1.weight".
type document struct {
	text string
	// values locates each key's value. For a list or an inline table, it is the place just inside the bracket.
	values map[string]span
	// openings say where and how each table takes another key.
	openings map[string]opening
	// modelLines holds the lines of all that names or weights a model.
	modelLines []span
	// hasModelTables says that the models have [[models]] headers, so that another can follow.
	hasModelTables bool

	edits []edit
	// tables go at the end, and after them a [weights] table if there are any weights here.
	tables, weights []string
}

type span struct{ start, end int }

type edit struct {
	span
	text string
}

// An opening is a place for a key and its value, with what must stand before them.
type opening struct {
	at     int
	before string
}

func readDocument(text string) *document {
	d := &document{text: text, values: map[string]span{}, openings: map[string]opening{}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	header, models := "", 0
	for parser.NextExpression() {
		node := parser.Expression()
		name, end := nameOf(node)
		if name == "models" || node.Kind == unstable.KeyValue && strings.HasPrefix(header, "models.") {
			last := max(end, int(node.Raw.Offset+node.Raw.Length))
			_, rest, _ := strings.Cut(text[last:], "\n")
			d.modelLines = append(d.modelLines, span{strings.LastIndexByte(text[:end], '\n') + 1, len(text) - len(rest)})
		}
		if node.Kind == unstable.KeyValue {
			d.readEntry(header, node)
			table, dotted := header, ""
			if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
				table, dotted = join(header, name[:dot]), name[:dot+1]
			}
			d.openings[table] = opening{at: d.endOfLine(int(node.Raw.Offset + node.Raw.Length)), before: "\n" + dotted}
			continue
		}
		if header = name; node.Kind == unstable.ArrayTable {
			d.values[name], d.hasModelTables = span{}, true
			header, models = fmt.Sprint(name, ".", models), models+1
		}
		d.openings[header] = opening{at: d.endOfLine(end), before: "\n"}
	}
	return d
}

// nameOf gives the key of a header or an entry, and where it ends.
func nameOf(node *unstable.Node) (name string, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		name, end = join(name, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return name, end
}

func join(table, name string) string { return strings.TrimPrefix(table+"."+name, ".") }

func (d *document) endOfLine(from int) int {
	if length := strings.IndexAny(d.text[from:], "\r\n"); length >= 0 {
		return from + length
	}
	return len(d.text)
}

func (d *document) readEntry(table string, entry *unstable.Node) {
	name, end := nameOf(entry)
	key, value := join(table, name), entry.Value()
	if value.Kind != unstable.Array {
		d.readValue(key, value)
		return
	}
	inside := end + strings.IndexByte(d.text[end:], '[') + 1
	d.values[key] = span{inside, inside}
	for i, elements := 0, value.Children(); elements.Next(); i++ {
		d.readValue(fmt.Sprint(key, ".", i), elements.Node())
	}
}

func (d *document) readValue(key string, value *unstable.Node) {
	start := int(value.Raw.Offset)
	if value.Kind != unstable.InlineTable {
		d.values[key] = span{start, start + int(value.Raw.Length)}
		return
	}
	d.values[key], d.openings[key] = span{start + 1, start + 1}, opening{at: start + 1}
	for entries := value.Children(); entries.Next(); {
		entry := entries.Node()
		d.readEntry(key, entry)
		d.openings[key] = opening{at: int(entry.Raw.Offset + entry.Raw.Length), before: ", "}
	}
}

func (d *document) has(key string) bool {
	_, found := d.values[key]
	return found
}

func (d *document) insert(at int, text string) { d.edits = append(d.edits, edit{span{at, at}, text}) }

// add puts an entry at the end of a table. Only that of the weights can be missing.
func (d *document) add(table, entry string) {
	o, found := d.openings[table]
	if !found {
		d.weights = append(d.weights, entry)
		return
	}
	d.insert(o.at, o.before+entry)
	if o.before == "" {
		d.openings[table] = opening{at: o.at, before: ", "}
	}
}

func (d *document) edited() string {
	newline := "\n"
	if strings.Contains(d.text, "\r\n") {
		newline = "\r\n"
	}
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	text, at := "", 0
	for _, e := range d.edits {
		text, at = text+d.text[at:e.start]+strings.ReplaceAll(e.text, "\n", newline), e.end
	}
	text += d.text[at:]

	tables := d.tables
	if len(d.weights) > 0 {
		tables = append(tables, "[weights]\n"+strings.Join(d.weights, "\n")+"\n")
	}
	for _, table := range tables {
		for text != "" && !strings.HasSuffix(text, newline+newline) {
			text += newline
		}
		text += strings.ReplaceAll(table, "\n", newline)
	}
	return text
}
