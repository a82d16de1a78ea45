// Package magic holds the bytes with which widl's model files start.
package magic

// Stored files rely on these, so they never change.
const (
	NGram     = "\x89widl-lm"
	Coherence = "\x89widl-coherence\n"
)
