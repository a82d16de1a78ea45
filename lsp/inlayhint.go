package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

const (
	previewMark    = "⇒ "
	neuralMark     = "✦"
	longestPreview = 100
	longestTooltip = 10_000
)

func (r *request) inlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	visible, wanted := s.spanOf(params.Range), r.preferences()
	hints := []protocol.InlayHint{}
	if wanted.topHints {
		hints = append(hints, r.listingHints(ctx, s, visible)...)
	}
	if wanted.previews {
		hints = append(hints, r.previewHints(ctx, s, visible)...)
	}
	return hints, nil
}

func (r *request) previewHints(ctx context.Context, s *source, visible parser.Span) []protocol.InlayHint {
	previews := r.snapshot.Previews(ctx, s.File, visible, !r.client.hintRefresh)
	hints, wanted := make([]protocol.InlayHint, len(previews)), r.lookOf(s)
	for i, preview := range previews {
		label, tooltip := describePreview(preview, wanted)
		mark := previewMark
		if preview.Result.Neural {
			mark = neuralMark + " "
		}
		hints[i] = protocol.InlayHint{Position: s.position(preview.End), Label: protocol.String(mark + label), PaddingLeft: new(true)}
		if tooltip != "" {
			hints[i].Tooltip = protocol.String(tooltip)
		}
	}
	return hints
}

// describePreview does not mark a preview that is about to be replaced, since that would blink at every keystroke.
func describePreview(preview ide.Preview, wanted ide.Look) (label, tooltip string) {
	var notes []string
	label = "(no realization)"
	if len(preview.Result.Realizations) > 0 {
		text := wanted.Whole(&preview.Result, 0)
		// Editors have limits of their own, so the whole is given well before this one is reached.
		if label = shownText(wanted.Brief(&preview.Result, 0), longestPreview); len(text) > longestPreview/3 {
			notes = append(notes, shownText(text, longestTooltip))
		}
		if preview.Result.Neural {
			notes = append(notes, neuralNote)
		}
		switch result := preview.Result; {
		case result.Draft:
			notes = append(notes, draftNote)
		case result.Confidence > 0:
			notes = append(notes, admissibleNote(result.Confidence))
		case !result.Optimal:
			// The mark comes first, where no editor cuts it off.
			label, notes = "(not proved) "+label, append(notes, "The search has not proved this the best.")
		}
	}
	if preview.Stranded {
		label = "(out of date) " + label
	}
	if preview.Stale {
		notes = append(notes, "This belongs to an earlier version of the expression.")
	}
	return label, strings.Join(notes, "\n")
}

const (
	draftNote  = "This is the n-gram model's choice. The models of whole sentences are still at work."
	neuralNote = "The neural model chose this."
)

func admissibleNote(p float64) string {
	return "Not proved, but " + display.Admissible(p) + ": each sentence that was not scored loses with that probability."
}
