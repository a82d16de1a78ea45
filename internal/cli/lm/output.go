package lm

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize/ngram"
)

// OutputFlag names the model to write.
type OutputFlag struct {
	Output string `short:"o" required:"" placeholder:"MODEL" help:"Write the model here: as ARPA if the name ends in .arpa or .arpa.gz or is -, and otherwise in the binary format."`
}

func (f OutputFlag) toStdout() bool { return f.Output == "-" }

func (f OutputFlag) isARPA() bool {
	return f.toStdout() || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(f.Output), ".gz"), ".arpa")
}

// CheckOutput refuses, before the long work, an output that cannot be written or would destroy something.
func (f OutputFlag) CheckOutput(inputs []string) error {
	switch f.Output {
	case "-":
		return nil
	case "":
		return errors.New("--output needs a file name")
	case config.Builtin, config.BuiltinSyntax:
		return fmt.Errorf("%s is the name of the embedded model; choose another output", f.Output)
	}
	if output, err := os.Stat(f.Output); err == nil && output.Mode().IsRegular() {
		for _, path := range inputs {
			if input, err := os.Stat(path); err == nil && os.SameFile(input, output) {
				return fmt.Errorf("%s is both an input and the output", f.Output)
			}
		}
		// A slip such as `-o *.txt` names the first text as the output.
		if kind, err := corpus.KindOfFile(f.Output); err == nil && kind != corpus.Model && output.Size() > 0 {
			return fmt.Errorf("%s exists and is not a model, so it was left alone", f.Output)
		}
	}
	return rewrite.CheckWritable(f.Output)
}

func (f OutputFlag) writeModel(s *command.Session, model *ngram.Model) error {
	if f.toStdout() {
		return model.WriteARPA(s.Out)
	}
	encode := model.WriteARPA
	if !f.isARPA() {
		encode = func(w io.Writer) error {
			_, err := model.WriteTo(w)
			return err
		}
	}
	err := rewrite.Atomically(f.Output, func(w io.Writer) error {
		if !strings.HasSuffix(strings.ToLower(f.Output), ".gz") {
			return encode(w)
		}
		zipped := gzip.NewWriter(w)
		return cmp.Or(encode(zipped), zipped.Close())
	})
	if err == nil {
		s.Note("wrote %s: %s", f.Output, describeCounts(model.Info().Counts))
	}
	return err
}

func describeCounts(counts []int) string {
	parts := make([]string, len(counts))
	for n, count := range counts {
		parts[n] = display.Plural(count, fmt.Sprintf("%d-gram", n+1))
	}
	return strings.Join(parts, ", ")
}
