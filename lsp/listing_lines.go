package lsp

import (
	"cmp"
	"fmt"
	"math"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/text/display"
)

// longestLabel keeps a text of a million words out of a line of the editor.
const longestLabel = 500

type listingLine struct {
	Label   string `json:"label"`
	Tooltip string `json:"tooltip"`
}

type listingStatus string

const (
	listingFailed    listingStatus = "failed"
	listingBroken    listingStatus = "broken"
	listingLoading   listingStatus = "loading"
	listingSearching listingStatus = "searching"
	listingUnproved  listingStatus = "unproved"
	listingProved    listingStatus = "proved"
)

func statusOf(listing ide.Listing) listingStatus {
	switch {
	case listing.Err != nil:
		return listingFailed
	case listing.Expr == nil:
		return listingBroken
	case listing.Loading:
		return listingLoading
	case listing.Result == nil || listing.Stale || listing.Result.Draft:
		return listingSearching
	case !listing.Result.Optimal:
		return listingUnproved
	}
	return listingProved
}

// linesOf gives a line for each realization, and one more if the list needs a caveat. A list that is
// about to be replaced gets none, since it would blink at every keystroke.
func linesOf(listing ide.Listing, wanted ide.Look) []listingLine {
	var lines []listingLine
	result := orZero(listing.Result)
	for i, realization := range result.Realizations {
		brief, whole := wanted.Brief(&result, i), wanted.Whole(&result, i)
		lines = append(lines, listingLine{
			Label:   fmt.Sprintf("%d. %s (%s)", i+1, shownText(brief, longestLabel), display.Relative(realization.Score, result.Realizations[0].Score)),
			Tooltip: fmt.Sprintf("%s\nscore %.3f", shownText(whole, longestLabel), realization.Score),
		})
	}
	if result.Neural && len(lines) > 0 {
		lines[0].Label, lines[0].Tooltip = lines[0].Label+" "+neuralMark, lines[0].Tooltip+"\n"+neuralNote
	}
	switch status := statusOf(listing); {
	case status == listingFailed:
		return []listingLine{{"(cannot realize)", listing.Err.Error()}}
	case status == listingBroken:
		return append(lines, listingLine{"(out of date)", "This expression, or one that it uses, has an error."})
	case status == listingLoading:
		return append(lines, listingLine{"(loading the model…)", "The search starts when the model has been read."})
	case listing.Result == nil:
		return []listingLine{{"(searching…)", "The realizations appear here when they are found."}}
	case result.TooLong:
		return []listingLine{{"(no realization)", "No text of this expression was found within max-words."}}
	case len(lines) == 0:
		return []listingLine{{"(no realization)", "Every derivation of this expression has probability 0."}}
	case result.Draft:
	case result.Confidence > 0:
		return append(lines, listingLine{"(" + display.Admissible(result.Confidence) + ")", admissibleNote(result.Confidence)})
	case !result.Optimal && math.IsInf(result.Gap, 1):
		return append(lines, listingLine{"(not proved)", "The search has not proved these the best."})
	case !result.Optimal:
		tooltip := fmt.Sprintf("The search has not proved these the best. The true best scores at most %.3f above the first.", result.Gap)
		return append(lines, listingLine{"(not proved)", tooltip})
	}
	return lines
}

func labelsOf(listing ide.Listing, wanted ide.Look) []string {
	var labels []string
	for _, line := range linesOf(listing, wanted) {
		labels = append(labels, line.Label)
	}
	return labels
}

func shownText(text string, most int) string { return cmp.Or(display.OneLine(text, most), "ε") }
