// Package conllu reads dependency trees in CoNLL-U (https://universaldependencies.org/format.html). Start at [Read] or [Sentences].
package conllu

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/records"
)

// MostWords is the length of the longest sentence that is read.
const MostWords = 5000

// A Word is a vertex of a tree.
type Word struct {
	Line                                 int
	Form, Lemma, Tag, Features, Relation string
	// Written is the form as it stands in the text. The first word of a multiword token has all of that token's.
	Written string
	// Head counts from 0, and is -1 for the root.
	Head int
	// Joined says that no space follows, and Fused that the next word is part of the same token.
	Joined, Fused bool
}

// BaseRelation leaves out the relation's subtype.
func (w Word) BaseRelation() string {
	base, _, _ := strings.Cut(w.Relation, ":")
	return base
}

// A Document takes what lies between two `# newdoc` lines.
type Document interface {
	AddComment(line string)
	// AddSentence takes a tree, in which every word leads to a root.
	AddSentence([]Word)
}

type reader struct {
	*records.Reader
	// line is the number of the one that is being added.
	line int
	// err is the document's first fault.
	err   error
	words []Word
	// token is the multiword token whose words have the IDs from tokenStart to tokenEnd.
	token                Word
	tokenStart, tokenEnd int
}

var (
	newDocument = regexp.MustCompile(`^#\s*newdoc\b`)
	wordID      = regexp.MustCompile(`^(\d{1,9})(?:([-.])(\d{1,9}))?$`)
)

// Read streams documents, each of which begin makes from the number of its first line. A [*records.Error] comes
// with a faulty document, and any other error is the last.
func Read[D Document](lines *records.Reader, begin func(line int) D) iter.Seq2[D, error] {
	return func(yield func(D, error) bool) {
		r, document, isBegun := reader{Reader: lines}, begin(1), false
		for lines.Next() {
			r.line = lines.Number
			switch line := lines.Line(); {
			case strings.Contains(line, "\r"):
				r.err = cmp.Or(r.err, r.fault(records.LoneCR))
			case newDocument.MatchString(line):
				if isBegun && !yield(document, r.endSentence(document)) {
					return
				}
				r, document, isBegun = reader{Reader: lines}, begin(lines.Number), true
			case line == "":
				r.err = r.endSentence(document)
			case line[0] == '#':
				document.AddComment(line)
			case r.err == nil:
				isBegun, r.err = true, r.addLine(line)
			}
		}
		yield(document, cmp.Or(lines.Failure(), r.endSentence(document)))
	}
}

func (r *reader) fault(format string, args ...any) error {
	return &records.Error{Name: r.Name, Line: r.line, Message: fmt.Sprintf(format, args...)}
}

// endSentence gives the document's first fault so far.
func (r *reader) endSentence(document Document) error {
	err := cmp.Or(r.err, r.checkTree(r.words))
	if err == nil && r.words != nil {
		document.AddSentence(r.words)
	}
	r.words, r.tokenStart, r.tokenEnd = nil, 0, 0
	return err
}

func (r *reader) addLine(line string) error {
	if !utf8.ValidString(line) {
		return r.fault(records.NotUTF8)
	}
	fields := strings.Split(line, "\t")
	if len(fields) != 10 {
		return r.fault("a line of CoNLL-U has 10 fields with tabs between them, and this has %d", len(fields))
	}
	id := wordID.FindStringSubmatch(fields[0])
	if id == nil {
		return r.fault("%q is not an ID such as 3, 3-4 or 3.1", fields[0])
	}
	first, _ := strconv.Atoi(id[1])
	switch {
	case id[2] == ".":
		return nil // An empty node is in no tree.
	case first != len(r.words)+1:
		return r.fault("expected the ID %d; a blank line must end each sentence", len(r.words)+1)
	case first > MostWords:
		return r.fault("a sentence may have at most %d words", MostWords)
	case id[2] == "-":
		r.token, r.tokenStart = Word{Form: fields[1], Joined: strings.Contains(fields[9], "SpaceAfter=No")}, first
		r.tokenEnd, _ = strconv.Atoi(id[3])
		return nil
	}
	head, err := strconv.Atoi(fields[6])
	if err != nil || head < 0 {
		return r.fault("the head %q is not a word's ID or 0; the text must be parsed", fields[6])
	}
	written := fields[1]
	if first == r.tokenStart {
		written = r.token.Form
	} else if first <= r.tokenEnd {
		written = ""
	}
	r.words = append(r.words, Word{
		Line: r.line, Form: fields[1], Lemma: fields[2], Tag: fields[3], Features: fields[5], Relation: strings.ToLower(fields[7]), Written: written,
		Head: head - 1, Joined: strings.Contains(fields[9], "SpaceAfter=No") || first == r.tokenEnd && r.token.Joined, Fused: first < r.tokenEnd,
	})
	return nil
}

func (r *reader) checkTree(words []Word) error {
	// visitor is 1 + the first word whose way to the root passed each.
	visitor := make([]int, len(words))
	for i := range words {
		at := i
		for ; at >= 0 && visitor[at] == 0; at = words[at].Head {
			if visitor[at] = i + 1; words[at].Head >= len(words) {
				return &records.Error{Name: r.Name, Line: words[at].Line, Message: "the sentence has no word " + strconv.Itoa(words[at].Head+1) + " to be this one's head"}
			}
		}
		if at >= 0 && visitor[at] == i+1 {
			return &records.Error{Name: r.Name, Line: words[at].Line, Message: "this word depends on itself, through its heads"}
		}
	}
	return nil
}

// ContinuesCompound reports whether a hyphen or a sign makes one word of a row and the row before it: long-term, $5, 50%.
func ContinuesCompound(rows []Word, i int) bool {
	switch before, r := rows[i-1], rows[i]; {
	case r.Written == "-":
		return before.Joined && r.Joined
	case before.Written == "-":
		return before.Joined && i > 1 && rows[i-2].Joined
	default:
		return before.Joined && (before.Tag == "SYM" || r.Tag == "SYM" || r.Written == "%") && before.Tag != "PUNCT" && r.Tag != "PUNCT"
	}
}
