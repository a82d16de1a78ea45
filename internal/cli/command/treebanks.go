package command

import (
	"iter"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/records"
)

// ReadTreebanks adds the trees of some files and folders to a document, and stops at the first fault.
func (s *Session) ReadTreebanks(arguments []string, into conllu.Document) error {
	files, err := s.Texts().Open(arguments)
	if err != nil {
		return err
	}
	bar := s.StartSpinner("reading")
	defer bar.Close()
	read := func(lines *records.Reader) iter.Seq2[conllu.Document, error] {
		return conllu.Read(lines, func(int) conllu.Document { return into })
	}
	for _, path := range files.Paths {
		// A treebank's folder also holds its licence and its plain text.
		if !slices.Contains(arguments, path) && !strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".conllu") {
			continue
		}
		for _, err := range corpus.Records(s.Texts(), path, read) {
			if err != nil {
				return err
			}
		}
	}
	return nil
}
