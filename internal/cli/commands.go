package cli

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/system/version"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/lsp"
)

// commands lists them in the groups of `widl --help`, the daily ones first.
type commands struct {
	Realize realizeCommand `cmd:"" group:"Expressions:" help:"Print the best sentences of each expression."`
	Score   scoreCommand   `cmd:"" group:"Expressions:" help:"Say whether an expression can produce a text, and why it is not the best."`
	Sample  sampleCommand  `cmd:"" group:"Expressions:" help:"Print random sentences of each expression."`
	Stats   statsCommand   `cmd:"" group:"Expressions:" help:"Print the size, width and other metrics of each expression."`
	Graph   graphCommand   `cmd:"" group:"Expressions:" help:"Print an expression's graph for Graphviz, or its acceptor for OpenFst."`

	Init    initCommand    `cmd:"" group:"Libraries:" help:"Start a library: write a widl.toml and a first file."`
	Lint    lintCommand    `cmd:"" group:"Libraries:" help:"Check files for mistakes, and fix them."`
	Fmt     fmtCommand     `cmd:"" group:"Libraries:" help:"Rewrite files in the standard layout."`
	Test    testCommand    `cmd:"" group:"Libraries:" help:"Check the expect lines of files."`
	Explain explainCommand `cmd:"" group:"Libraries:" help:"Describe a rule of the linter, or list them all."`

	LM   lmCommand `cmd:"" name:"lm" group:"Models and weights:" help:"Train, mix, choose, compile and inspect language models."`
	Tune struct {
		Library     tuneLibraryCommand     `cmd:"" default:"withargs" help:"Make the \"expect … best\" lines of files hold. \"widl tune PATH…\" does the same."`
		Headline    tuneHeadlineCommand    `cmd:"" help:"Raise ROUGE-2 on articles that have headlines."`
		Translation tuneTranslationCommand `cmd:"" help:"Raise the BLEU of translations against references."`
	} `cmd:"" group:"Models and weights:" help:"Fit the weights of the score to the texts that you want."`

	Translate translateCommand `cmd:"" group:"Applications of the thesis:" help:"Translate sentences with a phrase table."`
	Headline  headlineCommand  `cmd:"" group:"Applications of the thesis:" help:"Write a headline for each article."`
	Order     orderCommand     `cmd:"" group:"Applications of the thesis:" help:"Put each document's sentences in their most coherent order."`
	Coherence struct {
		Train coherenceTrainCommand `cmd:"" help:"Train a coherence model on documents whose sentences are in order."`
	} `cmd:"" group:"Applications of the thesis:" help:"Train models of how sentences follow each other."`
	Eval struct {
		Order       evalOrderCommand       `cmd:"" help:"Restore sentences from their bags of words, and compare the searches."`
		Translation evalTranslationCommand `cmd:"" help:"Translate sentences, and compare them with references by BLEU."`
		Headline    evalHeadlineCommand    `cmd:"" help:"Score headlines by ROUGE, beside the baselines Lead10 and Keywords."`
		Discourse   evalDiscourseCommand   `cmd:"" help:"Restore shuffled documents, and compare the coherence models and the searches."`
	} `cmd:"" group:"Applications of the thesis:" help:"Run an experiment of the thesis on your own data."`

	LSP          lspCommand       `cmd:"" name:"lsp" group:"Other:" help:"Serve an editor over standard input and output."`
	PrintVersion versionCommand   `cmd:"" name:"version" group:"Other:" help:"Print the version."`
	Version      kong.VersionFlag `help:"Print the version."`
}

type lspCommand struct {
	Stdio bool `help:"Changes nothing. Many editors pass it."`
}

func (lspCommand) Run(ctx context.Context, s *session) error {
	// The protocol asks for status 1 when the client leaves without a shutdown.
	if err := lsp.Serve(ctx, s.stdin, s.stdout, s.stderr); err != nil {
		s.say(terminal.Red, "error", err.Error())
		s.foundFault()
	}
	return nil
}

var versionLine = "widl " + version.String()

type versionCommand struct{}

func (versionCommand) Run(s *session) error {
	_, err := fmt.Fprintln(s.out, versionLine)
	return err
}
