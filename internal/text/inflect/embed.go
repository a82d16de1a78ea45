//go:build !notables

package inflect

import "embed"

//go:embed tables/*.txt
var tableFiles embed.FS

func tableText(name string) string {
	text, err := tableFiles.ReadFile("tables/" + name + ".txt")
	if err != nil {
		panic(err) // The names are constants, and the files are in the binary.
	}
	return string(text)
}
