package lsp

import (
	"context"
	"math"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
)

const (
	mostDiagramNodes  = 2000
	mostDiagramDepth  = 64
	mostDiagramOrders = 100
)

type structureResult struct {
	inquirySubject
	Root *diagramNode `json:"root"`
}

type diagramNode struct {
	ID           string            `json:"id"`
	Kind         string            `json:"kind"`
	Location     protocol.Location `json:"location"`
	Text         string            `json:"text"`
	Weights      []float64         `json:"weights"`
	Distribution *diagramMerges    `json:"distribution"`
	Children     []*diagramNode    `json:"children"`
	Omitted      int               `json:"omitted"`
}

// diagramMerges holds the log10 weights of an interleave's merges. An empty list stands for probability 0.
type diagramMerges struct {
	Listed    []diagramOrder `json:"listed"`
	Omitted   int            `json:"omitted"`
	Other     []float64      `json:"otherLog10"`
	Penalized bool           `json:"penalized"`
	Shuffle   []float64      `json:"shuffleLog10"`
}

type diagramOrder struct {
	Order []int     `json:"order"`
	Log10 []float64 `json:"log10"`
}

var diagramKinds = map[analysis.Kind]string{
	analysis.Atom: "atom", analysis.Epsilon: "eps", analysis.Sequence: "sequence", analysis.Lock: "lock",
	analysis.Choice: "or", analysis.Interleave: "interleave", analysis.Reference: "reference",
}

// diagramStructure goes breadth first, so that what it leaves out of a large expression is the detail.
func (r *request) diagramStructure(ctx context.Context, params *inquiryParams) (*structureResult, error) {
	q, err := r.inquiredAt(*params)
	if q == nil {
		return nil, err
	}
	type visit struct {
		site  locate.Site
		node  *diagramNode
		depth int
	}
	locate, root := r.siteLocator(q.source), locate.SiteOf(q.source.File, q.Target)
	visits := []visit{{root, newDiagramNode(root, locate(root)), 0}}
	for next := 0; next < len(visits) && ctx.Err() == nil; next++ {
		v := visits[next]
		for i := 0; i < len(v.site.Args) && len(visits) < mostDiagramNodes && v.depth < mostDiagramDepth; i++ {
			site := v.site.Argument(i)
			child := newDiagramNode(site, locate(site))
			if v.site.Kind == analysis.Choice {
				child.Weights = v.site.Weights[i]
			}
			v.node.Children, visits = append(v.node.Children, child), append(visits, visit{site, child, v.depth + 1})
		}
		v.node.Omitted = len(v.site.Args) - len(v.node.Children)
	}
	return &structureResult{q.subject(), visits[0].node}, nil
}

func newDiagramNode(site locate.Site, location protocol.Location) *diagramNode {
	node := &diagramNode{ID: site.ID(), Kind: diagramKinds[site.Kind], Location: location, Text: site.Text, Weights: []float64{}, Children: []*diagramNode{}}
	if site.IsShared() {
		node.Kind, node.Text = diagramKinds[analysis.Sequence], ""
	}
	if merges := site.Merges(); site.Kind == analysis.Interleave && !merges.Plain {
		shown := merges.Listed[:min(len(merges.Listed), mostDiagramOrders)]
		node.Distribution = &diagramMerges{[]diagramOrder{}, len(merges.Listed) - len(shown), finiteWeights(merges.Other), merges.Penalized, finiteWeights(merges.Shuffle)}
		for _, listed := range shown {
			node.Distribution.Listed = append(node.Distribution.Listed, diagramOrder{listed.Order, finiteWeights(listed.Weights)})
		}
	}
	return node
}

func finiteWeights(log10s analysis.Weights) []float64 {
	for _, log10 := range log10s {
		if math.IsInf(log10, 0) || math.IsNaN(log10) {
			return []float64{}
		}
	}
	return append([]float64{}, log10s...)
}
