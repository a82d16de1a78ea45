package headline

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/internal/text/conllu"
)

// leadBytes is ample for [Article.Lead10].
const leadBytes = 1000

var headlineComment = regexp.MustCompile(`^#\s*headline\s*=\s*(.*)`)

// AddComment implements [conllu.Document].
func (a *Article) AddComment(line string) {
	if match := headlineComment.FindStringSubmatch(line); match != nil {
		a.Reference = match[1]
	}
}

// AddSentence implements [conllu.Document].
func (a *Article) AddSentence(rows []conllu.Word) {
	if a.parsedWords >= mostWords {
		return
	}
	for i := 1; i < len(rows); i++ {
		expandAuxiliary(rows, i)
	}
	for _, token := range rows {
		if len(a.text) < leadBytes {
			if a.text += token.Written; !token.Joined && !token.Fused {
				a.text += " "
			}
		}
	}
	if s := sentenceOf(rows); len(s.telegraphic()) > 0 {
		a.parsed, a.parsedWords = append(a.parsed, s), a.parsedWords+len(s)
	}
}

var fullForms = map[string]string{"'s": "is", "'ve": "have", "'re": "are", "'ll": "will", "'d": "would", "'m": "am"}

// expandAuxiliary makes a contracted auxiliary a word of its own. Left on its subject, "'s" would outlast the change
// of tense that drops it. Where the lemma does not settle its full form, the relation does.
func expandAuxiliary(rows []conllu.Word, i int) {
	w := &rows[i]
	form, lemma := strings.ToLower(strings.ReplaceAll(w.Form, "’", "'")), strings.ToLower(w.Lemma)
	switch {
	case w.Tag != "AUX" && w.Tag != "VERB", fullForms[form] == "":
		return
	case form == "'s" && (lemma == "have" || lemma != "be" && w.Relation == "aux" && !strings.Contains(w.Features, "Prog")):
		w.Written = "has"
	case form == "'d" && lemma == "have":
		w.Written = "had"
	default:
		w.Written = fullForms[form]
	}
	host := i
	for host > 0 && rows[host-1].Fused {
		host--
	}
	if host < i {
		rows[host].Written = strings.TrimRight(strings.TrimSuffix(rows[host].Written, strings.TrimLeft(w.Form, "'’")), "'’")
	}
	for rows[i-1].Joined, rows[i-1].Fused = false, false; rows[i].Fused && i+1 < len(rows); i++ {
		rows[i].Fused, rows[i+1].Written = false, rows[i+1].Form
	}
}
