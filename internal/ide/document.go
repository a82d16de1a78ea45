package ide

import (
	"unicode/utf8"

	"github.com/widl-lang/widl/parser"
)

// A Document is one version of an editor's buffer. It is immutable once a session has it.
type Document struct {
	// Path is the workspace's name for the document, and Address the editor's.
	Path, Address string
	Version       int32
	Text          string

	// opening tells apart two openings of a path, whose versions may well be the same.
	opening uint64
	pins    []pin
}

// Edited gives the document after an edit.
func (d *Document) Edited(edit parser.Edit) *Document {
	next := *d
	next.Text = d.Text[:edit.Span.Start] + edit.Text + d.Text[edit.Span.End:]
	next.pins = nil
	if len(d.pins) > 0 {
		edit = Narrowed(d.Text, edit)
	}
	for _, p := range d.pins {
		if moved, survives := p.after(d.Text, edit); survives {
			next.pins = append(next.pins, moved)
		}
	}
	return &next
}

// Narrowed leaves out the ends that an edit does not change, since editors often replace a whole line
// or file to change a little of it.
func Narrowed(text string, edit parser.Edit) parser.Edit {
	old, replacement := text[edit.Span.Start:edit.Span.End], edit.Text
	head := 0
	for head < min(len(old), len(replacement)) && old[head] == replacement[head] {
		head++
	}
	for head > 0 && head < len(old) && !utf8.RuneStart(old[head]) {
		head--
	}
	tail := 0
	for head+tail < min(len(old), len(replacement)) && old[len(old)-1-tail] == replacement[len(replacement)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(old[len(old)-tail]) {
		tail--
	}
	return parser.Edit{
		Span: parser.Span{Start: edit.Span.Start + head, End: edit.Span.End - tail},
		Text: replacement[head : len(replacement)-tail],
	}
}
