package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/parser"
)

func (r *request) listingActions(_ context.Context, s *source, selection parser.Span) []protocol.CodeAction {
	if s.document == nil {
		return nil
	}
	var actions []protocol.CodeAction
	if target, found := locate.Selected(s.File, selection); found && target.Expr != nil && !s.document.Shows(s.File, target) {
		actions = append(actions, commandAction("Show top realizations", commandShowTop, s.location(selection)))
	}
	if s.document.CanHide(s.File, selection) {
		actions = append(actions, commandAction("Hide top realizations", commandHideTop, s.location(selection)))
	}
	return append(actions, r.annotationActions(s, selection)...)
}

func soundTarget(s *source, selection parser.Span) (locate.Target, error) {
	target, found := locate.Selected(s.File, selection)
	switch {
	case !found:
		return target, requestFailed("there is no expression here")
	case target.Expr == nil:
		return target, inquiryFailed(locate.WhyBroken(s.File, target.Definition))
	}
	return target, nil
}

func (r *request) toggleTop(ctx context.Context, s *source, selection parser.Span) error {
	if target, found := locate.Selected(s.File, selection); found && s.document.Shows(s.File, target) {
		r.session.Unshow(s.File, target)
		return nil
	}
	return r.showTop(ctx, s, selection)
}

func (r *request) showTop(_ context.Context, s *source, selection parser.Span) error {
	target, err := soundTarget(s, selection)
	if err != nil {
		return err
	}
	r.session.Show(s.File, target)
	if !r.client.hintRefresh && r.preferences().topHints {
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
func (r *request) announceListing(snapshot *ide.Snapshot, s *source, target locate.Target) {
	err := schedule.Guard(func() error {
		for _, listing := range snapshot.AwaitListings(r.background, s.File, target.Span) {
			if listing.Same(target) && listing.Result != nil {
				r.showMessage(protocol.MessageTypeInfo, inert(strings.Join(labelsOf(listing, r.lookOf(s)), "  ")))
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
	if len(listings) == 0 {
		return nil
	}
	var hints []protocol.InlayHint
	wanted := r.lookOf(s)
	for _, listing := range listings {
		if end := listing.Span.End; end < visible.Start || end > visible.End {
			continue
		}
		for _, line := range linesOf(listing, wanted) {
			hints = append(hints, protocol.InlayHint{
				Position:    s.position(listing.Span.End),
				Label:       protocol.String(line.Label),
				Tooltip:     protocol.String(line.Tooltip),
				PaddingLeft: new(true),
			})
		}
	}
	return hints
}
