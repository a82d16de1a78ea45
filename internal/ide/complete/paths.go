package complete

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// paths completes an element of an import's path, with the folders and .widl files on disk.
func (c *completer) paths(quoted lexical.Token) List {
	end, closer := min(c.Offset, quoted.End), `"`
	if isClosed(quoted) {
		end, closer = quoted.End-1, ""
	}
	if c.Offset > end || !filepath.IsAbs(c.File.Path) {
		return List{}
	}
	if slash := strings.IndexByte(c.File.Syntax.Text[c.Offset:end], '/'); slash >= 0 {
		end = c.Offset + slash + 1
	}
	folder, typed := path.Split(quoted.Text[1 : c.Offset-quoted.Start])
	if path.IsAbs(folder) {
		return List{}
	}
	folder = filepath.Join(filepath.Dir(c.File.Path), filepath.FromSlash(folder))
	taken := map[string]bool{c.File.Path: true}
	for _, namespace := range lexical.Namespaces(c.File) {
		if namespace.File != nil && !namespace.Import.Range().Contains(quoted.Span) {
			taken[namespace.File.Path] = true
		}
	}
	// A folder that cannot be read has nothing to offer.
	entries, _ := os.ReadDir(folder)
	list := List{Span: parser.Span{Start: c.Offset - len(typed), End: end}}
	for _, entry := range entries {
		name, full := entry.Name(), filepath.Join(folder, entry.Name())
		needsEscape := strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
		if name[0] == '.' || taken[full] || needsEscape || starting(typed, Item{Label: name}) == nil {
			continue
		}
		if isFolder(full, entry) {
			list.Items = append(list.Items, Item{Kind: Folder, Label: name + "/", Text: name + "/"})
		} else if filepath.Ext(name) == ".widl" {
			list.Items = append(list.Items, Item{Kind: File, Label: name, Text: name + closer})
		}
		if len(list.Items) == mostItems {
			break
		}
	}
	return list
}

func isFolder(full string, entry os.DirEntry) bool {
	if entry.Type()&os.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(full)
	return err == nil && info.IsDir()
}
