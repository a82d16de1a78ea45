package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/headline"
)

type articleRead = record[*headline.Article]

type headlinedArticlesArg struct {
	File string `arg:"" help:"Articles with their headlines, as JSON Lines or CoNLL-U; - for standard input."`
}

// headlinedArticles refuses a file with any fault, since a score on the rest would mislead.
func (a headlinedArticlesArg) headlinedArticles(s *session) ([]articleRead, error) {
	var all []articleRead
	for read := range readRecords(s, a.File, headline.Read) {
		switch {
		case read.err != nil:
			return nil, read.err
		case strings.TrimSpace(read.value.Reference) != "":
			all = append(all, read)
		case !read.value.IsEmpty():
			return nil, fmt.Errorf(`%s:%d: the article has no headline to compare with; give it a "headline" in JSON Lines, `+
				`or a comment "# headline = …" in CoNLL-U`, inputName(a.File), read.value.Line)
		}
	}
	if all == nil {
		return nil, errors.New(inputName(a.File) + " has no article")
	}
	return all, nil
}
