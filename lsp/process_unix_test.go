//go:build unix

package lsp

import (
	"errors"
	"fmt"
	"os/exec"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

func TestTheServerEndsWithItsEditor(t *testing.T) {
	t.Parallel()
	process := exec.Command("sleep", "600")
	check(process.Start())
	e := connect(t, nil)
	ask[any](e, protocol.MethodInitialize, protocol.LSPAny(fmt.Sprintf(`{"processId": %d, "rootUri": null, "capabilities": {}}`, process.Process.Pid)))
	check(process.Process.Kill())
	_ = process.Wait()
	select {
	case err := <-e.served:
		expect(t, "the end", errors.Is(err, errEditorGone), true)
	case <-time.After(patience):
		t.Fatal("the server lives on")
	}
}
