// Package expression holds the commands that look at the expressions of one text.
package expression

// Commands lists them.
type Commands struct {
	Realize realizeCommand `cmd:"" help:"Print the best sentences of each expression."`
	Say     sayCommand     `cmd:"" help:"Print the sentence that a template gives for some values, or for each record of a file."`
	Score   scoreCommand   `cmd:"" help:"Say whether an expression can produce a text, and why it is not the best."`
	Sample  sampleCommand  `cmd:"" help:"Print random sentences of each expression."`
	Stats   statsCommand   `cmd:"" help:"Print the size, width and other metrics of each expression."`
	Expand  expandCommand  `cmd:"" help:"Print templates as plain expressions, with their values filled in."`
	Graph   graphCommand   `cmd:"" help:"Print an expression's graph for Graphviz, or its acceptor for OpenFst."`
}
