package ngram

import (
	_ "embed"
	"sync"
)

//go:generate go run ../../internal/dev/english -o english.wlm

//go:embed english.wlm
var englishData []byte

// The checksum is left to a test, since checking it would read the whole model at every start.
var english = sync.OnceValue(func() *Model {
	m, err := view(englishData)
	if err != nil {
		panic("widl was built with a bad english.wlm: " + err.Error())
	}
	return m
})

// English gives the embedded model of English, which ignores letter case.
func English() *Model { return english() }
