package lsp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// inquiryParams name an expression. docs/reference/protocol.md describes the requests that take them.
type inquiryParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
	Inputs       typedInputs                     `json:"inputs,omitzero"`
}

// An inquirySubject says which expression an answer is about.
type inquirySubject struct {
	Name             *string        `json:"name"`
	DeclarationRange protocol.Range `json:"declarationRange"`
	Range            protocol.Range `json:"range"`
	Fragment         bool           `json:"fragment"`
	Version          *int32         `json:"version"`
}

// An inquired is a sound expression in its file.
type inquired struct {
	source *source
	locate.Target
}

// inquiredAt gives nil where there is no expression, and an error for a broken one.
func (r *request) inquiredAt(params inquiryParams) (*inquired, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	target, found := locate.Selected(s.File, s.spanOf(params.Range))
	if !found {
		return nil, nil
	}
	if target.Expr == nil {
		return nil, inquiryFailed(locate.WhyBroken(s.File, target.Definition))
	}
	if target, err = params.Inputs.applyTo(target); err != nil {
		return nil, err
	}
	return &inquired{s, target}, nil
}

func (q *inquired) subject() inquirySubject {
	s := q.source
	subject := inquirySubject{DeclarationRange: s.rangeOf(q.Definition.Range()), Range: s.rangeOf(q.Span), Fragment: q.Fragment}
	if q.Definition.Name != nil {
		subject.Name = &q.Definition.Name.Text
	}
	if s.document != nil {
		subject.Version = new(s.document.Version)
	}
	return subject
}

// siteLocator gives a function that locates sites, and indexes each file's lines only once.
func (r *request) siteLocator(first *source) func(locate.Site) protocol.Location {
	sources := map[*analysis.File]*source{first.File: first}
	return func(site locate.Site) protocol.Location {
		if sources[site.File] == nil {
			sources[site.File] = r.sourceOf(site.File)
		}
		return sources[site.File].location(site.InFile())
	}
}

func inquiryFailed(err error) error { return requestFailed("%s", describeProblem(err)) }

type subjectResult struct {
	Location protocol.Location `json:"location"`
	Name     *string           `json:"name"`
	Sentence *string           `json:"sentence"`
	Guessed  bool              `json:"guessed"`
	Inputs   []inputField      `json:"inputs"`
}

func (r *request) subjectAt(_ context.Context, params *inquiryParams) (*subjectResult, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	subject, found := locate.SubjectAt(s.File, s.spanOf(params.Range))
	if !found {
		return nil, nil
	}
	if !subject.Fragment {
		subject.Span.End = subject.Span.Start
	}
	result := &subjectResult{Location: r.sourceOf(subject.File).location(subject.Span), Sentence: subject.Sentence, Guessed: subject.Guessed, Inputs: inputFields(subject.Target)}
	if name := subject.Definition.Name; name != nil {
		result.Name = &name.Text
	}
	return result, nil
}

type samplesParams struct {
	inquiryParams
	Count   *int   `json:"count"`
	Seed    uint64 `json:"seed"`
	Uniform bool   `json:"uniform"`
}

type samplesResult struct {
	inquirySubject
	Samples []string `json:"samples"`
	// Prose is left out unless the expression comes from a template.
	Prose []string `json:"prose,omitzero"`
}

func (r *request) drawSamples(ctx context.Context, params *samplesParams) (*samplesResult, error) {
	const usualCount, mostCount, mostBytes = 10, 1000, 8 << 20
	count, err := boundedCount("count", params.Count, usualCount, mostCount)
	if err != nil {
		return nil, err
	}
	q, err := r.inquiredAt(params.inquiryParams)
	if q == nil {
		return nil, err
	}
	result, bytes := &samplesResult{inquirySubject: q.subject(), Samples: []string{}}, 0
	tag := r.snapshot.Language(q.source.Path)
	for text, err := range q.Expr.Samples(ctx, analysis.SampleOptions{Seed: params.Seed, Uniform: params.Uniform}) {
		if bytes += len(text); err != nil {
			return nil, err
		} else if bytes > mostBytes {
			return nil, requestFailed("the samples would take more than %d MB; ask for fewer", mostBytes>>20)
		}
		if q.Expr.Origin().Expanded {
			prose, _, err := say.Prose(ctx, q.Expr, text, tag, realize.Options{Scoring: realize.Scoring{Fragment: q.Fragment}, Timeout: fullTracing})
			if err != nil {
				return nil, inquiryFailed(err)
			}
			result.Prose = append(result.Prose, prose)
		}
		if result.Samples = append(result.Samples, text); len(result.Samples) == count {
			break
		}
	}
	return result, nil
}

func boundedCount(name string, given *int, usual, most int) (int, error) {
	if given == nil {
		return usual, nil
	}
	if *given < 1 || *given > most {
		return 0, invalidParams("%s must be from 1 to %d", name, most)
	}
	return *given, nil
}

type explainParams struct {
	inquiryParams
	Text *string `json:"text"`
}

type explainResult struct {
	inquirySubject
	explain.Explanation
	Details string `json:"details"`
	// Prose and BestProse are those of the two texts that are compared, if the expression comes from a template.
	Prose     *string `json:"prose,omitzero"`
	BestProse *string `json:"bestProse,omitzero"`
}

func (r *request) explainText(ctx context.Context, params *explainParams) (*explainResult, error) {
	if params.Text == nil {
		return nil, invalidParams("text is missing")
	}
	q, err := r.inquiredAt(params.inquiryParams)
	if q == nil {
		return nil, err
	}
	inquiry, err := r.snapshot.Inquire(ctx, q.source.Path, q.Target)
	if err != nil {
		return nil, inquiryFailed(err)
	}
	question := explain.Question{Expr: q.Expr, Text: *params.Text, Options: inquiry.Options, ModelNames: inquiry.ModelNames}
	if text, found := inquiry.TextBehind(ctx, strings.TrimSpace(question.Text)); found {
		question.Text = text
	}
	explanation, _, err := question.Answer(ctx)
	if err != nil {
		return nil, inquiryFailed(err)
	}
	result := &explainResult{inquirySubject: q.subject(), Explanation: *explanation, Details: strings.TrimPrefix(explanation.Details(), "\n")}
	if read := cmp.Or(explanation.Reading, explanation); read.Comparison != nil && q.Expr.Origin().Expanded {
		own, ownErr := inquiry.Prose(ctx, read.Text)
		best, bestErr := inquiry.Prose(ctx, read.Comparison.BestText)
		if ownErr == nil && bestErr == nil {
			result.Prose, result.BestProse = &own, &best
		}
	}
	return result, nil
}

type statusParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
}

type statusResult struct {
	State   string        `json:"state"`
	Message *string       `json:"message"`
	Config  *uri.URI      `json:"config"`
	Models  []statusModel `json:"models"`
}

type statusModel struct {
	Name   string   `json:"name"`
	URI    *uri.URI `json:"uri"`
	Weight float64  `json:"weight"`
	Kind   *string  `json:"kind"`
	Order  *int     `json:"order"`
}

func (r *request) modelStatus(_ context.Context, params *statusParams) (*statusResult, error) {
	path, err := pathOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	status := &statusResult{State: "ready", Models: []statusModel{}}
	if settings := r.snapshot.Settings(path); settings.Loading() {
		status.State = "loading"
	} else if err := settings.Err(); err != nil {
		status.State, status.Message = "broken", new(describeProblem(err))
	}
	wanted, err := r.snapshot.Config(path)
	if fault, ok := errors.AsType[*config.Error](err); ok {
		status.Config = new(uri.File(fault.Path))
	}
	if wanted == nil {
		return status, nil
	}
	if wanted.Path != "" {
		status.Config = new(uri.File(wanted.Path))
	}
	loaded, _ := r.snapshot.Settings(path).Options()
	for i, name := range explain.ModelNames(wanted.Models) {
		model := statusModel{Name: name, Weight: wanted.Models[i].Weight}
		if file := wanted.Models[i].Path; !config.IsNamed(file) {
			model.URI = new(uri.File(file))
		}
		if status.State == "ready" && i < len(loaded.Models) {
			switch loaded := loaded.Models[i].Model.(type) {
			case interface{ Kind() string }:
				model.Kind = new(loaded.Kind())
			case interface{ Order() int }:
				model.Kind, model.Order = new("ngram"), new(loaded.Order())
			}
		}
		status.Models = append(status.Models, model)
	}
	return status, nil
}
