package hassil

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

// A field is a value in a file, with its key if it has one. One that is absent has no node.
type field struct {
	path      string
	key, node *yaml.Node
}

func documentsOf(path, text string) (documents []field, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			message := strings.TrimPrefix(err.Error(), "yaml: ")
			if strings.Contains(message, "did not find expected") {
				message += "; at or below that line, a template that starts with [ or { may need quotes"
			}
			return nil, fmt.Errorf("%s: %s", path, message)
		}
		for _, node := range document.Content {
			node.HeadComment += "\n" + document.HeadComment
			documents = append(documents, field{path: path, node: node})
		}
	}
}

// dropRepeatedKeys keeps the last of a mapping's equal keys, at any depth, as hassil's reader does.
func (f field) dropRepeatedKeys(report func(earlier field)) {
	if f.is(yaml.MappingNode) {
		last, all := map[string]int{}, f.node.Content
		for i := 0; i < len(all); i += 2 {
			last[all[i].Value] = i
		}
		f.node.Content = nil
		for i := 0; i < len(all); i += 2 {
			if last[all[i].Value] == i || all[i].Tag == "!!merge" {
				f.node.Content = append(f.node.Content, all[i], all[i+1])
			} else {
				report(f.within(all[i], all[i+1]))
			}
		}
	}
	for _, node := range f.node.Content {
		field{path: f.path, node: node}.dropRepeatedKeys(report)
	}
}

func (f field) exists() bool { return f.node != nil }

func (f field) within(key, node *yaml.Node) field {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return field{f.path, key, node}
}

func (f field) text() string {
	if f.node == nil || f.node.Tag == "!!null" {
		return ""
	}
	return f.node.Value
}

func (f field) is(kind yaml.Kind) bool { return f.node != nil && f.node.Kind == kind }

// flag gives a default for one that is absent.
func (f field) flag(value bool) bool {
	if f.node != nil {
		_ = f.node.Decode(&value)
	}
	return value
}

func (f field) place() importer.Place {
	return importer.Place{File: f.path, Line: cmp.Or(f.key, f.node, &yaml.Node{Line: 1}).Line}
}

// entries gives those of a mapping, with those that it merges.
func (f field) entries() iter.Seq2[string, field] {
	return func(yield func(string, field) bool) {
		for i := 0; f.is(yaml.MappingNode) && i+1 < len(f.node.Content); i += 2 {
			entry := f.within(f.node.Content[i], f.node.Content[i+1])
			if entry.key.Tag != "!!merge" {
				if !yield(entry.key.Value, entry) {
					return
				}
				continue
			}
			for j := 0; entry.is(yaml.MappingNode) && j+1 < len(entry.node.Content); j += 2 {
				if !yield(entry.node.Content[j].Value, f.within(entry.node.Content[j], entry.node.Content[j+1])) {
					return
				}
			}
		}
	}
}

func (f field) get(name string) (found field) {
	for key, entry := range f.entries() {
		if key == name {
			found = entry
		}
	}
	return found
}

// items takes a lone text for a list of one.
func (f field) items() (items []field) {
	if f.is(yaml.ScalarNode) && f.text() != "" {
		return []field{f}
	} else if !f.is(yaml.SequenceNode) {
		return nil
	}
	for _, item := range f.node.Content {
		items = append(items, f.within(nil, item))
	}
	return items
}

// comment gives those above the field and after it.
func (f field) comment() string {
	var lines []string
	for _, node := range []*yaml.Node{f.key, f.node} {
		if node == nil {
			continue
		}
		for line := range strings.Lines(node.HeadComment + "\n" + node.LineComment) {
			if line = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "#")); strings.Trim(line, "-=") != "" {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}
