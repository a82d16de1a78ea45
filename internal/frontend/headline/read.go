package headline

import (
	"iter"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/records"
)

// Read streams the articles of a file: one for a text, one for each line of JSON Lines, and one for each
// document of CoNLL-U. A [*records.Error] stands in the place of its article, and any other error is the last.
func Read(file *records.Reader) iter.Seq2[*Article, error] {
	return func(yield func(*Article, error) bool) {
		switch {
		case file.IsJSON():
			readJSONLines(file, yield)
		case file.IsCoNLLU():
			conllu.Read(file, func(line int) *Article { return &Article{Origin: frontend.Origin{Line: line}} })(yield)
		default:
			text, err := file.Text("an article")
			yield(&Article{Origin: frontend.Origin{Line: 1}, text: text}, err)
		}
	}
}

func readJSONLines(lines *records.Reader, yield func(*Article, error) bool) {
	for lines.Next() {
		if !yield(readRecord(lines)) {
			return
		}
	}
	if err := lines.Failure(); err != nil {
		yield(nil, err)
	}
}

func readRecord(lines *records.Reader) (*Article, error) {
	const shape = `the line is not an object with a "text" that is a string`
	if lines.Line() == "" {
		return &Article{Origin: frontend.Origin{Line: lines.Number}}, nil
	}
	var record struct {
		Text     *string
		Headline any
	}
	if err := lines.Decode(&record, shape); err != nil {
		return nil, err
	}
	if record.Text == nil {
		return nil, lines.Fault(shape)
	}
	reference, _ := record.Headline.(string)
	return &Article{Origin: frontend.Origin{Line: lines.Number, Reference: reference}, text: *record.Text}, nil
}
