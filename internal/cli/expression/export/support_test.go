package export

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

func compile(t *testing.T, source string) *analysis.Expr {
	t.Helper()
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatalf("%v in %.300s", err, source)
	}
	return expr
}

// need skips a test whose program is absent, unless the variable requires it.
func need(t *testing.T, program, variable string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv(variable) == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// run pipes a text through a program, which must not complain.
func run(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(output)
}
