// Command english rebuilds the embedded English model: Sphinx's trigram of speech, mixed with one of written text.
// It needs apt-get, dpkg-deb and micromamba, but not root, and gives the same bytes each time.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/realize/ngram"
)

const (
	speechWeight = 0.8
	// Speech only guesses at what follows a comma, which the text has seen.
	speechWeightAfterComma = 0.4
	// leastLoss is about the least at which the model fits in maxBytes.
	leastLoss = 2.4e-9
	valueBits = 8
	maxBytes  = 25_000_000
)

func main() {
	output := flag.String("o", "realize/ngram/english.wlm", "the `file` to write")
	flag.Parse()
	if err := rebuild(*output); err != nil {
		fmt.Fprintln(os.Stderr, "english:", err)
		os.Exit(1)
	}
}

func rebuild(output string) error {
	scratch, err := os.MkdirTemp("", "widl-english")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	speech, err := downloadSphinx(scratch)
	if err != nil {
		return err
	}
	text, err := downloadText(scratch)
	if err != nil {
		return err
	}
	arpaPath := filepath.Join(scratch, "english.arpa")
	mix, err := blend(speech, text, arpaPath)
	if err != nil {
		return err
	}
	punctuate(mix)
	mix.prune(leastLoss)
	finish(mix)
	exact, err := mix.compile(arpaPath)
	if err != nil {
		return err
	}
	model, err := exact.Quantize(valueBits)
	if err != nil {
		return err
	}
	return save(model, output)
}

func blend(speech table, text [][]string, arpaPath string) (table, error) {
	teachWriting(speech)
	spoken, err := speech.compile(arpaPath)
	if err != nil {
		return nil, err
	}
	hideRareWords(text, speech[context{}])
	written, err := ngram.Train(slices.Values(text), ngram.TrainOptions{Order: 3, Prune: []int{0, 1}})
	if err != nil {
		return nil, err
	}
	mix, err := mixOf(spoken, written, speechWeight)
	if err != nil {
		return nil, err
	}
	bookish, err := mixOf(spoken, written, speechWeightAfterComma)
	if err != nil {
		return nil, err
	}
	for c, r := range bookish {
		if c[1] == "," {
			mix[c] = r
		}
	}
	return mix, nil
}

func mixOf(spoken, written *ngram.Model, spokenWeight float64) (table, error) {
	mix, err := ngram.Mix([]*ngram.Model{spoken, written}, []float64{spokenWeight, 1 - spokenWeight})
	if err != nil {
		return nil, err
	}
	return tableOf(mix)
}

func save(model *ngram.Model, output string) error {
	var packed bytes.Buffer
	if _, err := model.WriteTo(&packed); err != nil {
		return err
	}
	if packed.Len() > maxBytes {
		return fmt.Errorf("the model takes %d bytes, and may take %d", packed.Len(), maxBytes)
	}
	fmt.Printf("%s: %d bytes, SHA-256 %x\n", output, packed.Len(), sha256.Sum256(packed.Bytes()))
	// The package that this command imports embeds the output, so it must never be left half written.
	return rewrite.Atomically(output, func(w io.Writer) error {
		_, err := packed.WriteTo(w)
		return err
	})
}
