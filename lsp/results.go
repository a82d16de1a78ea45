package lsp

import (
	"context"
	"time"

	"go.lsp.dev/protocol"

	expecting "github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// These are for clients that draw results themselves.
const (
	methodTopLists       = "widl/topLists"
	methodExpectations   = "widl/expectations"
	methodResultsChanged = "widl/didChangeResults"
	methodFilesChanged   = "widl/didChangeFiles"
)

// newResultsNotifier is a refresher that needs no answer.
func (s *server) newResultsNotifier() *refresher {
	r := &refresher{wanted: make(chan struct{}, 1)}
	if !s.client.hearsResults {
		return r
	}
	go func() {
		for {
			select {
			case <-s.background.Done():
				return
			case <-r.wanted:
			}
			s.notify(methodResultsChanged, struct{}{})
			time.Sleep(refreshPause)
		}
	}()
	return r
}

type topListsParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
}

type topList struct {
	Range    protocol.Range `json:"range"`
	Fragment bool           `json:"fragment"`
	Status   listingStatus  `json:"status"`
	Pending  bool           `json:"pending"`
	Lines    []listingLine  `json:"lines"`
}

func (r *request) topLists(_ context.Context, params *topListsParams) ([]topList, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	lists, wanted := []topList{}, r.lookOf(s)
	for _, l := range r.snapshot.Listings(s.File, parser.Span{End: len(s.Syntax.Text)}) {
		lists = append(lists, topList{s.rangeOf(l.Span), l.Fragment, statusOf(l), l.Pending || l.Loading, linesOf(l, wanted)})
	}
	return lists, nil
}

type expectationsParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Run          bool                            `json:"run"`
}

type expectationItem struct {
	Range    protocol.Range `json:"range"`
	Label    string         `json:"label"`
	Revision string         `json:"revision"`
	Outcome  string         `json:"outcome,omitzero"`
	Message  string         `json:"message,omitzero"`
}

var outcomeNames = map[expecting.Outcome]string{expecting.Pass: "pass", expecting.Fail: "fail", expecting.Undecided: "undecided"}

func (r *request) expectations(ctx context.Context, params *expectationsParams) ([]expectationItem, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	tests, err := r.snapshot.Tests(ctx, s.File, params.Run)
	if err != nil {
		return nil, searchFailed(ctx, err)
	}
	items := make([]expectationItem, len(tests))
	for i, test := range tests {
		items[i] = expectationItem{Range: s.rangeOf(test.Span), Label: display.OneLine(test.Label, longestLabel), Revision: test.Revision}
		if decision := test.Decision; decision != nil {
			items[i].Outcome, items[i].Message = outcomeNames[decision.Outcome], decision.Message
		}
	}
	return items, nil
}
