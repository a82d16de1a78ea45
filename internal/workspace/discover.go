package workspace

import (
	"errors"
	"io/fs"
	"iter"
	"path/filepath"
	"strings"
	"syscall"
)

// ErrLinkLoop marks a link that leads back to itself or to a folder above it. No file is missed for it.
var ErrLinkLoop = errors.New("this link makes a loop, and was not followed")

// Discover lists the .widl files in a folder and below, in lexical order, with an error for each part that
// cannot be read. Within it, it leaves out what is hidden, what .gitignore files ignore and what is excluded,
// and follows no link to a folder. A root that is no folder is listed itself, whatever its name, and even if
// it does not exist. Paths start with root, both those listed and those given to excluded.
func (w *Workspace) Discover(root string, excluded func(path string) bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if info, err := fs.Stat(w.disk, root); err != nil || !info.IsDir() {
			yield(root, nil)
			return
		}
		resolved, err := w.Resolve(root)
		if err != nil {
			yield(root, err)
			return
		}
		if rules, err := rulesAbove(w.disk, resolved); err == nil || yield(root, err) {
			walk{w, excluded, yield}.folder(root, resolved, rules)
		}
	}
}

type walk struct {
	*Workspace
	excluded func(path string) bool
	yield    func(string, error) bool
}

func (w walk) folder(folder, resolved string, rules ignoreRules) (more bool) {
	rules, err := rules.entering(w.disk, resolved)
	if err != nil && !w.yield(folder, err) {
		return false
	}
	entries, err := fs.ReadDir(w.disk, folder)
	more = err == nil || w.yield(folder, err)
	for i := 0; more && i < len(entries); i++ {
		name, kind := entries[i].Name(), entries[i].Type()
		// Pipes and devices are left out, since reading them could block for good.
		wanted := kind.IsDir() || kind == fs.ModeSymlink || kind.IsRegular() && isSource(name)
		path, target := filepath.Join(folder, name), filepath.Join(resolved, name)
		switch {
		case !wanted || strings.HasPrefix(name, ".") || rules.ignores(target, kind.IsDir()) || w.excluded(path):
		case kind.IsDir():
			more = w.folder(path, target, rules)
		case kind.IsRegular():
			more = w.yield(path, nil)
		default:
			more = w.link(path, resolved)
		}
	}
	return more
}

func (w walk) link(path, parent string) (more bool) {
	info, err := fs.Stat(w.disk, path)
	if isSource(path) && (err != nil || info.Mode().IsRegular()) {
		return w.yield(path, nil)
	}
	loops := errors.Is(err, syscall.ELOOP)
	if target, err := w.Resolve(path); err == nil {
		_, loops = Within(target, parent)
	}
	return !loops || w.yield(path, &fs.PathError{Op: "open", Path: path, Err: ErrLinkLoop})
}

func isSource(name string) bool { return strings.EqualFold(filepath.Ext(name), ".widl") }

// Within gives a path as seen from a folder, with slashes, if it lies there. The folder itself is "".
func Within(folder, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(folder, path)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	if relative == "." {
		return "", true
	}
	return filepath.ToSlash(relative), true
}
