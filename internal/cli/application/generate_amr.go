package application

import (
	"context"
	"errors"
	"iter"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/amr"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/records"
)

type amrFlags struct {
	File    string `arg:"" help:"Graphs in PENMAN notation; - for standard input."`
	Lexicon string `placeholder:"FILE" help:"Words for concepts, in lines such as \"poulet = chicken, hen\"."`
	generationFlags
}

func (f amrFlags) open(ctx context.Context, s *command.Session) (*frontend.Batch[*amr.Graph], error) {
	lexicon, err := f.readLexicon(s)
	if err != nil {
		return nil, err
	}
	read := func(lines *records.Reader) iter.Seq2[*amr.Graph, error] { return amr.Read(lines, lexicon) }
	batch, err := openGeneration(ctx, s, f.generationFlags, f.File, amr.Defaults(), corpus.Records(s.Texts(), f.File, read))
	if err == nil && !template.IsEnglish(batch.Settings.Language) {
		err = errors.New("the grammar for AMR writes only English, and the settings name another language")
	}
	return batch, err
}

func (f amrFlags) readLexicon(s *command.Session) (amr.Lexicon, error) {
	if f.Lexicon == "-" && f.File == "-" {
		return nil, errors.New("the graphs and the lexicon cannot both be standard input")
	} else if f.Lexicon != "" {
		return corpus.ReadRecords(s.Texts(), f.Lexicon, amr.English().Extended)
	}
	return amr.English(), nil
}

type generateAMRCommand struct {
	amrFlags
	sentenceFlags
}

const amrComment = `Each name that starts with "line-" holds the sentences of the graph at that line. The private
names after it are its phrases, each in one form.`

func (c *generateAMRCommand) Run(ctx context.Context, s *command.Session) error {
	batch, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	return generate(ctx, s, c.sentenceFlags, batch, amrComment, amr.Capitalized)
}

type evalAMRCommand struct {
	amrFlags
	comparisonFlags
}

func (c *evalAMRCommand) Run(ctx context.Context, s *command.Session) error {
	batch, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	const lack = `the graph has no sentence to compare with; put one above it, after "# ::snt"`
	return evalGeneration(ctx, s, c.comparisonFlags, batch, lack, baseline[*amr.Graph]{"concepts-in-order", (*amr.Graph).Concepts})
}
