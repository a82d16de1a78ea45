package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/widl-lang/widl/internal/headline"
)

// An articleRead is an article, or the fault that stands in its place.
type articleRead struct {
	*headline.Article
	err error
}

func inputName(path string) string {
	if path == "-" {
		return stdinName
	}
	return path
}

// articles streams a file, which may be gzipped, or standard input.
func (s *session) articles(path string) iter.Seq[articleRead] {
	return func(yield func(articleRead) bool) {
		raw := s.stdin
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				yield(articleRead{err: err})
				return
			}
			defer file.Close()
			raw = file
		}
		text, kind, err := openContent(raw)
		if kind == modelContent {
			err = fmt.Errorf("it is %s, not an article", kind)
		}
		if err != nil {
			yield(articleRead{err: fmt.Errorf("%s: %w", inputName(path), err)})
			return
		}
		for article, err := range headline.Read(inputName(path), text) {
			if !yield(articleRead{article, err}) {
				return
			}
		}
	}
}

type headlinedArticlesArg struct {
	File string `arg:"" help:"Articles with their headlines, as JSON Lines or CoNLL-U; - for standard input."`
}

// headlinedArticles refuses a file with any fault, since a score on the rest would mislead.
func (a headlinedArticlesArg) headlinedArticles(s *session) ([]articleRead, error) {
	var all []articleRead
	for read := range s.articles(a.File) {
		switch {
		case read.err != nil:
			return nil, read.err
		case strings.TrimSpace(read.Reference) != "":
			all = append(all, read)
		case !read.IsEmpty():
			return nil, fmt.Errorf(`%s:%d: the article has no headline to compare with; give it a "headline" in JSON Lines, `+
				`or a comment "# headline = …" in CoNLL-U`, inputName(a.File), read.Line)
		}
	}
	if all == nil {
		return nil, errors.New(inputName(a.File) + " has no article")
	}
	return all, nil
}
