package ide

import (
	"context"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
)

const (
	// briefTimeout is what a search gets before others have their turn.
	briefTimeout = 50 * time.Millisecond
	// editorMemory replaces the default limit, which suits a command but not a server that stays open.
	editorMemory = 128 << 20
)

type searchKey struct {
	expr     digest
	settings string
	k        int
	fragment bool
}

// SearchJob gives the job whose value is the [realize.Result] for an expression's k best texts. It is
// nil if the expression is, or the settings are not usable yet.
func SearchJob(expr *analysis.Expr, settings *Settings, k int, fragment bool) *Job {
	options, usable := settings.Options()
	if expr == nil || !usable {
		return nil
	}
	options.K, options.Fragment = k, fragment
	if options.Memory == realize.DefaultMemory {
		options.Memory = editorMemory
	}
	run := func(ctx context.Context, brief bool) (Outcome, error) {
		limited := options
		hurried := brief && (options.Timeout == 0 || options.Timeout > briefTimeout)
		if hurried {
			limited.Timeout = briefTimeout
		}
		result, err := realize.Search(ctx, expr, limited)
		if err != nil {
			return Outcome{}, err
		}
		return Outcome{Value: result, Final: result.Optimal || !hurried, Bytes: bytesOf(result)}, nil
	}
	return &Job{Key: searchKey{digestOf(expr), settings.key, k, fragment}, Run: run}
}

func bytesOf(result realize.Result) int {
	const perRealization = 128
	bytes := 0
	for _, r := range result.Realizations {
		bytes += perRealization + len(r.Text) + 8*len(r.Features.Columns)
	}
	return bytes
}
