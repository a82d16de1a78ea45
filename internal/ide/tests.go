package ide

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Test is an `expect` line, or a fault that may hide one and so fails `widl test`.
type Test struct {
	Span  parser.Span
	Label string
	// Revision changes whenever the result may.
	Revision string
	// Decision is nil until the test is run.
	Decision *Decision
}

var expectLine = regexp.MustCompile(`(?mi)^\s*e[xpect]{3,8}\b`)

// Tests lists a file's tests in source order. A fault in a line that does not look like an expectation is
// listed only by a run, since any half-typed line has one.
func (s *Snapshot) Tests(ctx context.Context, file *analysis.File, run bool) (tests []Test, err error) {
	settings, fault := s.Config(file.Path)
	if fault != nil {
		settings = config.Default()
	}
	described := fmt.Sprint(describeSettings(settings), fault)
	for _, e := range expect.In(file) {
		var meaning Digest
		if expr := locate.Tested(e).Expr; expr != nil {
			meaning = DigestOf(expr)
		}
		tests = append(tests, Test{Span: e.Declaration.Range(), Label: e.Label(), Revision: revisionOf(meaning, described)})
	}
	if run && len(tests) > 0 {
		decisions, err := s.Decide(ctx, file)
		if err != nil {
			return nil, err
		}
		for i := range decisions {
			tests[i].Decision = &decisions[i]
		}
	}
	for _, hiding := range expect.Hidden(file, &settings.Lint) {
		span := file.Syntax.Line(file.Syntax.LineAt(hiding.Span.Start))
		test := Test{Span: span, Label: strings.TrimSpace(file.Syntax.Text[span.Start:span.End]), Revision: revisionOf(hiding.Message)}
		if index, inside := file.Syntax.DeclarationAt(hiding.Span.Start); inside {
			span = file.Syntax.Declarations[index].Range()
		}
		if run {
			test.Decision = &Decision{Outcome: expect.Fail, Message: hiding.Message}
		}
		if run || expectLine.MatchString(file.Syntax.Text[span.Start:span.End]) {
			tests = append(tests, test)
		}
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return a.Span.Start - b.Span.Start })
	return tests, nil
}

func revisionOf(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, parts...)))
}
