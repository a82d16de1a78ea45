// Package scoring is the interface through which search sees a model. Start with [Scorer], which a [Model] gives
// for the atoms of one expression.
//
// A scorer is a weighted automaton over those atoms. Search recombines the hypotheses that reach the same state,
// so the fewer states it has, the faster search is. It may be nondeterministic, which is how hidden states fit: a
// text then scores as its best path.
package scoring

import (
	"context"
	"io/fs"

	"golang.org/x/text/language"
)

// A Model scores texts. It is safe for concurrent use.
type Model interface {
	// Bind restricts the model to one expression's atoms.
	Bind(Request) Scorer
}

// A Request says what a scorer will be asked to read.
type Request struct {
	// Atoms are distinct texts of one or more words, with single spaces between the words.
	Atoms []string
	// Fragment leaves out the boundaries before and after the text.
	Fragment bool
	// Itemized makes each transition's score that of its own atom alone. Without it, a scorer may move
	// score between the transitions of a path, keeping the total, so that more paths share a state.
	Itemized bool
}

// A State stands for all that matters of the text read so far. A scorer numbers its states from 0 upward.
type State int32

// A Transition reads one atom.
type Transition struct {
	To    State
	Log10 float64
}

// A Scorer is a model bound to some atoms. Its scores are finite. It is not safe for concurrent use.
type Scorer interface {
	Start() State
	// Next appends the ways to read Request.Atoms[atom] from a state. There is at least one.
	Next(from State, atom int, transitions []Transition) []Transition
	// End scores stopping in a state.
	End(State) float64
	// Range bounds the scores of the transitions that read an atom, over all states.
	Range(atom int) Range
	// EndRange bounds End, over all states.
	EndRange() Range
	// Bytes estimates the memory that the scorer has taken for the states that it has reached.
	Bytes() int
}

// BackingOff is a scorer whose states mostly act as simpler ones do, as an n-gram model's contexts act as their
// suffixes. Search uses that to read a long list of words from many states without trying each pair.
type BackingOff interface {
	// BackOff gives a state with the same transitions as from, but for log10 that is added to each. It appends the
	// atoms for which that does not hold. A state that has no simpler one gives itself.
	BackOff(from State, except []int32) (to State, log10 float64, atoms []int32)
}

// A Range bounds a score without visiting any state. Least and Most are true bounds. Typical is a heuristic
// estimate, which only ranks hypotheses.
type Range struct{ Least, Typical, Most float64 }

// Plus gives the range of the sum of two scores.
func (r Range) Plus(other Range) Range {
	return Range{r.Least + other.Least, r.Typical + other.Typical, r.Most + other.Most}
}

// Stepwise is a scorer whose model can also read any text with no preparation. That is faster where each word is read
// from only a few states. These methods do not depend on the request, and are safe for concurrent use.
type Stepwise interface {
	// Begin gives the history at the start of a sentence. It is false if the model's histories do not fit.
	Begin() (History, bool)
	// Read scores some words with single spaces between them.
	Read(from History, words string) (to History, log10 float64)
	Finish(History) float64
}

// A History holds all that matters of the text read so far. Equal ones give the same scores from there on.
type History [4]uint32

// A SentenceModel scores only finished texts, so search asks it last. Package realize documents its method. As a [Model] it
// is [Null].
type SentenceModel interface {
	ScoreSentences(ctx context.Context, texts []string, fragment bool) ([]float64, error)
}

// A Bounded is a sentence model that can bound its scores, as package realize documents.
type Bounded interface {
	Bound(shortest, longest int) (log10, p float64)
}

// A TokenModel is a sentence model that reads from left to right, in tokens of its own. A text's score is the sum of its tokens',
// and none of those is above 0, so search can give up on a text after its first few. It is safe for concurrent use.
type TokenModel interface {
	Model
	SentenceModel
	// Tokenize takes a text, or the start of one. A word can change the tokens before it, as "n't" does.
	Tokenize(text string, fragment, finished bool) ([]int32, error)
	// Predict gives a log10 probability for each next token of each query. It is fastest with many queries at once, and for prefixes
	// that extend those of recent ones.
	Predict(ctx context.Context, queries []Query) ([][]float64, error)
	// TokenWork is what one more token of a prefix counts for in a search's budget.
	TokenWork() int
	// Reading gives the same model for the prose of a language, which it reads after a context.
	Reading(tag language.Tag, context string) TokenModel
}

// OpenNeural is set by importing package realize/neural, so that other programs need not link its engine.
var OpenNeural func(files fs.FS, folder string) (TokenModel, error)

// WithContext gives any other model as it is, and a [TokenModel] as [TokenModel.Reading] does.
func WithContext(model Model, tag language.Tag, context string) Model {
	if reader, ok := model.(TokenModel); ok {
		return reader.Reading(tag, context)
	}
	return model
}

// A Query asks how likely each of some distinct tokens is to follow a prefix.
type Query struct{ Prefix, Next []int32 }

// EndToken ends a sentence that has no final stop. It stands for any token that would show that the sentence is over.
const EndToken = -1

// Null is the model, and the scorer, that scores every text 0.
type Null struct{}

// Bind implements [Model].
func (Null) Bind(Request) Scorer { return Null{} }

// Start implements [Scorer].
func (Null) Start() State { return 0 }

// Next implements [Scorer].
func (Null) Next(_ State, _ int, into []Transition) []Transition { return append(into, Transition{}) }

// End implements [Scorer].
func (Null) End(State) float64 { return 0 }

// Range implements [Scorer].
func (Null) Range(int) Range { return Range{} }

// EndRange implements [Scorer].
func (Null) EndRange() Range { return Range{} }

// Bytes implements [Scorer].
func (Null) Bytes() int { return 0 }
