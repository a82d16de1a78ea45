package workspace

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/git-pkgs/gitignore"
)

// ignoreRules are the .gitignore files that hold in one folder. Its paths are absolute and free of links.
type ignoreRules struct {
	// top is the folder from which the patterns count.
	top     string
	files   []ignoreFile
	matcher *gitignore.Matcher
}

type ignoreFile struct{ folder, patterns string }

// rulesAbove gathers the rules that a folder inherits within its repository. A folder that is itself ignored
// inherits none, since it was asked for by name.
func rulesAbove(disk fs.FS, folder string) (ignoreRules, error) {
	var above []string
	for at := folder; !isRepository(disk, at); above = append(above, at) {
		if at == filepath.Dir(at) {
			return ignoreRules{top: folder}, nil
		}
		at = filepath.Dir(at)
	}
	rules := ignoreRules{top: folder}
	var firstErr error
	for _, at := range slices.Backward(above) {
		var err error
		if rules, err = rules.entering(disk, at); firstErr == nil {
			firstErr = err
		}
	}
	if rules.ignores(folder, true) {
		rules = ignoreRules{top: folder}
	}
	return rules, firstErr
}

// isRepository also knows submodules and work trees, where .git is a file.
func isRepository(disk fs.FS, folder string) bool {
	_, err := fs.Lstat(disk, filepath.Join(folder, ".git"))
	return err == nil
}

// entering gives the rules within a folder. They are usable even with an error.
func (r ignoreRules) entering(disk fs.FS, folder string) (ignoreRules, error) {
	if isRepository(disk, folder) {
		r = ignoreRules{top: folder}
	}
	path := filepath.Join(folder, ".gitignore")
	// Git follows no link here. A folder that cannot be searched is reported when it is listed.
	if info, err := fs.Lstat(disk, path); err != nil || !info.Mode().IsRegular() {
		return r, nil //nolint:nilerr // There are no rules to read.
	}
	patterns, err := ReadFile(disk, path)
	if err != nil {
		return r, err
	}
	r.files = append(slices.Clip(r.files), ignoreFile{r.relative(folder), patterns})
	r.matcher = gitignore.New("")
	for _, file := range r.files {
		r.matcher.AddPatterns([]byte(file.patterns), file.folder)
	}
	return r, nil
}

func (r ignoreRules) ignores(path string, isFolder bool) bool {
	return r.matcher != nil && r.matcher.MatchPath(r.relative(path), isFolder)
}

func (r ignoreRules) relative(path string) string {
	relative, _ := Within(r.top, path)
	return relative
}
