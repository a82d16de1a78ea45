// Package widl says the sentences of a library of .widl files: the very strings that `widl say` prints and that its
// `expect … says` lines test. Start with [Load] and [Library.Say].
//
// Packages parser, analysis and realize give the steps one by one, for tools.
package widl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/spelling"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// A Library holds checked files with their settings and models. It is safe for concurrent use.
type Library struct {
	// messages holds each public name under all its spellings. A spelling that several files share has several.
	messages map[string][]message
	// context, if set, replaces that of widl.toml.
	context *string
}

type message struct {
	*say.Message
	fullName string
}

// An Error is a fault at a place in a library's files. Lines and columns count from 1.
type Error struct {
	File         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Load reads the .widl files of a file system, in any folder, with their widl.toml and the models that it names. It
// leaves out the files that `widl lint` would. Its error joins one for each fault, which is an [*Error] if it has a place.
func Load(files fs.FS) (*Library, error) {
	if files == nil {
		return nil, errors.New("there is no file system to load from")
	}
	space := workspace.New(files, nil)
	l := loader{Library: &Library{messages: map[string][]message{}}, view: space.Snapshot().Frozen()}
	found := false
	for path, err := range space.Discover(workspace.Root, l.view.Excludes(workspace.Root).Has) {
		if found = true; err == nil {
			err = l.add(path)
		}
		l.fail(err)
	}
	switch {
	case !found:
		return nil, errors.New("the file system holds no .widl file")
	case l.faults != nil:
		return nil, errors.Join(l.faults...)
	}
	return l.Library, nil
}

type loader struct {
	*Library
	view   *workspace.Snapshot
	faults []error
}

func nameInFiles(path string) string {
	name, _ := workspace.Within(workspace.Root, path)
	return name
}

// fail passes over nil, and over a fault of settings that an earlier file has met.
func (l *loader) fail(err error) {
	if fault, isPlaced := errors.AsType[*config.Error](err); isPlaced {
		err = &Error{nameInFiles(fault.Path), fault.Line, fault.Column, fault.Message}
		if slices.ContainsFunc(l.faults, func(earlier error) bool { return earlier.Error() == err.Error() }) {
			return
		}
	}
	if err != nil {
		l.faults = append(l.faults, err)
	}
}

func (l *loader) add(path string) error {
	file, err := l.view.Check(path)
	if err != nil {
		return err
	}
	settings, err := l.view.Config(path)
	for _, d := range lint.Errors(file, settings) {
		line, column := file.Syntax.Position(d.Span.Start)
		l.fail(&Error{nameInFiles(path), line, column, d.Message})
	}
	if err != nil {
		return err
	}
	options, _, err := l.view.Workspace().Options(context.Background(), settings)
	stem := norm.NFC.String(strings.TrimSuffix(nameInFiles(path), filepath.Ext(path)))
	for _, d := range file.Definitions {
		if d.Expr == nil || d.Name == nil || strings.HasPrefix(d.Name.Text, "_") {
			continue
		}
		m := message{say.NewMessage(d, options, settings.Language), stem + "." + d.Name.Text}
		for name, more := m.fullName, true; more; _, name, more = strings.Cut(name, "/") {
			l.messages[name] = append(l.messages[name], m)
		}
	}
	return err
}

// WithContext gives the same library with another text for a neural model to read first, such as the customer's question. It is
// cheap enough for every call. The context only ranks the sentences, and nothing in it can appear in one.
func (l *Library) WithContext(text string) *Library {
	if l == nil {
		return nil
	}
	return &Library{l.messages, &text}
}

func (l *Library) find(name string) (*say.Message, error) {
	var messages map[string][]message
	if l != nil {
		messages = l.messages
	}
	found := messages[norm.NFC.String(name)]
	if i := slices.IndexFunc(found, func(m message) bool { return len(found) == 1 || m.fullName == name }); i >= 0 {
		return found[i].Message, nil
	} else if found != nil {
		return nil, fmt.Errorf("several files have this name; add its folder, as in %q or %q", found[0].fullName, found[1].fullName)
	}
	names := slices.Sorted(maps.Keys(messages))
	guess := new(spelling.Speller).Nearest(name, slices.Values(names))
	if i := slices.IndexFunc(names, func(known string) bool { return strings.HasSuffix(known, "."+name) }); i >= 0 {
		guess = names[i]
	}
	if guess != "" {
		return nil, fmt.Errorf("the library has no such name; did you mean %q?", guess)
	}
	return nil, errors.New(`the library has no such name; "billing.reminder" would be reminder in billing.widl, and names that start with _ are private`)
}

// Say gives the prose of the best sentence of a template or an expression. The name "billing.reminder" is reminder in
// billing.widl. Where several files have that name, put folders before it, as in "de/billing.reminder".
//
// The values are a struct, a map with string keys, or nil. A struct's field gives the input that its `widl` or `json`
// tag names, or else the one with the same letters, whatever their case. Other fields are ignored, unless one is a near
// miss of an input that has no value. A nil pointer and a blank string are absent. Where a text is wanted, a
// [fmt.Stringer] gives its own. No value is ever read as WIDL, and no example stands in for one.
//
// The same values always give the same string, since the timeout of widl.toml is counted in work and not by the clock.
// If it runs out, Say gives the best sentence so far; [Library.Top] tells whether it did.
func (l *Library) Say(ctx context.Context, name string, values any) (string, error) {
	result, err := l.Top(ctx, name, values, 1)
	if err != nil {
		return "", err
	}
	return result.Sentences[0].Prose, nil
}

// A Result lists sentences, best first.
type Result struct {
	Sentences []Sentence
	// Optimal says that the list is proved to be the best.
	Optimal bool
	// Confidence is above 0 if the search settled on the list with no proof, as it may with a syntax model. See [realize.Result].
	Confidence float64
}

// A Sentence is one way to say something.
type Sentence struct {
	// Prose is the string to ship, and Text is the words that the models read.
	Prose, Text string
	// Score is a weighted log10 probability. Higher is better.
	Score float64
	Spans []Span
}

// A Span says that Prose[Start:End] is the value of an input, such as "name", "customer.city" or "items[2]".
type Span struct {
	Name       string
	Start, End int
}

// Top is [Library.Say] for the k best distinct texts. It gives at least one.
func (l *Library) Top(ctx context.Context, name string, values any, k int) (result Result, err error) {
	var sentences []say.Sentence
	var proof say.Proof
	err = l.use(ctx, name, values, func(m *say.Message, data map[string]any) (err error) {
		if k < 1 {
			return fmt.Errorf("k must be from 1 to %d", realize.MaxK)
		}
		sentences, proof, err = m.Say(ctx, data, k)
		return err
	})
	for _, s := range sentences {
		spans := make([]Span, len(s.Spans))
		for i, span := range s.Spans {
			spans[i] = Span(span)
		}
		result.Sentences = append(result.Sentences, Sentence{s.Prose, s.Text, s.Score, spans})
	}
	result.Optimal, result.Confidence = proof.Optimal, proof.Confidence
	return result, err
}

// Vary is [Library.Say] for a wording that is drawn at random, by the library's weights and models, so that fluent ones come most often.
// The same seed and values give the same string, which is that of `widl say --vary --seed`.
func (l *Library) Vary(ctx context.Context, name string, values any, seed uint64) (string, error) {
	var drawn say.Sentence
	err := l.use(ctx, name, values, func(m *say.Message, data map[string]any) (err error) {
		drawn, err = m.Vary(ctx, data, seed, 1)
		return err
	})
	return drawn.Prose, err
}

// use finds a message and the data for it, and names it in any error.
func (l *Library) use(ctx context.Context, name string, values any, work func(*say.Message, map[string]any) error) (err error) {
	defer func() {
		// A value's own String method may panic, and no message is worth ending a program for.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	m, err := l.find(name)
	if err != nil {
		return err
	}
	data, err := m.Inputs.Extract(values)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if l.context != nil {
		m = m.WithContext(*l.context)
	}
	return work(m, data)
}
