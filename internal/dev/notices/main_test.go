package main

import (
	"strings"
	"testing"
)

func TestTheNoticesCoverTheProgramAndNotItsTests(t *testing.T) {
	var notices strings.Builder
	if err := write(&notices); err != nil {
		t.Fatal(err)
	}
	for part, wanted := range map[string]bool{
		"== Go's runtime": true, "The Go Authors": true, "== github.com/alecthomas/kong v": true, "== golang.org/x/sys v": true,
		"Permission is hereby granted": true, "gojsonschema": false,
	} {
		if strings.Contains(notices.String(), part) != wanted {
			t.Errorf("whether the notices hold %q is not %t", part, wanted)
		}
	}
}
