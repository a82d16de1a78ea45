package lsp

import (
	"context"
	"math"
	"time"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/text/display"
)

type realizationsParams struct {
	inquiryParams
	K     *int `json:"k"`
	Quick bool `json:"quick"`
}

type realizationsResult struct {
	inquirySubject
	Metrics      *inquiryMetrics `json:"metrics"`
	Optimal      bool            `json:"optimal"`
	Confidence   float64         `json:"confidence,omitzero"`
	Gap          *float64        `json:"gap"`
	Final        bool            `json:"final"`
	Realizations []tracedText    `json:"realizations"`
}

type inquiryMetrics struct {
	Size     string     `json:"size"`
	Width    int        `json:"width"`
	Shortest int        `json:"shortest"`
	Longest  int        `json:"longest"`
	Mass     float64    `json:"mass"`
	Cost     ide.Effort `json:"cost"`
}

type tracedText struct {
	Text string `json:"text"`
	// Prose is left out unless the expression comes from a template.
	Prose    *string           `json:"prose,omitzero"`
	Score    float64           `json:"score"`
	Features []explain.Feature `json:"features"`
	Traced   bool              `json:"traced"`
	Atoms    []tracedAtom      `json:"atoms"`
}

type tracedAtom struct {
	Text     string            `json:"text"`
	Node     string            `json:"node"`
	Location protocol.Location `json:"location"`
	// Space and Prose are left out as the text's prose is.
	Space *string `json:"space,omitzero"`
	Prose *string `json:"prose,omitzero"`
}

const (
	// These bound the tracing of a whole list.
	quickTracing, fullTracing = 50 * time.Millisecond, 2 * time.Second
	mostTracedWords           = 20_000
)

func (r *request) rankRealizations(ctx context.Context, params *realizationsParams) (*realizationsResult, error) {
	const usualK, mostK = 5, 100
	k, err := boundedCount("k", params.K, usualK, mostK)
	if err != nil {
		return nil, err
	}
	q, err := r.inquiredAt(params.inquiryParams)
	if q == nil {
		return nil, err
	}
	inquiry, err := r.snapshot.Inquire(ctx, q.source.Path, q.Target)
	if err != nil {
		return nil, inquiryFailed(err)
	}
	found, final, err := inquiry.Search(ctx, k, params.Quick)
	if err != nil {
		return nil, inquiryFailed(err)
	}
	result := &realizationsResult{inquirySubject: q.subject(), Optimal: found.Optimal, Confidence: found.Confidence, Realizations: []tracedText{}}
	if !math.IsInf(found.Gap, 0) && !math.IsNaN(found.Gap) {
		result.Gap = &found.Gap
	}
	allowed, measure := fullTracing, ide.AwaitMeasure
	if params.Quick {
		allowed, measure = quickTracing, ide.Measure
	}
	deadline, place, words := time.Now().Add(allowed), r.siteLocator(q.source), 0
	for i, one := range found.Realizations {
		text := tracedText{Text: one.Text, Score: one.Score, Features: explain.Features(one.Features, inquiry.Options.Scoring, inquiry.ModelNames), Atoms: []tracedAtom{}}
		if q.Expr.Origin().Expanded {
			text.Prose = &found.Prose[i]
		}
		if words += one.Features.Words; words <= mostTracedWords {
			var sites []locate.Site
			sites, text.Traced = inquiry.Origins(ctx, q.source.File, one.Text, deadline)
			for _, site := range sites {
				text.Atoms = append(text.Atoms, tracedAtom{Text: site.Text, Node: site.ID(), Location: place(site)})
			}
			if text.Prose != nil {
				for j, piece := range inquiry.Pieces(sites) {
					text.Atoms[j].Space, text.Atoms[j].Prose = &piece.Space, &piece.Text
				}
			}
			final = final && text.Traced
		}
		result.Realizations = append(result.Realizations, text)
	}
	if glance := measure(ctx, q.Expr); glance.Metrics != nil {
		m := glance.Metrics
		result.Metrics = &inquiryMetrics{display.Count(m.Size), m.Width, m.Shortest, m.Longest, m.Mass, glance.Effort}
	}
	result.Final = !params.Quick || final && result.Metrics != nil
	return result, nil
}
