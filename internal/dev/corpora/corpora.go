// Package corpora downloads and reads the public texts from which the embedded models are made.
package corpora

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/prose"
)

// NLTKPackage is conda-forge's copy of NLTK's data collection.
const NLTKPackage = "nltk_data=2022.05.27"

// DownloadNLTK unpacks [NLTKPackage] under a folder, and gives the folder of its corpora.
func DownloadNLTK(folder string) (string, error) {
	prefix := filepath.Join(folder, "text")
	err := Run(folder, "micromamba", "create", "--yes", "--no-deps", "--prefix", prefix, "--channel", "conda-forge", NLTKPackage)
	return filepath.Join(prefix, "lib/nltk_data/corpora"), err
}

// DownloadDebian unpacks a Debian package into a folder.
func DownloadDebian(folder, name string) error {
	if err := Run(folder, "apt-get", "download", name); err != nil {
		return err
	}
	archives, err := filepath.Glob(filepath.Join(folder, name+"_*.deb"))
	if err != nil || len(archives) != 1 {
		return fmt.Errorf("apt-get left %d archives of %s instead of one", len(archives), name)
	}
	return Run(folder, "dpkg-deb", "--extract", archives[0], ".")
}

// Run runs a program in a folder. Its output is shown only if it fails.
func Run(folder, program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

var (
	quotation = regexp.MustCompile(`"[^"]+"`)
	aside     = regexp.MustCompile(`\((?i:applause|laughter)[^)]*\)|\[[^]]*\]|_`)
)

// WordNetExamples leaves out examples that are mere phrases, as far as their length tells.
func WordNetExamples(file string) (sentences []string) {
	for line := range strings.Lines(file) {
		for _, example := range quotation.FindAllString(line, -1) {
			if strings.Count(example, " ") >= 3 {
				sentences = append(sentences, strings.Trim(example, `"`))
			}
		}
	}
	return sentences
}

// Speech gives the sentences of a file in which each line is a paragraph.
func Speech(file string) []string { return Book(strings.ReplaceAll(file, "\n", "\n\n")) }

// Book gives the sentences of a file with blank lines between its paragraphs.
func Book(file string) []string {
	return slices.Collect(prose.Sentences(aside.ReplaceAllString(strings.ToValidUTF8(file, " "), "")))
}
