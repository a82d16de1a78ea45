package hassil

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

var (
	piece  = regexp.MustCompile(`(?s)\{[^{}]*\}|<[^<>]*>|(?:\\.|[^\\()\[\]{}<>|;])+|.`)
	escape = regexp.MustCompile(`(?s)\\(.)`)
	spaces = regexp.MustCompile(`[\s\p{Z}]+`)
)

func normalized(text string) string {
	return strings.ReplaceAll(norm.NFC.String(spaces.ReplaceAllString(text, " ")), "’", "'")
}

// A templateParser reads one sentence template.
type templateParser struct {
	*reader
	*scope
	at     importer.Place
	pieces []string
}

// template gives nil, and records a loss, for one that is malformed.
func (r *reader) template(source field, in *scope) *importer.Node {
	const mostPieces = 10_000
	p := templateParser{r, in, source.place(), piece.FindAllString(strings.TrimSpace(source.text()), mostPieces+1)}
	if !source.is(yaml.ScalarNode) {
		r.Lose(p.at, "a template is left out, since YAML reads it as a list or a mapping; put it in quotes")
		return nil
	} else if len(p.pieces) > mostPieces {
		r.Lose(p.at, "a template of more than %d pieces is left out", mostPieces)
		return nil
	}
	n, isSound := p.group("")
	if !isSound {
		r.Lose(p.at, "a template is left out, since its brackets do not match, or it has both | and ; in one pair")
		return nil
	}
	return n
}

// group reads up to a closing bracket, or with none to the end.
func (p *templateParser) group(closing string) (n *importer.Node, isSound bool) {
	var items, parts []*importer.Node
	separator := ""
	for {
		next := ""
		if len(p.pieces) > 0 {
			next, p.pieces = p.pieces[0], p.pieces[1:]
		}
		switch {
		case next == closing:
			return grouped(append(items, importer.Concat(parts...)), separator), true
		case (next == "|" || next == ";") && (separator == "" || separator == next):
			items, parts, separator = append(items, importer.Concat(parts...)), nil, next
		case next == "(", next == "[":
			inner, isSound := p.group(map[string]string{"(": ")", "[": "]"}[next])
			if !isSound {
				return nil, false
			} else if next == "[" {
				inner = importer.Either(inner, importer.Literal(""))
			}
			parts = append(parts, inner)
		case len(next) > 1 && next[0] == '<':
			parts = append(parts, p.rule(next[1:len(next)-1], p.scope, p.at))
		case len(next) > 1 && next[0] == '{':
			parts = append(parts, p.list(next[1:len(next)-1], p.scope, p.at))
		case next == "", strings.ContainsAny(next[:1], "()[]{}<>|;"):
			return nil, false
		default:
			parts = append(parts, importer.Literal(normalized(escape.ReplaceAllString(next, "$1"))))
		}
	}
}

func grouped(items []*importer.Node, separator string) *importer.Node {
	if separator != ";" {
		return importer.Either(items...)
	}
	for i, item := range items {
		if items[i] = importer.Concat(importer.Literal(" "), item, importer.Literal(" ")); item == nil {
			return nil
		}
	}
	return &importer.Node{Kind: importer.Permutation, Args: items}
}
