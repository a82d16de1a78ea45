package lsp

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/navigate"
	"github.com/widl-lang/widl/internal/ide/refactor"
	"github.com/widl-lang/widl/internal/ide/reweight"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

const titleMakeBest = "Make this the best"

// expectationFixes are for an `expect` line that fails.
func (r *request) expectationFixes(ctx context.Context, s *source, selection parser.Span) (actions []protocol.CodeAction) {
	e, found := locate.ExpectationAt(s.File, selection)
	if !found || s.document == nil {
		return nil
	}
	r.snapshot.StartDeciding(s.File)
	ctx, cancel := context.WithTimeout(ctx, decisionWait)
	defer cancel()
	decision, known := r.snapshot.Decided(ctx, e)
	if decision.Respelled != "" && known {
		edit := parser.Edit{Span: e.Declaration.Locate(e.Sentence.Span), Text: template.Quote(decision.Respelled)}
		actions = append(actions, r.editingAction(s, "Spell it as the expression does", protocol.CodeActionKindQuickFix, []parser.Edit{edit}))
	}
	if e.Ranks() && (decision.Loses || !known) && r.canApplyEdits() {
		action := commandAction(titleMakeBest, commandMakeBest, s.location(selection))
		action.Kind = new(protocol.CodeActionKindQuickFix)
		actions = append(actions, action)
	}
	return actions
}

// makeBest takes the text of the `expect` line at the selection, unless one is given.
func (r *request) makeBest(ctx context.Context, s *source, selection parser.Span, given json.RawMessage, inputs typedInputs) (_ any, err error) {
	subject, found := locate.SubjectAt(s.File, selection)
	if given != nil && json.Unmarshal(given, &subject.Sentence) != nil {
		return nil, invalidParams("text must be a string")
	}
	switch line, _ := locate.ExpectationAt(s.File, selection); {
	case !found || subject.Guessed || subject.Sentence == nil:
		return nil, requestFailed("this needs an `expect` line, or an expression and a text")
	case subject.Definition.Expr == nil:
		return nil, inquiryFailed(locate.WhyBroken(subject.File, subject.Definition))
	case subject.Expr == nil:
		return nil, requestFailed("the arguments of this line have an error")
	case locate.PassesExpression(line):
		return nil, requestFailed("this line passes an expression as an argument. Give that use a name, and test the name")
	}
	if subject.Target, err = inputs.applyTo(subject.Target); err != nil {
		return nil, err
	}
	release(ctx)
	done := make(chan struct{})
	defer close(done)
	go r.showProgress("Looking for weights", done)
	inquiry, err := r.snapshot.Inquire(ctx, s.Path, subject.Target)
	if err != nil {
		return nil, searchFailed(ctx, err)
	}
	asked := reweight.Request{Files: r.snapshot.Scratch(), File: subject.File, Target: subject.Target, Text: *subject.Sentence, Options: inquiry.Options}
	if text, found := inquiry.TextBehind(ctx, strings.TrimSpace(asked.Text)); found {
		asked.Text = text
	}
	change, err := reweight.MakeBest(ctx, asked)
	if err != nil {
		return nil, searchFailed(ctx, err)
	}
	message := "This sentence is already the best."
	if len(change.Files) > 0 {
		files := make([]navigate.Renaming, len(change.Files))
		texts, names := map[string]string{}, []string{}
		for i, file := range change.Files {
			files[i] = navigate.Renaming{Path: r.snapshot.Buffer(file.Path), Text: file.Syntax.Text, Edits: refactor.Difference(file.Syntax.Text, file.Text)}
			texts[files[i].Path], names = file.Text, append(names, filepath.Base(file.Path))
		}
		message = r.falloutOf(ctx, texts) + "In " + strings.Join(names, " and ") + ", raised " + change.Summary + "."
		if err := r.applyEdits(ctx, titleMakeBest, files); err != nil {
			return nil, err
		}
		if _, edited := texts[s.Path]; !edited && given == nil && r.client.opensOnRequest {
			// Undo works in the file that changed.
			changed := r.uncheckedSource(files[0].Path, files[0].Text)
			r.showDocument(changed.uri, changed.position(files[0].Edits[0].Span.Start))
		}
	}
	if !change.Proved {
		message += " The search found no better sentence, but did not prove that there is none."
	}
	r.showMessage(protocol.MessageTypeInfo, inert(message))
	return nil, nil
}

func (r *request) falloutOf(ctx context.Context, texts map[string]string) string {
	const patience, mostPlaces = 5 * time.Second, 5
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	places := reweight.Fallout(ctx, r.snapshot, texts)
	if len(places) > mostPlaces {
		places = append(places[:mostPlaces], "more")
	}
	if len(places) == 0 {
		return ""
	}
	return "Other expectations now fail: " + strings.Join(places, ", ") + ". "
}
