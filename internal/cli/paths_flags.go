package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/internal/workspace"
)

// pathsFlags name the many files that a command works on.
type pathsFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders to search for .widl files, or - for standard input. The default is the working folder."`
	expressionFlag

	excludesFrom configFlag
	// onlyExcludes says that the command reads no other setting, and so would not itself meet a bad widl.toml.
	onlyExcludes bool
}

// AfterApply lets the command's --config, if it has one, govern the excludes too.
func (f *pathsFlags) AfterApply(parsed *kong.Context) error {
	f.onlyExcludes = parsed.Selected().Name == "fmt"
	for _, flag := range parsed.Flags() {
		if flag.Name == "config" {
			f.excludesFrom.Config = flag.Target.String()
		}
	}
	return nil
}

// sources lists each file once, in the order of the arguments. It reports those that cannot be reached and
// goes on. Having none is an error, unless every argument is excluded: a pre-commit hook may name only such.
func (f *pathsFlags) sources(s *session) ([]source, error) {
	folder, err := s.folder()
	if err != nil {
		return nil, err
	}
	list := sourceList{session: s, index: map[string]int{}}
	list.excludes = workspace.NewExcludes(folder, func(path string) (*config.Config, error) { return f.excludesFrom.settings(s, path) })
	arguments := f.Paths
	if f.Expr != nil {
		text, err := s.textSource(expressionName, *f.Expr)
		if err != nil {
			return nil, err
		}
		list.sources = append(list.sources, text)
	} else if len(arguments) == 0 {
		arguments = []string{"."}
	}
	excluded := 0
	for _, argument := range arguments {
		if _, err := os.Lstat(argument); err == nil && list.isExcluded(argument) {
			excluded++
		} else {
			list.discover(argument)
		}
	}
	switch {
	case len(list.sources) > 0 && f.onlyExcludes:
		return f.withSoundSettings(s, list.sources), nil
	case len(list.sources) > 0:
	case excluded == len(f.Paths) && excluded > 0:
		s.note("every path given is excluded by %s", config.FileName)
	default:
		return nil, errors.New("found no .widl file")
	}
	return list.sources, nil
}

// withSoundSettings reports each bad widl.toml, and leaves out its files, since it may mean to exclude them.
func (f *pathsFlags) withSoundSettings(s *session, sources []source) []source {
	told := map[string]bool{}
	return slices.DeleteFunc(sources, func(from source) bool {
		_, err := f.excludesFrom.settings(s, from.path)
		if err != nil && !told[err.Error()] {
			told[err.Error()] = true
			s.fail(err)
		}
		return err != nil
	})
}
