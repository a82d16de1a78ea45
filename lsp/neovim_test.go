package lsp

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for `widl lsp`, which spares the Neovim test a build.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != "lsp" {
		os.Exit(m.Run())
	}
	if err := Serve(context.Background(), os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// TestNeovim runs testdata/neovim.lua after the set-up that the manual gives.
func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil && os.Getenv("WIDL_REQUIRE_NVIM") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("nvim is not on PATH")
	}
	_, setUp, found := strings.Cut(string(must(os.ReadFile("../docs/guides/editors.md"))), "```lua\n")
	if !found {
		t.Fatal("docs/guides/editors.md has no Lua block")
	}
	setUp, _, _ = strings.Cut(setUp, "```")

	home := &editor{root: t.TempDir()}
	home.write("init.lua", setUp)
	home.write("small.arpa", string(must(os.ReadFile("testdata/small.arpa"))))
	home.write("widl.toml", "[[models]]\npath = 'small.arpa'\n")
	home.write("météo report.widl", "zebra = 🦓 or(a -> 0.5, b -> 0.9)\nweather = the or(rain, storm) fell\n")
	check(os.Symlink(must(os.Executable()), home.path("widl")))

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	command := exec.CommandContext(ctx, nvim, "--clean", "--headless", "-l", must(filepath.Abs("testdata/neovim.lua")))
	command.Dir = home.root
	command.Env = append(command.Environ(), "PATH="+home.root+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_STATE_HOME="+home.path("state"), "XDG_CACHE_HOME="+home.path("cache"))
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "all steps passed") {
		t.Fatalf("%v\n%s", err, output)
	}
}
