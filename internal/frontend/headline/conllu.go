package headline

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/records"
)

// leadBytes is ample for [Article.Lead10].
const leadBytes = 1000

// A row is a word line of CoNLL-U (https://universaldependencies.org/format.html).
type row struct {
	line                          int
	form, tag, features, relation string
	// head counts from 0, and is none for the root.
	head int
	// joined says that no space follows, and fused that the next word is part of the same token.
	joined, fused bool
}

// A conlluReader gathers one document at a time.
type conlluReader struct {
	*records.Reader
	article *Article
	words   int
	// err is the document's first fault.
	err  error
	rows []row
	// token is the form of the multiword token whose words have the IDs from tokenStart to tokenEnd.
	token                string
	tokenStart, tokenEnd int
	// tokenJoined says that no space follows that token.
	tokenJoined bool
}

var (
	newDocument     = regexp.MustCompile(`^#\s*newdoc\b`)
	headlineComment = regexp.MustCompile(`^#\s*headline\s*=\s*(.*)`)
	wordID          = regexp.MustCompile(`^(\d{1,9})(?:([-.])(\d{1,9}))?$`)
)

func readCoNLLU(lines *records.Reader, yield func(*Article, error) bool) {
	r := conlluReader{Reader: lines, article: &Article{Origin: frontend.Origin{Line: 1}}}
	isBegun := false
	for lines.Next() {
		switch line := lines.Line(); {
		case strings.Contains(line, "\r"):
			r.err = cmp.Or(r.err, r.Fault("lines must end in LF or CRLF, and not in CR alone"))
		case newDocument.MatchString(line):
			if isBegun && !yield(r.finish()) {
				return
			}
			r, isBegun = conlluReader{Reader: lines, article: &Article{Origin: frontend.Origin{Line: lines.Number}}}, true
		case line == "":
			r.endSentence()
		case line[0] == '#':
			if match := headlineComment.FindStringSubmatch(line); match != nil {
				r.article.Reference = match[1]
			}
		case r.err == nil:
			isBegun, r.err = true, r.addLine(line)
		}
	}
	if err := lines.Failure(); err != nil {
		yield(nil, err)
	} else {
		yield(r.finish())
	}
}

func (r *conlluReader) finish() (*Article, error) {
	if r.endSentence(); r.err != nil {
		return nil, r.err
	}
	return r.article, nil
}

func (r *conlluReader) addLine(line string) error {
	if !utf8.ValidString(line) {
		return r.Fault(records.NotUTF8)
	}
	fields := strings.Split(line, "\t")
	if len(fields) != 10 {
		return r.Fault("a line of CoNLL-U has 10 fields with tabs between them, and this has %d", len(fields))
	}
	id := wordID.FindStringSubmatch(fields[0])
	if id == nil {
		return r.Fault("%q is not an ID such as 3, 3-4 or 3.1", fields[0])
	}
	first, _ := strconv.Atoi(id[1])
	switch {
	case id[2] == ".":
		return nil // An empty node is in no tree.
	case first != len(r.rows)+1:
		return r.Fault("expected the ID %d; a blank line must end each sentence", len(r.rows)+1)
	case first > mostWords:
		return r.Fault("a sentence may have at most %d words", mostWords)
	case id[2] == "-":
		r.token, r.tokenStart, r.tokenJoined = fields[1], first, strings.Contains(fields[9], "SpaceAfter=No")
		r.tokenEnd, _ = strconv.Atoi(id[3])
		return nil
	}
	head, err := strconv.Atoi(fields[6])
	if err != nil || head < 0 {
		return r.Fault("the head %q is not a word's ID or 0; the text must be parsed", fields[6])
	}
	form := fields[1]
	if first == r.tokenStart {
		form = r.token
	} else if first <= r.tokenEnd {
		form = ""
	}
	if expanded := expandedAuxiliary(fields); expanded != "" && first > 1 {
		r.separate(fields[1], first)
		form, r.tokenEnd = expanded, min(r.tokenEnd, first)
	}
	r.rows = append(r.rows, row{
		line: r.Number, form: form, tag: fields[3], features: fields[5], head: head - 1, relation: strings.ToLower(fields[7]),
		joined: strings.Contains(fields[9], "SpaceAfter=No") || first == r.tokenEnd && r.tokenJoined, fused: first < r.tokenEnd,
	})
	return nil
}

// expandedAuxiliary gives the full form of a contracted English auxiliary, or "". Left on its subject, "'s" would
// outlast the change of tense that drops it. Where the lemma does not settle it, the relation does.
func expandedAuxiliary(fields []string) string {
	form, lemma, tag, relation := strings.ToLower(strings.ReplaceAll(fields[1], "’", "'")), strings.ToLower(fields[2]), fields[3], strings.ToLower(fields[7])
	switch {
	case tag != "AUX" && tag != "VERB":
		return ""
	case form == "'s" && (lemma == "have" || lemma != "be" && relation == "aux" && !strings.Contains(fields[5], "Prog")):
		return "has"
	case form == "'d" && lemma == "have":
		return "had"
	}
	return map[string]string{"'s": "is", "'ve": "have", "'re": "are", "'ll": "will", "'d": "would", "'m": "am"}[form]
}

// separate takes a contraction off the word before it, which may hold the whole token's form.
func (r *conlluReader) separate(contraction string, id int) {
	if r.tokenStart > 0 && r.tokenStart < id && id <= r.tokenEnd {
		host := &r.rows[r.tokenStart-1]
		host.form = strings.TrimRight(strings.TrimSuffix(host.form, strings.TrimLeft(contraction, "'’")), "'’")
	}
	r.rows[id-2].joined, r.rows[id-2].fused = false, false
}

func (r *conlluReader) endSentence() {
	rows := r.rows
	r.rows, r.tokenStart, r.tokenEnd = nil, 0, 0
	if r.err = cmp.Or(r.err, r.checkTree(rows)); r.err != nil || r.words >= mostWords {
		return
	}
	for _, token := range rows {
		if len(r.article.text) < leadBytes {
			r.article.text += token.form
			if !token.joined && !token.fused {
				r.article.text += " "
			}
		}
	}
	if s := sentenceOf(rows); len(s.telegraphic()) > 0 {
		r.article.parsed, r.words = append(r.article.parsed, s), r.words+len(s)
	}
}

func (r *conlluReader) checkTree(rows []row) error {
	// visitor is 1 + the first word whose way to the root passed each.
	visitor := make([]int, len(rows))
	for i := range rows {
		at := i
		for ; at != none && visitor[at] == 0; at = rows[at].head {
			if visitor[at] = i + 1; rows[at].head >= len(rows) {
				return &records.Error{Name: r.Name, Line: rows[at].line, Message: "the sentence has no word " + strconv.Itoa(rows[at].head+1) + " to be this one's head"}
			}
		}
		if at != none && visitor[at] == i+1 {
			return &records.Error{Name: r.Name, Line: rows[at].line, Message: "this word depends on itself, through its heads"}
		}
	}
	return nil
}
