// Package application holds the commands of the front ends and the experiments. A front end adds a file of flags
// here, which hands its [frontend.Batch] to [runBatch], [evalBatch] and [tuneBatch].
package application

// Commands lists them.
type Commands struct {
	Translate translateCommand `cmd:"" help:"Translate sentences with a phrase table."`
	Headline  headlineCommand  `cmd:"" help:"Write a headline for each article."`
	Order     orderCommand     `cmd:"" help:"Put each document's sentences in their most coherent order."`
	Generate  struct {
		AMR   generateAMRCommand   `cmd:"" name:"amr" help:"Write a sentence for each Abstract Meaning Representation."`
		Tree  generateTreeCommand  `cmd:"" help:"Order and inflect the lemmas of each dependency tree."`
		Train generateTrainCommand `cmd:"" help:"Learn orders and word forms from a treebank."`
	} `cmd:"" help:"Write sentences from meanings (AMR) and from trees."`
	Learn     learnCommand `cmd:"" help:"Learn a library of templates from examples of values and texts."`
	Coherence struct {
		Train coherenceTrainCommand `cmd:"" help:"Train a coherence model on documents whose sentences are in order."`
	} `cmd:"" help:"Train models of how sentences follow each other."`
	Eval struct {
		Order       evalOrderCommand       `cmd:"" help:"Restore sentences from their bags of words, and compare the searches."`
		Grammar     evalGrammarCommand     `cmd:"" help:"Count how often the models prefer a grammatical sentence to its ungrammatical twin."`
		Translation evalTranslationCommand `cmd:"" help:"Translate sentences, and compare them with references by BLEU."`
		Headline    evalHeadlineCommand    `cmd:"" help:"Score headlines by ROUGE, beside the baselines Lead10 and Keywords."`
		AMR         evalAMRCommand         `cmd:"" name:"amr" help:"Write sentences from AMR graphs, and compare them with their own by BLEU."`
		Tree        evalTreeCommand        `cmd:"" help:"Restore a treebank's sentences from their unordered lemmas, and score them by BLEU."`
		Learn       evalLearnCommand       `cmd:"" help:"Learn a library, and judge it on other examples by BLEU and by its facts."`
		Discourse   evalDiscourseCommand   `cmd:"" help:"Restore shuffled documents, and compare the coherence models and the searches."`
	} `cmd:"" help:"Run an experiment of the thesis on your own data."`
}

// TuneCommands go under `widl tune`.
type TuneCommands struct {
	Headline    tuneHeadlineCommand    `cmd:"" help:"Raise ROUGE-2 on articles that have headlines."`
	Translation tuneTranslationCommand `cmd:"" help:"Raise the BLEU of translations against references."`
}
