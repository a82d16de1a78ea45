// Package weightfile changes the weights and the models in the text of a widl.toml, and keeps every other byte.
package weightfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/workspace/config"
)

// Update gives the text of the widl.toml at path with the weights of some settings. Keys that it lacks are
// added. If it lists models, they must be those of the settings.
func Update(path, text string, tuned *config.Config) (string, error) {
	old, err := config.Parse(path, text)
	if err != nil {
		return "", err
	}
	body := strings.TrimPrefix(text, "\uFEFF")
	d := readDocument(body)
	switch {
	case !d.has("models"):
		if err := d.addModels(filepath.Dir(path), tuned); err != nil {
			return "", err
		}
	case slices.EqualFunc(old.Models, tuned.Models, sameFile):
		for i, model := range tuned.Models {
			d.setNumber(fmt.Sprint("models.", i), "weight", model.Weight)
		}
	default:
		return "", errors.New(path + " lists other models than those that are tuned")
	}
	d.setColumns(tuned.Options.Columns)
	d.setNumber("weights", "words", tuned.Options.Words)
	d.setNumber("weights", "phrases", tuned.Options.Phrases)
	if tuned.DocumentWeight != nil {
		d.setNumber("weights", "document", *tuned.DocumentWeight)
	}
	return text[:len(text)-len(body)] + d.edited(), nil
}

// UseModel gives the text of the widl.toml at path with one model in place of the listed ones that it replaces. Where it takes the
// place of exactly one, it takes that one's weight too.
func UseModel(path, text string, model config.Model, replaces func(path string) bool) (string, error) {
	old, err := config.Parse(path, text)
	if err != nil {
		return "", err
	}
	folder, body := filepath.Dir(path), strings.TrimPrefix(text, "\uFEFF")
	d, isReplaced := readDocument(body), func(listed config.Model) bool { return replaces(listed.Path) }
	kept := slices.DeleteFunc(slices.Clone(old.Models), isReplaced)
	if d.has("models") && len(kept) == len(old.Models)-1 {
		quoted, err := quotedPath(folder, model.Path)
		d.edits = append(d.edits, edit{d.values[fmt.Sprint("models.", slices.IndexFunc(old.Models, isReplaced), ".path")], quoted})
		return text[:len(text)-len(body)] + d.edited(), err
	}
	if len(kept) == len(old.Models) && d.hasModelTables {
		kept = nil
	} else {
		for _, line := range d.modelLines {
			d.edits = append(d.edits, edit{span: line})
		}
	}
	for _, listed := range append(kept, model) {
		quoted, err := quotedPath(folder, listed.Path)
		if err != nil {
			return "", err
		}
		table := "[[models]]\npath = " + quoted + "\n"
		if listed.Weight != 1 {
			table += "weight = " + spell(listed.Weight) + "\n"
		}
		d.tables = append(d.tables, table)
	}
	return text[:len(text)-len(body)] + d.edited(), nil
}

// Reweigh gives the text of the widl.toml at path, which lists its models, with another weight for each.
func Reweigh(path, text string, weightOf func(config.Model) float64) (string, error) {
	old, err := config.Parse(path, text)
	if err != nil {
		return "", err
	}
	body := strings.TrimPrefix(text, "\uFEFF")
	d := readDocument(body)
	for i, model := range old.Models {
		if weight := weightOf(model); weight != model.Weight {
			d.setNumber(fmt.Sprint("models.", i), "weight", weight)
		}
	}
	return text[:len(text)-len(body)] + d.edited(), nil
}

func quotedPath(folder, model string) (string, error) {
	written, err := config.PathFrom(folder, model)
	// JSON's strings are TOML's too.
	quoted, _ := json.Marshal(written)
	return string(quoted), err
}

// MoveModels gives the text of some settings as it must be once they and their models have moved. A path that
// is written in full stays so.
func MoveModels(settings *config.Config, text string, destination func(path string) string) string {
	body := strings.TrimPrefix(text, "\uFEFF")
	d := readDocument(body)
	for i, model := range settings.Models {
		at, stated := d.values[fmt.Sprint("models.", i, ".path")]
		if _, err := os.Stat(model.Path); !stated || err != nil || config.IsNamed(model.Path) {
			continue
		}
		before, _ := config.PathFrom(filepath.Dir(settings.Path), model.Path)
		after, _ := config.PathFrom(filepath.Dir(destination(settings.Path)), destination(model.Path))
		if old := strings.Trim(body[at.start:at.end], `"'`); filepath.IsAbs(config.ExpandHome(old)) {
			before, after = model.Path, destination(model.Path)
		}
		if quoted, _ := json.Marshal(after); after != before {
			d.edits = append(d.edits, edit{at, string(quoted)})
		}
	}
	return text[:len(text)-len(body)] + d.edited()
}

func sameFile(a, b config.Model) bool {
	if config.IsNamed(a.Path) || config.IsNamed(b.Path) || a.Path == b.Path {
		return a.Path == b.Path
	}
	first, firstErr := os.Stat(a.Path)
	second, secondErr := os.Stat(b.Path)
	return cmp.Or(firstErr, secondErr) == nil && os.SameFile(first, second)
}

func (d *document) addModels(folder string, tuned *config.Config) error {
	if len(tuned.Models) == 0 {
		d.insert(0, "models = []\n")
		return nil
	}
	score, err := tuned.FormatScore(folder)
	models, _, _ := strings.Cut(score, "\n[weights]")
	d.tables = append(d.tables, models)
	return err
}

func (d *document) setNumber(table, name string, value float64) {
	if key := table + "." + name; d.has(key) {
		d.replaceNumber(key, value)
	} else {
		d.add(table, name+" = "+spell(value))
	}
}

// setColumns changes the numbers one by one, since comments may stand between them.
func (d *document) setColumns(weights []float64) {
	const key = "weights.columns"
	var missing []string
	end, separator := d.values[key].start, ""
	for i, weight := range weights {
		if element := fmt.Sprint(key, ".", i); d.has(element) {
			d.replaceNumber(element, weight)
			end, separator = d.values[element].end, ", "
		} else {
			missing = append(missing, spell(weight))
		}
	}
	// A column past the end of the list has weight 1.
	for i := len(weights); d.has(fmt.Sprint(key, ".", i)); i++ {
		d.replaceNumber(fmt.Sprint(key, ".", i), 1)
	}
	switch list := strings.Join(missing, ", "); {
	case list == "":
	case d.has(key):
		d.insert(end, separator+list)
	default:
		d.add("weights", "columns = ["+list+"]")
	}
}

func (d *document) replaceNumber(key string, value float64) {
	at := d.values[key]
	if old, err := strconv.ParseFloat(d.text[at.start:at.end], 64); err != nil || old != value {
		d.edits = append(d.edits, edit{at, spell(value)})
	}
}

func spell(weight float64) string { return strconv.FormatFloat(weight, 'f', -1, 64) }
