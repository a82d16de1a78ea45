package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/dev/corpora"
)

const (
	sphinxPackage = "pocketsphinx-en-us"
	sphinxPath    = "usr/share/pocketsphinx/model/en-us/en-us.lm.bin"
	// sphinxSHA256 is that of the file in version 0.8+5prealpha+1-15 of the package.
	sphinxSHA256 = "db21d0642286677699e6dbc859d2e5395570222361999387ce60f6e1d01995d6"

	// textSHA256 is that of all the files of the corpora, joined in the order that they are read.
	textSHA256 = "fa9184b63bef88923130ac73d473023b1f0b059a08fcd1fa0c8a4b160200641e"
)

// texts are the parts of NLTK's data that are used, each with the way to get sentences from its files.
var texts = []struct {
	pattern   string
	sentences func(file string) []string
}{
	{"framenet_v17/lu/*.xml", frameNetExamples},
	{"wordnet2021/data.*", corpora.WordNetExamples},
	{"state_union/*.txt", corpora.Speech},
	// These leave out the Bible, verse, plays and Moby-Dick, which are far from everyday English.
	{"gutenberg/austen-*", corpora.Book},
	{"gutenberg/bryant-*", corpora.Book},
	{"gutenberg/burgess-*", corpora.Book},
	{"gutenberg/carroll-*", corpora.Book},
	{"gutenberg/chesterton-*", corpora.Book},
	{"gutenberg/edgeworth-*", corpora.Book},
}

func downloadSphinx(folder string) (table, error) {
	if err := corpora.DownloadDebian(folder, sphinxPackage); err != nil {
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
	root, err := corpora.DownloadNLTK(folder)
	if err != nil {
		return nil, err
	}
	var sentences [][]string
	hash, seen := sha256.New(), map[string]bool{}
	for _, corpus := range texts {
		paths, err := filepath.Glob(filepath.Join(root, corpus.pattern))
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
		return nil, fmt.Errorf("the corpora of %s have SHA-256 %s instead of %s", corpora.NLTKPackage, sum, textSHA256)
	}
	return sentences, nil
}
