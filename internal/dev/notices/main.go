// Command notices prints the licences of all the Go code that is linked into widl, on any of its platforms.
// Every archive and every .vsix carries its output.
package main

import (
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-]|$)`)

func main() {
	if err := write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func write(w io.Writer) error {
	folders, err := linkedModules()
	if err != nil {
		return err
	}
	fmt.Fprint(w, "The widl program contains the following code, under the terms that follow each name.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		notices, err := noticesIn(folders[name])
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if _, err := fmt.Fprintf(w, "\n== %s ==\n\n%s\n", name, notices); err != nil {
			return err
		}
	}
	return nil
}

// linkedModules maps each module's name to its folder.
func linkedModules() (map[string]string, error) {
	root, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	// Some distributions keep the licence one folder up.
	if _, err := noticesIn(root); err != nil {
		root = filepath.Dir(root)
	}
	folders := map[string]string{"Go's runtime and standard library": root}
	const form = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "darwin", "windows"} {
		listed, err := goCommand([]string{"GOOS=" + system, "CGO_ENABLED=0"}, "list", "-deps", "-f", form, "github.com/widl-lang/widl/cmd/widl")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listed) {
			name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
			folders[name] = folder
		}
	}
	return folders, nil
}

func goCommand(environment []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func noticesIn(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, entry := range entries {
		if entry.IsDir() || !noticeFile.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return "", err
		}
		texts = append(texts, strings.TrimSpace(string(text)))
	}
	if texts == nil {
		return "", fmt.Errorf("%s holds no licence", folder)
	}
	return strings.Join(texts, "\n\n"), nil
}
