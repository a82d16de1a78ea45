package ide

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"runtime"
	"sync"
	"weak"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A Digest stands for what an expression means. Places, spacing, comments and names do not affect it.
type Digest [sha256.Size]byte

// digests holds a digest for as long as its expression lives, so that a keystroke costs only the
// declarations that it changes.
var digests sync.Map

// DigestOf takes constant time for an expression that it has seen.
func DigestOf(e *analysis.Expr) Digest {
	for e.Kind == analysis.Reference {
		e = e.Args[0]
	}
	key := weak.Make(e)
	if known, ok := digests.Load(key); ok {
		return known.(Digest)
	}
	sum := Digest(sha256.Sum256(appendExpr(appendBool(nil, e.Origin().Expanded), e)))
	if _, known := digests.LoadOrStore(key, sum); !known {
		runtime.AddCleanup(e, func(key weak.Pointer[analysis.Expr]) { digests.Delete(key) }, key)
	}
	return sum
}

// appendExpr puts a count before each list, so that no two expressions give the same bytes.
func appendExpr(b []byte, e *analysis.Expr) []byte {
	b = append(b, byte(e.Kind))
	switch e.Kind {
	case analysis.Reference:
		sum := DigestOf(e)
		return append(b, sum[:]...)
	case analysis.Atom:
		return appendWords(appendText(b, e.Text), e.Origin().Words)
	}
	b = appendInt(appendInt(b, e.Columns()), len(e.Args))
	for _, arg := range e.Args {
		b = appendExpr(b, arg)
	}
	for _, weights := range e.Weights {
		b = appendWeights(b, weights)
	}
	if e.Kind == analysis.Interleave {
		b = appendMerges(b, e.Merges())
	}
	return b
}

func appendWords(b []byte, words []prose.Word) []byte {
	b = appendInt(b, len(words))
	for _, word := range words {
		b = appendInt(b, len(word))
		for _, part := range word {
			b = appendText(append(b, byte(part.Kind)), part.Text)
		}
	}
	return b
}

func appendText(b []byte, text string) []byte { return append(appendInt(b, len(text)), text...) }

func appendMerges(b []byte, merges analysis.Merges) []byte {
	b = appendInt(b, len(merges.Listed))
	for _, listed := range merges.Listed {
		for _, argument := range listed.Order {
			b = appendInt(b, argument)
		}
		b = appendWeights(b, listed.Weights)
	}
	b = appendWeights(appendWeights(b, merges.Other), merges.Shuffle)
	return appendBool(appendBool(b, merges.Penalized), merges.Plain)
}

func appendWeights(b []byte, weights analysis.Weights) []byte {
	b = appendInt(b, len(weights))
	for _, weight := range weights {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(weight))
	}
	return b
}

func appendInt(b []byte, n int) []byte { return binary.AppendVarint(b, int64(n)) }

func appendBool(b []byte, set bool) []byte {
	if set {
		return append(b, 1)
	}
	return append(b, 0)
}
