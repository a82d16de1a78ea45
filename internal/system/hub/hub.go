// Package hub names the models of the Hugging Face hub, and finds them in the cache that all its clients share. It never uses the
// network; package fetch does.
package hub

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Prefix marks a model's path as the name of one on the hub.
const Prefix = "hf:"

// A Repo is a model at a revision, which is a branch, a tag or a commit.
type Repo struct{ ID, Revision string }

const defaultRevision = "main"

var (
	repoName = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?$`)
	commit   = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// IsCommit reports whether a revision is a commit's whole hash.
func IsCommit(revision string) bool { return commit.MatchString(revision) }

// Parse reads OWNER/NAME or OWNER/NAME@REVISION, with or without the [Prefix].
func Parse(name string) (Repo, error) {
	parts := repoName.FindStringSubmatch(strings.TrimPrefix(name, Prefix))
	if parts == nil || strings.Contains(name, "--") || strings.Contains(name, "..") {
		return Repo{}, fmt.Errorf("%q is not a name on the hub, such as HuggingFaceTB/SmolLM2-135M", name)
	}
	return Repo{parts[1], cmp.Or(parts[2], defaultRevision)}, nil
}

// String leaves out the [Prefix].
func (r Repo) String() string {
	return strings.TrimSuffix(r.ID+"@"+r.Revision, "@"+defaultRevision)
}

// Setting gives the first of some variables that is set, as a path in which ~ is the home folder.
func Setting(variables ...string) string {
	for _, variable := range variables {
		value := os.Getenv(variable)
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(value, "~/") {
			return filepath.Join(home, value[1:])
		} else if value != "" {
			return value
		}
	}
	return ""
}

// Home holds the cache and the user's token, unless variables name other places.
func Home() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(Setting("HF_HOME"), filepath.Join(cmp.Or(Setting("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "huggingface"))
}

// Folder holds blobs/HASH for each file, snapshots/COMMIT with links to them, and refs/REVISION with a commit.
func (r Repo) Folder() string {
	cache := cmp.Or(Setting("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"), filepath.Join(Home(), "hub"))
	return filepath.Join(cache, "models--"+strings.ReplaceAll(r.ID, "/", "--"))
}

// A NotFetchedError says that the cache lacks a model.
type NotFetchedError struct{ Repo Repo }

func (e *NotFetchedError) Error() string {
	return fmt.Sprintf("it has not been fetched; run `widl lm get %s`", e.Repo)
}

// Snapshot gives the folder of a model's files.
func (r Repo) Snapshot() (string, error) {
	revision := r.Revision
	if !IsCommit(revision) {
		// A reference that cannot be read is mended in the same way as a missing one.
		text, _ := os.ReadFile(filepath.Join(r.Folder(), "refs", revision))
		revision = strings.TrimSpace(string(text))
	}
	folder := filepath.Join(r.Folder(), "snapshots", revision)
	if _, err := os.Stat(folder); err != nil || !IsCommit(revision) {
		return "", &NotFetchedError{r}
	}
	return folder, nil
}

// Find gives the folder for a name that [Parse] takes.
func Find(name string) (string, error) {
	repo, err := Parse(name)
	if err != nil {
		return "", err
	}
	return repo.Snapshot()
}
