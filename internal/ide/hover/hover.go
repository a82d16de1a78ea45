// Package hover writes what the editor shows for the thing under the pointer. Start at [At].
package hover

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// hoverAgain ends every hover that did not wait for something.
const hoverAgain = "Hover again for more."

// At gives the text for an offset, which is empty if there is nothing to say, and the span that it describes.
func At(ctx context.Context, s *ide.Snapshot, file *analysis.File, offset int, style Style, look ide.Look) (string, parser.Span) {
	p := &page{Style: style}
	if span, found := describeMember(p, s, file, offset); found {
		return strings.Join(p.blocks, "\n\n"), span
	}
	draft, isPart := isolated(s, file, offset)
	text := file.Syntax.Text
	if isPart {
		file = draft
	}
	if weighting, found := locate.WeightingUnder(file, offset); found {
		describeWeighting(ctx, p, file, weighting)
		return strings.Join(p.blocks, "\n\n"), weighting.Span
	}
	target, found := locate.Under(file, offset)
	if !found {
		return "", parser.Span{}
	}
	target.Fragment = target.Fragment || isPart
	// The rest is in sight under the pointer, and would push the best sentences out of the hover.
	heading := text[target.Span.Start:target.Span.End]
	if end := strings.IndexAny(heading, "\r\n"); end >= 0 {
		heading = heading[:end] + " …"
	}
	p.source(heading)
	if home, named := locate.NamedUnder(file, target); named != nil {
		describeComments(p, home, named)
		describeInputs(p, named, target)
	}
	if target.Expr.Kind == analysis.Atom && !target.Expr.Origin().Expanded {
		describeMetrics(p, ide.Measure(ctx, target.Expr))
		describeWords(p, s, file.Path, target.Expr.Text)
	} else {
		glance := s.Glance(ctx, file.Path, target)
		switch form, isForm := target.Syntax().(*parser.Form); {
		case target.Span == target.Definition.Range() && target.Definition.Name != nil:
		case isForm:
			p.text(template.Forms[form.Kind].Summary)
		case target.Syntax() == nil || target.Syntax().Range() == target.Expr.Span:
			describeOperator(p, target.Expr)
		}
		describeMetrics(p, glance)
		describeBest(p, glance, target.Fragment, look)
	}
	return strings.Join(p.blocks, "\n\n"), target.Span
}

// describeComments adds the paragraphs of a declaration's documentation.
func describeComments(p *page, file *analysis.File, named *analysis.Definition) {
	const mostParagraphs = 4
	var lines []string
	for _, comment := range file.Syntax.CommentsAbove(named.Declaration) {
		lines = append(lines, strings.TrimSpace(strings.TrimLeft(file.Syntax.Text[comment.Start:comment.End], "#")))
	}
	paragraphs := strings.FieldsFunc(strings.ReplaceAll(strings.Join(lines, "\n"), "\n\n", "\r"), func(r rune) bool { return r == '\r' })
	if len(paragraphs) > mostParagraphs {
		paragraphs = append(paragraphs[:mostParagraphs], "…")
	}
	for _, paragraph := range paragraphs {
		p.text(strings.Join(strings.Fields(paragraph), " "))
	}
}

func describeOperator(p *page, e *analysis.Expr) {
	switch count := len(e.Args); e.Kind {
	case analysis.Choice:
		p.text(fmt.Sprintf("Picks one of its %s.", display.Plural(count, "choice")))
	case analysis.Interleave:
		p.text("Uses all of its arguments, in any order. Unless a lock or its weights forbid it, one may come between the words of another.")
	case analysis.Lock:
		p.text("Keeps its words together: no interleave can put anything between them.")
	case analysis.Epsilon:
		p.text("Stands for no words. As a choice, it makes the others optional.")
	}
}

var effortForecasts = map[ide.Effort]string{
	ide.LowEffort:      "low",
	ide.ModerateEffort: "moderate (usually proved within a second)",
	ide.HighEffort:     "high (a proof may take seconds)",
	ide.VeryHighEffort: "very high (expect a good answer, but no proof; locks help)",
}

func describeMetrics(p *page, glance ide.Glance) {
	metrics := glance.Metrics
	if metrics == nil {
		return
	}
	length := display.Plural(metrics.Longest, "word")
	if metrics.Shortest != metrics.Longest {
		length = display.Int(metrics.Shortest) + " to " + display.Int(metrics.Longest) + " words"
	}
	p.facts(
		fact{"size", display.BigPlural(metrics.Size, "derivation") + " (ways to choose and order the words)"},
		fact{"length", length},
		fact{"width", display.Int(metrics.Width) + " (parts that can be interleaved at once; more is slower to search)"},
		fact{"mass", strconv.FormatFloat(metrics.Mass, 'g', 6, 64) + " (the sum of all probabilities, normally 1)"},
		fact{"search cost", effortForecasts[glance.Effort]},
	)
}

func describeBest(p *page, glance ide.Glance, fragment bool, wanted ide.Look) {
	switch result := glance.Result; {
	case glance.Err != nil:
		p.text("No realizations: " + glance.Err.Error())
	case glance.Metrics == nil:
		p.text("Counting the derivations. " + hoverAgain)
	case glance.Loading:
		p.text("Loading the model. " + hoverAgain)
	case result == nil:
		p.text("Searching. " + hoverAgain)
	case result.TooLong:
		p.text("No realizations: none was found within max-words.")
	case len(result.Realizations) == 0:
		p.text("No realizations: every derivation has probability 0.")
	default:
		rows := [][]string{{"best as a sentence", "score", "as likely as the best"}}
		if fragment {
			rows[0][0] = "best as a fragment"
		}
		for i, found := range result.Realizations {
			rows = append(rows, []string{orNoWords(wanted.Brief(result, i)), display.Score(found.Score), display.Relative(found.Score, result.Realizations[0].Score)})
		}
		if p.table(rows...); glance.Pending {
			p.text("Not proved yet. " + hoverAgain)
		} else if result.Confidence > 0 {
			p.text("Not proved, but " + display.Admissible(result.Confidence) + ".")
		} else if !result.Optimal {
			p.text("Not proved to be the best.")
		}
	}
}

func orNoWords(text string) string {
	if text == "" {
		return "(no words)"
	}
	return text
}

// A wordModel can say what it knows of a word.
type wordModel interface {
	explain.WordModel
	lint.Vocabulary
}

// describeWords says what each model knows of the first words of an atom.
func describeWords(p *page, s *ide.Snapshot, path, text string) {
	const mostWords, mostModels, mostNeighbours = 6, 4, 3
	settings := s.Settings(path)
	if settings.Loading() {
		p.text("Loading the model. " + hoverAgain)
		return
	} else if err := settings.Err(); err != nil {
		p.text("No model: " + err.Error())
		return
	}
	var models []wordModel
	var names []string
	options, _ := settings.Options()
	for i, weighted := range options.Models {
		if model, ok := weighted.Model.(wordModel); ok {
			models, names = append(models, model), append(names, settings.ModelNames[i])
		}
	}
	words := strings.SplitN(text, " ", mostWords+1)
	rows := [][]string{{"word", "model", "log10 alone", "note"}}
	for _, word := range words[:min(len(words), mostWords)] {
		for i, model := range models[:min(len(models), mostModels)] {
			step, note := model.Account(word, true)[0], "known"
			if step.Unknown {
				if note = "unknown"; len(words) == 1 {
					if near := model.Nearest(word, mostNeighbours); len(near) > 0 {
						note += "; it knows " + strings.Join(near, ", ")
					}
				}
			} else if step.Gram != word {
				note = "known as " + step.Gram
			}
			rows = append(rows, []string{word, names[i], display.Score(step.Log10), note})
		}
	}
	if len(rows) > 1 {
		p.table(rows...)
	}
	if len(rows) > 1 && (len(words) > mostWords || len(models) > mostModels) {
		p.text(fmt.Sprintf("At most %d words and %d models are shown.", mostWords, mostModels))
	}
}
