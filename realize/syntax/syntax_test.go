package syntax

import "testing"

func TestOpen(t *testing.T) {
	if model, err := Open("../../internal/scoring/dependency/testdata/version1.wsm"); model == nil || err != nil {
		t.Errorf("a model gives %v, %v", model, err)
	}
	if model, err := Open("syntax.go"); model != nil || err == nil {
		t.Errorf("another file gives %v, %v", model, err)
	}
}
