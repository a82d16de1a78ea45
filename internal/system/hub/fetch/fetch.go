// Package fetch copies a model's files from the Hugging Face hub into its cache. It is the only package that uses the network.
//
// [Begin] lists a revision, [Fetch.Get] brings a file, and [Fetch.Finish] makes the revision the one that package hub finds. A file
// takes its name only once its hash is right, so whatever stops a fetch, the cache holds what it held before and some sound files.
package fetch

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"github.com/widl-lang/widl/internal/system/hub"
	"github.com/widl-lang/widl/internal/system/rewrite"
)

// A Fetch is that of one commit.
type Fetch struct {
	client *client
	repo   hub.Repo
	Commit string
	// Folder is where the files appear.
	Folder string
	// Files are those at the top of the repository, by name.
	Files map[string]File
}

// A File is an entry in the hub's listing.
type File struct {
	Name string `json:"path"`
	Size int64  `json:"size"`
	// Hash is Git's own, unless the file is large.
	Hash  string `json:"oid"`
	Large *struct {
		Hash string `json:"oid"`
	} `json:"lfs"`
}

// Begin writes nothing.
func Begin(ctx context.Context, repo hub.Repo) (*Fetch, error) {
	c, err := newClient()
	if err != nil {
		return nil, err
	}
	var revision struct{ SHA string }
	if err := c.getJSON(ctx, "/api/models/"+repo.ID+"/revision/"+repo.Revision, &revision); err != nil {
		return nil, err
	} else if !hub.IsCommit(revision.SHA) {
		return nil, errNotHub
	}
	var listed []File
	if err := c.getJSON(ctx, "/api/models/"+repo.ID+"/tree/"+revision.SHA, &listed); err != nil {
		return nil, err
	}
	f := &Fetch{c, repo, revision.SHA, filepath.Join(repo.Folder(), "snapshots", revision.SHA), map[string]File{}}
	for _, file := range listed {
		if file.Large != nil {
			file.Hash = file.Large.Hash
		}
		f.Files[file.Name] = file
	}
	return f, nil
}

func (file File) newHash() hash.Hash {
	if file.Large != nil {
		return sha256.New()
	}
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", file.Size)
	return sum
}

func (file File) isAt(path string) bool {
	stored, err := os.Open(path)
	if err != nil {
		return false
	}
	defer stored.Close()
	sum := file.newHash()
	_, err = io.Copy(sum, stored)
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == file.Hash
}

var isHash = regexp.MustCompile(`^[0-9a-f]{40,64}$`).MatchString

// Get gives the path of a listed file, which it downloads unless the cache has a sound copy. It copies what it downloads to progress.
func (f *Fetch) Get(ctx context.Context, name string, progress io.Writer) (path string, downloaded bool, err error) {
	file := f.Files[name]
	path = filepath.Join(f.Folder, name)
	if file.isAt(path) {
		return path, false, nil
	} else if !isHash(file.Hash) {
		return "", false, fmt.Errorf("the hub gives no hash for %s; a model with a licence to accept needs HF_TOKEN", name)
	}
	blob := filepath.Join(f.repo.Folder(), "blobs", file.Hash)
	if downloaded = !file.isAt(blob); downloaded {
		if err := f.download(ctx, file, blob, progress); err != nil {
			return "", false, err
		}
	}
	return path, downloaded, link(blob, path)
}

func (f *Fetch) download(ctx context.Context, file File, blob string, progress io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(blob), 0o777); err != nil {
		return err
	}
	return rewrite.Atomically(blob, func(draft io.Writer) error {
		sum := file.newHash()
		into := &limitedWriter{io.MultiWriter(draft, sum, progress), file.Size}
		err := f.client.get(ctx, "/"+f.repo.ID+"/resolve/"+f.Commit+"/"+url.PathEscape(file.Name), into)
		if err == nil && hex.EncodeToString(sum.Sum(nil)) != file.Hash {
			err = fmt.Errorf("%s arrived damaged: its hash is not the one that the hub lists", file.Name)
		}
		return err
	})
}

// link moves the blob instead where there are no symbolic links, as the hub's own client does.
func link(blob, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	target := filepath.Join("..", "..", "blobs", filepath.Base(blob))
	_ = os.Symlink(target, path)
	if existing, _ := os.Readlink(path); existing == target {
		return nil
	}
	return os.Rename(blob, path)
}

// Finish points the revision at the commit.
func (f *Fetch) Finish() error {
	if hub.IsCommit(f.repo.Revision) {
		return nil
	}
	folder := filepath.Join(f.repo.Folder(), "refs")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return rewrite.Text(filepath.Join(folder, f.repo.Revision), f.Commit)
}
