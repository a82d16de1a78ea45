package main

import (
	"slices"
	"strings"
	"testing"
)

func TestSuffixTable(t *testing.T) {
	wanted := pairs("man:men seaman:seamen woman:women airman:airmen human:humans ox:oxen fox:foxs sheep cat:cats foot:feet")
	got := suffixTable(wanted, func(word string) string { return word + "s" })
	slices.Sort(got)
	if want := "-foot -feet, -human =, -man -men, ox oxen, sheep sheep"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestPrefixTable(t *testing.T) {
	got := prefixTable(pairs("hour:an hourly:an house:a hiv:an hive:a"), func(string) string { return "a" })
	if want := []string{"hiv an", "hour- an"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
