// Package application holds the commands of the front ends and the experiments. A front end adds a file of flags
// here, which hands its [frontend.Batch] to [runBatch], [evalBatch] and [tuneBatch].
package application

// Commands lists them.
type Commands struct {
	Translate translateCommand `cmd:"" help:"Translate sentences with a phrase table."`
	Headline  headlineCommand  `cmd:"" help:"Write a headline for each article."`
	Order     orderCommand     `cmd:"" help:"Put each document's sentences in their most coherent order."`
	Coherence struct {
		Train coherenceTrainCommand `cmd:"" help:"Train a coherence model on documents whose sentences are in order."`
	} `cmd:"" help:"Train models of how sentences follow each other."`
	Eval struct {
		Order       evalOrderCommand       `cmd:"" help:"Restore sentences from their bags of words, and compare the searches."`
		Grammar     evalGrammarCommand     `cmd:"" help:"Count how often the models prefer a grammatical sentence to its ungrammatical twin."`
		Translation evalTranslationCommand `cmd:"" help:"Translate sentences, and compare them with references by BLEU."`
		Headline    evalHeadlineCommand    `cmd:"" help:"Score headlines by ROUGE, beside the baselines Lead10 and Keywords."`
		Discourse   evalDiscourseCommand   `cmd:"" help:"Restore shuffled documents, and compare the coherence models and the searches."`
	} `cmd:"" help:"Run an experiment of the thesis on your own data."`
}

// TuneCommands go under `widl tune`.
type TuneCommands struct {
	Headline    tuneHeadlineCommand    `cmd:"" help:"Raise ROUGE-2 on articles that have headlines."`
	Translation tuneTranslationCommand `cmd:"" help:"Raise the BLEU of translations against references."`
}
