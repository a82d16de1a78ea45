package lm

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/scoring/neural"
	"github.com/widl-lang/widl/internal/scoring/neural/bpe"
	"github.com/widl-lang/widl/internal/scoring/neural/llama"
	"github.com/widl-lang/widl/internal/system/hub"
	"github.com/widl-lang/widl/internal/system/hub/fetch"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
	_ "github.com/widl-lang/widl/realize/neural" // Every command can then load a neural model.
)

type lmGetCommand struct {
	Name string `arg:"" name:"owner/name" help:"A model of the Llama family, such as HuggingFaceTB/SmolLM2-135M. Add @REVISION for a branch, tag or commit."`
	command.FormatFlag
}

type fetchedJSON struct {
	Model  string `json:"model"`
	Commit string `json:"commit"`
	Folder string `json:"folder"`
	// Downloaded counts the bytes that the cache lacked.
	Downloaded int64 `json:"downloaded"`
}

// progressJSON goes to standard error, for a program that draws its own bar.
type progressJSON struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
	Of    int64  `json:"of"`
}

type getter struct {
	*fetch.Fetch
	session    *command.Session
	inJSON     bool
	downloaded int64
}

func (c *lmGetCommand) Run(ctx context.Context, s *command.Session) error {
	repo, err := hub.Parse(c.Name)
	if err != nil {
		return err
	}
	g := getter{session: s, inJSON: c.JSON()}
	if g.Fetch, err = fetch.Begin(ctx, repo); err == nil {
		err = g.getModel(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot get %s: %w", repo, err)
	}
	name := hub.Prefix + repo.String()
	if c.JSON() {
		return terminal.WriteJSON(s.Out, fetchedJSON{name, g.Commit, g.Folder, g.downloaded})
	}
	state := "is fetched and checked"
	if g.downloaded == 0 {
		state = "was there already, and is sound"
	}
	s.Note("%s %s; pass --lm %s, or run `widl lm use %[3]s`", repo, state, name)
	_, err = fmt.Fprintln(s.Out, display.Printable(g.Folder))
	return err
}

// getModel takes the small files first, so as to refuse a model before its weights are downloaded.
func (g *getter) getModel(ctx context.Context) error {
	if _, err := parsed(ctx, g, llama.ConfigFile, llama.ParseConfig); err != nil {
		return err
	}
	weights, err := g.weightFiles(ctx)
	if err != nil {
		return err
	}
	if _, err := parsed(ctx, g, bpe.File, bpe.Parse); err != nil {
		return err
	}
	for _, name := range weights {
		if _, err := g.get(ctx, name); err != nil {
			return err
		}
	}
	model, err := neural.Open(workspace.Host, g.Folder)
	if err != nil {
		return err
	}
	if _, err := model.ScoreSentences(ctx, []string{"it works"}, false); err != nil {
		return err
	}
	return g.Finish()
}

func (g *getter) weightFiles(ctx context.Context) (names []string, err error) {
	if _, isWhole := g.Files[llama.WeightsFile]; isWhole {
		names = []string{llama.WeightsFile}
	} else if _, isSharded := g.Files[llama.IndexFile]; !isSharded {
		return nil, llama.ErrNoWeights
	} else if names, err = parsed(ctx, g, llama.IndexFile, llama.Shards); err != nil {
		return nil, err
	}
	var size int64
	for _, name := range names {
		size += g.Files[name].Size
	}
	return names, llama.CheckSize(size)
}

func parsed[T any](ctx context.Context, g *getter, name string, parse func([]byte) (T, error)) (value T, err error) {
	path, err := g.get(ctx, name)
	if err != nil {
		return value, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return value, err
	}
	return parse(text)
}

func (g *getter) get(ctx context.Context, name string) (string, error) {
	file, isListed := g.Files[name]
	if !isListed {
		return "", fmt.Errorf("it has no %s", name)
	}
	progress := io.Discard
	switch {
	case fetch.IsSet("HF_HUB_DISABLE_PROGRESS_BARS") || file.Size <= 0:
	case g.inJSON:
		progress = &progressLines{g.session.Stderr, progressJSON{File: name, Of: file.Size}}
	default:
		bar := g.session.StartByteProgress(name, file.Size)
		defer bar.Close()
		progress = bar
	}
	path, downloaded, err := g.Get(ctx, name, progress)
	if downloaded {
		g.downloaded += file.Size
	}
	return path, err
}

// progressLines writes a line at each whole percent.
type progressLines struct {
	out io.Writer
	progressJSON
}

func (p *progressLines) Write(data []byte) (int, error) {
	before := 100 * p.Bytes / p.Of
	if p.Bytes += int64(len(data)); 100*p.Bytes/p.Of > before {
		_ = terminal.WriteJSON(p.out, p.progressJSON) // Progress that cannot be shown is no reason to stop.
	}
	return len(data), nil
}
