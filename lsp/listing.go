package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// longestLabel keeps a text of a million words out of a line of the editor.
const longestLabel = 500

func (r *request) listingActions(s *source, selection parser.Span) []protocol.CodeAction {
	if s.document == nil {
		return nil
	}
	var actions []protocol.CodeAction
	if target, found := ide.Selected(s.File, selection); found && target.Expr != nil && !s.document.Shows(s.File, target) {
		actions = append(actions, commandAction("Show top realizations", commandShowTop, s.location(selection)))
	}
	if s.document.CanHide(s.File, selection) {
		actions = append(actions, commandAction("Hide top realizations", commandHideTop, s.location(selection)))
	}
	return actions
}

func (r *request) showTop(_ context.Context, s *source, selection parser.Span) error {
	target, found := ide.Selected(s.File, selection)
	switch {
	case !found:
		return requestFailed("there is no expression here")
	case target.Expr == nil:
		return requestFailed("this expression, or one that it uses, has an error")
	}
	r.session.Show(s.File, target)
	if !r.client.hintRefresh {
		go r.announceListing(r.session.Snapshot(), s, target)
	}
	return nil
}

func (r *request) hideTop(_ context.Context, s *source, selection parser.Span) error {
	r.session.Hide(s.File, selection)
	return nil
}

// announceListing shows a new listing as a message, for a client that will not ask for hints until the
// next edit, or ever.
func (r *request) announceListing(snapshot *ide.Snapshot, s *source, target ide.Target) {
	err := ide.Guard(func() error {
		for _, listing := range snapshot.AwaitListings(r.background, s.File, target.Span) {
			if listing.Same(target) && listing.Result != nil {
				var labels []string
				for _, line := range linesOf(listing) {
					labels = append(labels, line.label)
				}
				r.showMessage(protocol.MessageTypeInfo, inert(strings.Join(labels, "  ")))
			}
		}
		return nil
	})
	if err != nil {
		r.log.Print(err)
	}
}

func (r *request) listingHints(ctx context.Context, s *source, visible parser.Span) []protocol.InlayHint {
	var listings []ide.Listing
	if r.client.hintRefresh {
		listings = r.snapshot.Listings(s.File, visible)
	} else {
		// This answer is the only one that the client will get.
		listings = r.snapshot.AwaitListings(ctx, s.File, visible)
	}
	var hints []protocol.InlayHint
	for _, listing := range listings {
		if end := listing.Span.End; end < visible.Start || end > visible.End {
			continue
		}
		for _, line := range linesOf(listing) {
			hints = append(hints, protocol.InlayHint{
				Position:    s.position(listing.Span.End),
				Label:       protocol.String(line.label),
				Tooltip:     protocol.String(line.tooltip),
				PaddingLeft: new(true),
			})
		}
	}
	return hints
}

type listingLine struct{ label, tooltip string }

// linesOf gives a line for each realization, and one more if the list needs a caveat. A list that is
// about to be replaced gets none, since it would blink at every keystroke.
func linesOf(listing ide.Listing) []listingLine {
	var lines []listingLine
	result := orZero(listing.Result)
	for i, realization := range result.Realizations {
		lines = append(lines, realizationLine(i+1, realization, result.Realizations[0].Score))
	}
	switch {
	case listing.Err != nil:
		return []listingLine{{"(cannot realize)", listing.Err.Error()}}
	case listing.Expr == nil:
		return append(lines, listingLine{"(out of date)", "This expression, or one that it uses, has an error."})
	case listing.Loading:
		return append(lines, listingLine{"(loading the model…)", "The search starts when the model has been read."})
	case listing.Result == nil:
		return []listingLine{{"(searching…)", "The realizations appear here when they are found."}}
	case len(lines) == 0:
		return []listingLine{{"(no realization)", "Every derivation of this expression has probability 0."}}
	case !result.Optimal:
		tooltip := fmt.Sprintf("The search has not proved these the best. The true best scores at most %.3f above the first.", result.Gap)
		return append(lines, listingLine{"(not proved)", tooltip})
	}
	return lines
}

func realizationLine(rank int, realization realize.Realization, best float64) listingLine {
	text := ide.OneLine(realization.Text, longestLabel)
	if text == "" {
		text = "ε"
	}
	return listingLine{
		label:   fmt.Sprintf("%d. %s (%s)", rank, text, ide.Relative(realization.Score, best)),
		tooltip: fmt.Sprintf("%s\nscore %.3f", text, realization.Score),
	}
}
