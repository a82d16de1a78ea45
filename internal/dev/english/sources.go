package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	sphinxPackage = "pocketsphinx-en-us"
	sphinxPath    = "usr/share/pocketsphinx/model/en-us/en-us.lm.bin"
	// sphinxSHA256 is that of the file in version 0.8+5prealpha+1-15 of the package.
	sphinxSHA256 = "db21d0642286677699e6dbc859d2e5395570222361999387ce60f6e1d01995d6"

	textPackage = "nltk_data=2022.05.27"
	// textSHA256 is that of all the files of the corpora, joined in the order that they are read.
	textSHA256 = "fa9184b63bef88923130ac73d473023b1f0b059a08fcd1fa0c8a4b160200641e"
)

// corpora are the parts of the text package that are used, each with the way to get sentences from its files.
var corpora = []struct {
	pattern   string
	sentences func(file string) []string
}{
	{"framenet_v17/lu/*.xml", frameNetExamples},
	{"wordnet2021/data.*", wordNetExamples},
	{"state_union/*.txt", speech},
	// These leave out the Bible, verse, plays and Moby-Dick, which are far from everyday English.
	{"gutenberg/austen-*", book},
	{"gutenberg/bryant-*", book},
	{"gutenberg/burgess-*", book},
	{"gutenberg/carroll-*", book},
	{"gutenberg/chesterton-*", book},
	{"gutenberg/edgeworth-*", book},
}

func downloadSphinx(folder string) (table, error) {
	if err := run(folder, "apt-get", "download", sphinxPackage); err != nil {
		return nil, err
	}
	archives, err := filepath.Glob(filepath.Join(folder, "*.deb"))
	if err != nil || len(archives) != 1 {
		return nil, fmt.Errorf("apt-get left %d archives instead of one", len(archives))
	}
	if err := run(folder, "dpkg-deb", "--extract", archives[0], "."); err != nil {
		return nil, err
	}
	file, err := os.ReadFile(filepath.Join(folder, sphinxPath))
	if err != nil {
		return nil, err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(file)); sum != sphinxSHA256 {
		return nil, fmt.Errorf("%s has SHA-256 %s instead of %s", sphinxPath, sum, sphinxSHA256)
	}
	return readSphinx(file), nil
}

// downloadText gives the words of each distinct sentence of the corpora.
func downloadText(folder string) ([][]string, error) {
	prefix := filepath.Join(folder, "text")
	if err := run(folder, "micromamba", "create", "--yes", "--no-deps", "--prefix", prefix, "--channel", "conda-forge", textPackage); err != nil {
		return nil, err
	}
	var sentences [][]string
	hash, seen := sha256.New(), map[string]bool{}
	for _, corpus := range corpora {
		paths, err := filepath.Glob(filepath.Join(prefix, "lib/nltk_data/corpora", corpus.pattern))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			file, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			hash.Write(file)
			for _, sentence := range corpus.sentences(string(file)) {
				if line := strings.Join(wordsOf(sentence), " "); !seen[line] {
					seen[line], sentences = true, append(sentences, strings.Fields(line))
				}
			}
		}
	}
	if sum := fmt.Sprintf("%x", hash.Sum(nil)); sum != textSHA256 {
		return nil, fmt.Errorf("the corpora of %s have SHA-256 %s instead of %s", textPackage, sum, textSHA256)
	}
	return sentences, nil
}

func run(folder, program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}
