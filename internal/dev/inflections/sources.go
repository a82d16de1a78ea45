package main

import (
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// An entry is a line of the lexicon. Each column holds one form in all its spellings.
type entry struct {
	lemma, class string
	columns      [][]string
}

// These are a verb's columns. A noun has only its plural.
const (
	pastColumn = iota
	participleColumn
	gerundColumn
	presentColumn
)

var plainWord = regexp.MustCompile(`^[A-Za-z][a-z]+(?:-[a-z]+)*$`)

func readLexicon(path string) ([]entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	reader := csv.NewReader(text)
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var entries []entry
	for _, row := range rows {
		if len(row) < 3 || row[1] == "verb" && len(row) != 6 {
			return nil, fmt.Errorf("%s: %q is not a lemma, a class and its forms", path, strings.Join(row, ","))
		}
		if !plainWord.MatchString(row[0]) {
			continue
		}
		e := entry{lemma: row[0], class: row[1], columns: make([][]string, len(row)-2)}
		for i, column := range row[2:] {
			for form := range strings.SplitSeq(column, "/") {
				// The lexicon puts the forms of e-mail under email too.
				if plainWord.MatchString(form) && strings.Count(form, "-") == strings.Count(e.lemma, "-") {
					e.columns[i] = append(e.columns[i], strings.ToLower(form))
				}
			}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// A sound is one way to say a word, as ARPAbet phonemes.
type sound []string

func (s sound) article() string {
	if strings.ContainsAny(s[0][:1], "AEIOU") {
		return "an"
	}
	return "a"
}

func readSounds(path string) (map[string][]sound, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sounds := map[string][]sound{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		if len(fields) < 2 {
			return nil, fmt.Errorf("%s: %q is not a word and its phonemes", path, line)
		}
		if word, _, _ := strings.Cut(fields[0], "("); plainWord.MatchString(word) && !strings.Contains(word, "-") {
			sounds[word] = append(sounds[word], fields[1:])
		}
	}
	return sounds, nil
}
