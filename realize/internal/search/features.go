package search

import (
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// Scoring holds the terms of the score.
type Scoring struct {
	graph.Weights
	Models   []models.Weighted
	Fragment bool
}

// A Realization is a text with the score of one derivation.
type Realization struct {
	Text     string
	Score    float64
	Features Features
}

// Features are the terms of a score before weighting. They convert to those of package realize.
type Features struct {
	Columns, Models []float64
	Words, Phrases  int
}

// A featureReader takes the score of a path apart into its features.
type featureReader struct {
	*graph.Graph
	scoring *Scoring
	scorers []scoring.Scorer
}

func newFeatureReader(g *graph.Graph, s *Scoring) *featureReader {
	reader := &featureReader{Graph: g, scoring: s}
	for _, model := range s.Models {
		reader.scorers = append(reader.scorers, model.Model.Bind(scoring.Request{Atoms: g.Atoms, Fragment: s.Fragment, Itemized: true}))
	}
	return reader
}

func (r *featureReader) realization(edges []int32) Realization {
	f := Features{Models: make([]float64, len(r.scorers))}
	f.Columns, f.Words, f.Phrases = r.Features(edges)
	score := r.scoring.Words*float64(f.Words) + r.scoring.Phrases*float64(f.Phrases)
	for i, value := range f.Columns {
		score += r.scoring.Column(i) * value
	}
	for i, scorer := range r.scorers {
		f.Models[i] = models.ScorePath(scorer, r.Graph, edges)
		score += r.scoring.Models[i].Weight * f.Models[i]
	}
	return Realization{Text: r.Text(edges), Score: score, Features: f}
}
