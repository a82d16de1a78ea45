// Command syntax rebuilds the embedded syntax model: public English texts, parsed by spaCy. It needs apt-get, dpkg-deb, npm,
// tar and micromamba, but not root.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/dev/corpora"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/records"
)

const maxBytes = 6_000_000

var parserPackages = []string{"python=3.12", "spacy=3.8", "spacy-model-en_core_web_md=3.8.0"}

//go:embed parse.py
var parseScript string

func main() {
	output := flag.String("o", "internal/scoring/dependency/english.wsm", "the `file` to write")
	flag.Parse()
	if err := rebuild(context.Background(), *output); err != nil {
		fmt.Fprintln(os.Stderr, "syntax:", err)
		os.Exit(1)
	}
}

func rebuild(ctx context.Context, output string) error {
	scratch, err := os.MkdirTemp("", "widl-syntax")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := download(scratch); err != nil {
		return err
	}
	sentences, err := readSentences(scratch)
	if err != nil {
		return err
	}
	var trainer dependency.Trainer
	if err := parse(ctx, scratch, sentences, &trainer); err != nil {
		return err
	}
	if err := addInflections(scratch, &trainer); err != nil {
		return err
	}
	model, err := trainer.Train(ctx)
	if err != nil {
		return err
	}
	return save(model, output)
}

func parse(ctx context.Context, folder string, sentences []string, trainer *dependency.Trainer) error {
	const sentencesPerRun = 20_000
	prefix := filepath.Join(folder, "spacy")
	if err := corpora.Run(folder, "micromamba", append([]string{"create", "--yes", "--prefix", prefix, "--channel", "conda-forge"}, parserPackages...)...); err != nil {
		return err
	}
	return parallel.Map(ctx, runtime.GOMAXPROCS(0), slices.Chunk(sentences, sentencesPerRun), func(ctx context.Context, lines []string) ([]byte, error) {
		command := exec.CommandContext(ctx, filepath.Join(prefix, "bin", "python"), "-c", parseScript)
		command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "PYTHONUTF8=1")
		command.Stdin, command.Stderr = strings.NewReader(strings.Join(lines, "\n")), os.Stderr
		return command.Output()
	}, func(trees []byte) error {
		lines, err := records.NewReader("spaCy's output", bytes.NewReader(trees))
		if err != nil {
			return err
		}
		for _, err := range conllu.Read(lines, func(int) *dependency.Trainer { return trainer }) {
			if err != nil {
				return err
			}
		}
		fmt.Printf("parsed %d words\n", trainer.Words())
		return nil
	})
}

func save(model *dependency.Model, output string) error {
	var packed bytes.Buffer
	if err := model.Write(&packed); err != nil {
		return err
	}
	if packed.Len() > maxBytes {
		return fmt.Errorf("the model takes %d bytes, and may take %d", packed.Len(), maxBytes)
	}
	fmt.Printf("%s: %d bytes, %+v\n", output, packed.Len(), model.Info())
	// The package that this command imports embeds the output, so it must never be left half written.
	return rewrite.Atomically(output, func(w io.Writer) error {
		_, err := packed.WriteTo(w)
		return err
	})
}
