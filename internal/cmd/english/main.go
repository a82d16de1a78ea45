// Command english rebuilds the embedded English model from Debian's pocketsphinx-en-us.
// It needs apt-get and dpkg-deb, but not root, and gives the same bytes each time.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/widl-lang/widl/realize/ngram"
)

const (
	sourcePackage = "pocketsphinx-en-us"
	sourcePath    = "usr/share/pocketsphinx/model/en-us/en-us.lm.bin"
	// sourceSHA256 is that of the file in version 0.8+5prealpha+1-15 of the package.
	sourceSHA256 = "db21d0642286677699e6dbc859d2e5395570222361999387ce60f6e1d01995d6"

	valueBits = 10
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
	source, err := download(scratch)
	if err != nil {
		return err
	}
	lists := readSphinx(source)
	lists[0] = append(lists[0], unknownWord(lists[0]))
	model, err := compile(lists, filepath.Join(scratch, "english.arpa"))
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	if _, err := model.WriteTo(&packed); err != nil {
		return err
	}
	if packed.Len() > maxBytes {
		return fmt.Errorf("the model takes %d bytes, and may take %d", packed.Len(), maxBytes)
	}
	// The package that this command imports embeds the output, so it must never be left half written.
	if err := os.WriteFile(output+".new", packed.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Printf("%s: %d bytes, SHA-256 %x\n", output, packed.Len(), sha256.Sum256(packed.Bytes()))
	return os.Rename(output+".new", output)
}

func download(folder string) ([]byte, error) {
	if err := run(folder, "apt-get", "download", sourcePackage); err != nil {
		return nil, err
	}
	archives, err := filepath.Glob(filepath.Join(folder, "*.deb"))
	if err != nil || len(archives) != 1 {
		return nil, fmt.Errorf("apt-get left %d archives instead of one", len(archives))
	}
	if err := run(folder, "dpkg-deb", "--extract", archives[0], "."); err != nil {
		return nil, err
	}
	source, err := os.ReadFile(filepath.Join(folder, sourcePath))
	if err != nil {
		return nil, err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(source)); sum != sourceSHA256 {
		return nil, fmt.Errorf("%s has SHA-256 %s instead of %s", sourcePath, sum, sourceSHA256)
	}
	return source, nil
}

func run(folder, program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func compile(lists [][]gram, arpaPath string) (*ngram.Model, error) {
	file, err := os.Create(arpaPath)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(writeARPA(file, lists), file.Close()); err != nil {
		return nil, err
	}
	exact, err := ngram.Open(arpaPath)
	if err != nil {
		return nil, err
	}
	for _, warning := range exact.Warnings() {
		fmt.Fprintln(os.Stderr, "english: warning:", warning)
	}
	return exact.Quantize(valueBits)
}
