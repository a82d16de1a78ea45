package lint

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

const (
	ignore     = "ignore"
	ignoreFile = "ignore-file"
)

// A scope is what a comment covers for one rule: a line or a declaration, which count from 1, or else the file.
type scope struct {
	rule              string
	line, declaration int
}

// A suppression is one rule's name in a comment.
type suppression struct {
	scope
	name, comment parser.Span
	// alone says that the comment names no other rule.
	alone bool
	// silenced holds the starts of the findings that it covers.
	silenced []int
}

type suppressions struct {
	file    *analysis.File
	all     []*suppression
	byScope map[scope]*suppression
	bad     []analysis.Diagnostic
}

var (
	verbPattern = regexp.MustCompile(`^#[\s\pZ]*widl:[\s\pZ]*([\w-]+)`)
	// The names end where no comma follows. The rest of the comment is the writer's reason.
	namesPattern = regexp.MustCompile(`^[\s\pZ]+\pL[\pL\w-]*([\s\pZ]*,[\s\pZ]*\pL[\pL\w-]*)*`)
	namePattern  = regexp.MustCompile(`[\pL\w-]+`)
)

// directive gives the word after "widl:" and where it ends, or "" for an ordinary comment.
func directive(comment string) (verb string, end int) {
	if !strings.Contains(comment, "widl:") {
		return "", 0
	}
	match := verbPattern.FindStringSubmatch(comment)
	// "# widl: a tool for…" is prose.
	if match == nil || !strings.HasPrefix(match[1], ignore) && !strings.HasSuffix(match[0], ":"+match[1]) {
		return "", 0
	}
	return match[1], len(match[0])
}

func readSuppressions(file *analysis.File) *suppressions {
	s := &suppressions{file: file, byScope: map[scope]*suppression{}}
	for _, comment := range file.Syntax.Comments {
		text := file.Syntax.Text[comment.Start:comment.End]
		verb, end := directive(text)
		if verb == "" {
			continue
		}
		names := namePattern.FindAllStringIndex(namesPattern.FindString(text[end:]), -1)
		switch {
		case verb != ignore && verb != ignoreFile:
			s.refuse(comment, "%s means nothing; write `widl:ignore` or `widl:ignore-file`", display.Quote("widl:"+verb))
		case names == nil:
			s.refuse(comment, "this comment names no rule; write one after it, as in `# widl:%s rounded-sum`", verb)
		default:
			var covered scope
			if verb == ignore {
				covered = scopeOf(file.Syntax, comment)
			}
			for _, name := range names {
				span := parser.Span{Start: comment.Start + end + name[0], End: comment.Start + end + name[1]}
				s.add(&suppression{scope: covered, name: span, comment: comment, alone: len(names) == 1})
			}
		}
	}
	return s
}

func (s *suppressions) refuse(span parser.Span, format string, args ...any) {
	s.bad = append(s.bad, diagnostic(badSuppression, span, format, args...))
}

func (s *suppressions) add(one *suppression) {
	one.rule = s.file.Syntax.Text[one.name.Start:one.name.End]
	switch rule, err := Find(one.rule); {
	case err != nil:
		s.refuse(one.name, "%v", err)
	case rule.Fatal:
		s.refuse(one.name, "`%s` leaves an expression unusable, so it cannot be suppressed", rule.Name)
	default:
		if s.all = append(s.all, one); s.byScope[one.scope] == nil {
			s.byScope[one.scope] = one
		}
	}
}

// scopeOf says what a widl:ignore covers. One after a declaration's end covers it all, so that it holds
// when the declaration is wrapped over several lines.
func scopeOf(syntax *parser.File, comment parser.Span) scope {
	line := syntax.LineAt(comment.Start)
	next, inside := syntax.DeclarationAt(comment.Start)
	if inside && syntax.Declarations[next].Range().End == comment.Start {
		next, inside = next+1, false
	}
	switch alone := standsAlone(syntax, comment); {
	case !inside && alone:
		return scope{declaration: next + 1}
	case !inside:
		return scope{declaration: next}
	case alone:
		for end := syntax.LineAt(syntax.Declarations[next].Range().End); line < end && holdsNoCode(syntax, line); {
			line++
		}
	}
	return scope{line: line}
}

func standsAlone(syntax *parser.File, comment parser.Span) bool {
	return isSpace(syntax.Text[syntax.Line(syntax.LineAt(comment.Start)).Start:comment.Start])
}

func holdsNoCode(syntax *parser.File, line int) bool {
	span := syntax.Line(line)
	text := strings.TrimSpace(syntax.Text[span.Start:span.End])
	return text == "" || text[0] == '#'
}

// cover reports whether a finding that starts at an offset is suppressed, and credits the nearest comment.
func (s *suppressions) cover(rule string, offset int) bool {
	if len(s.byScope) == 0 {
		return false
	}
	scopes := []scope{{rule: rule, line: s.file.Syntax.LineAt(offset)}, {rule: rule}, {rule: rule}}
	if index, inside := s.file.Syntax.DeclarationAt(offset); inside {
		scopes[1].declaration = index + 1
	}
	for _, where := range scopes {
		if one := s.byScope[where]; one != nil {
			one.silenced = append(one.silenced, offset)
			return true
		}
	}
	return false
}
