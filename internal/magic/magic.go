// Package magic holds the bytes with which widl's model files start. Stored files rely on them.
package magic

const (
	NGram     = "\x89widl-lm"
	Coherence = "\x89widl-coherence\n"
)
