package config

import (
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
)

// locate finds where a valid document spells a key, or as much of the key as it does spell.
func locate(document []byte, target key) (line, column int) {
	l := locator{target: target}
	l.parser.Reset(document)
	var header key
	repeats := map[string]int{}
	for l.parser.NextExpression() {
		switch node := l.parser.Expression(); node.Kind {
		case unstable.KeyValue:
			l.visit(header, node)
		case unstable.Table:
			header, _ = l.visitKey(nil, node)
		case unstable.ArrayTable:
			name, place := l.visitKey(nil, node)
			id := fmt.Sprintf("%q", []any(name))
			header = name.then(repeats[id])
			repeats[id]++
			l.consider(header, place)
		}
	}
	start := l.parser.Shape(l.place).Start
	return start.Line, start.Column
}

type locator struct {
	parser unstable.Parser
	target key
	// place spells the first depth steps of the target.
	place unstable.Range
	depth int
}

func (l *locator) consider(at key, place unstable.Range) {
	if len(at) > l.depth && len(at) <= len(l.target) && place.Length > 0 && slices.Equal(at, l.target[:len(at)]) {
		l.place, l.depth = place, len(at)
	}
}

func (l *locator) visitKey(at key, node *unstable.Node) (full key, last unstable.Range) {
	for parts := node.Key(); parts.Next(); {
		at, last = at.then(string(parts.Node().Data)), parts.Node().Raw
		l.consider(at, last)
	}
	return at, last
}

func (l *locator) visit(at key, node *unstable.Node) {
	switch node.Kind {
	case unstable.KeyValue:
		at, _ = l.visitKey(at, node)
		l.visit(at, node.Value())
	case unstable.InlineTable:
		for entries := node.Children(); entries.Next(); {
			l.visit(at, entries.Node())
		}
	case unstable.Array:
		for i, elements := 0, node.Children(); elements.Next(); i++ {
			l.consider(at.then(i), elements.Node().Raw)
			l.visit(at.then(i), elements.Node())
		}
	}
}
