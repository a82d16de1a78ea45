package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkLint times whole runs of `widl lint` on generated libraries of 5 KB files.
func BenchmarkLint(b *testing.B) {
	program := filepath.Join(b.TempDir(), "widl.exe")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, files := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			folder := b.TempDir()
			b.SetBytes(writeLibrary(b, folder, files))
			cpu := 0.0
			for b.Loop() {
				run := exec.Command(program, "lint", folder)
				output, err := run.CombinedOutput()
				if err != nil || !strings.Contains(string(output), fmt.Sprint("Checked ", files, " files")) {
					b.Fatalf("%v\n%s", err, output[max(len(output)-2000, 0):])
				}
				cpu += (run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds()
			}
			b.ReportMetric(cpu/float64(b.N), "cpu-s/op")
		})
	}
}

// writeLibrary gives each team of 50 files a folder, and one file of parts that the others import.
func writeLibrary(b *testing.B, folder string, files int) (size int64) {
	writer := libraryWriter{Rand: rand.New(rand.NewPCG(1, 1))}
	for i := range files {
		name := "parts.widl"
		if writer.imports = i%50 > 0; writer.imports {
			name = fmt.Sprintf("messages/notice%d.widl", i)
		}
		path, text := filepath.Join(folder, fmt.Sprint("team", i/50), name), writer.file()
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
		size += int64(len(text))
	}
	return size
}

var libraryWords = strings.Fields(`the a your our this we you it has have is was will be been not to of in on at for by with
	from before after order parcel package payment refund invoice account card address driver store door office ticket
	flight train seat gate meeting report message storm rain snow wind road river morning evening today tomorrow week
	arrive leave ship send receive confirm cancel change delay expect open close check call sign collect return renew
	shipped delayed cancelled confirmed updated ready late early heavy strong new next last safe sorry please thanks`)

type libraryWriter struct {
	*rand.Rand
	imports  bool
	declared int
}

func (w *libraryWriter) file() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n\n", w.words(9))
	if w.imports {
		text.WriteString("import \"../parts.widl\"\n\n")
	}
	text.WriteString("_order = { 1 2 3 -> 0.7, 2 1 3 -> 0.2, other perms -> 0.1 }\n\n")
	w.declared = 0
	for size := 2900 + w.IntN(4000); text.Len() < size || w.declared < 5; w.declared++ {
		fmt.Fprintf(&text, "# %s\nmessage%d = %s\n", w.words(7), w.declared, w.expression(2))
		if w.IntN(3) == 0 {
			fmt.Fprintf(&text, "expect $message%d rejects %q\n", w.declared, w.words(8))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (w *libraryWriter) words(most int) string {
	words := make([]string, 1+w.IntN(most))
	for i := range words {
		words[i] = libraryWords[w.IntN(len(libraryWords))]
		// A few are misspelled, each in its own way.
		if w.IntN(2000) == 0 {
			words[i] += string(rune('a'+w.IntN(26))) + "x"
		}
	}
	return strings.Join(words, " ")
}

func (w *libraryWriter) expression(depth int) string {
	if depth == 0 {
		return w.leaf()
	}
	part := func() string { return w.expression(w.IntN(depth)) }
	switch w.IntN(6) {
	case 0:
		return fmt.Sprintf("or(%s, %s, %s)", part(), part(), part())
	case 1:
		weight := 1 + w.IntN(99)
		return fmt.Sprintf("or(\n  %s -> 0.%02d,\n  %s -> 0.%02d,\n)", part(), weight, part(), 100-weight)
	case 2:
		return fmt.Sprintf("interleave{_order}(\n  %s,\n  %s,\n  %s,\n)", part(), part(), part())
	case 3:
		return fmt.Sprintf("interleave(lock(%s %s), %s)", w.words(2), part(), part())
	case 4:
		return fmt.Sprintf("%s or(%s, eps) %s", part(), w.words(2), part())
	}
	return part() + " " + part() + " " + part()
}

func (w *libraryWriter) leaf() string {
	switch kind := w.IntN(16); {
	case kind == 0 && w.imports:
		return fmt.Sprint("$parts.message", w.IntN(5))
	case kind == 1 && w.declared > 0:
		return fmt.Sprint("$message", w.IntN(w.declared))
	case kind == 2:
		return w.words(3) + ` ","`
	}
	return w.words(4)
}
