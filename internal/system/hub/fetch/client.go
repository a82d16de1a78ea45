package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/widl-lang/widl/internal/system/hub"
)

// IsSet reads one of the hub's switches.
func IsSet(variable string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(variable)))
}

type client struct {
	endpoint, token string
	// patience is how long the hub may stay silent.
	patience time.Duration
}

func newClient() (*client, error) {
	if IsSet("HF_HUB_OFFLINE") {
		return nil, errors.New("HF_HUB_OFFLINE forbids the network")
	}
	c := &client{endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"), patience: 30 * time.Second}
	if seconds, err := strconv.ParseUint(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 32); err == nil && seconds > 0 {
		c.patience = time.Duration(seconds) * time.Second
	}
	if !IsSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		// Most users have no token, and public models need none.
		saved, _ := os.ReadFile(cmp.Or(hub.Setting("HF_TOKEN_PATH"), filepath.Join(hub.Home(), "token")))
		c.token = strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(saved)))
	}
	return c, nil
}

// get copies the body at a path of the hub. net/http keeps the token from the other hosts to which the hub redirects.
func (c *client) get(ctx context.Context, path string, into io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(c.patience, func() { cancel(fmt.Errorf("it was silent for %v", c.patience)) })
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.endpoint+path, nil)
	if err != nil {
		return fmt.Errorf("HF_ENDPOINT is not an address: %w", err)
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot reach %s: %w", request.URL.Host, failure.Err)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		return fmt.Errorf("the hub answered %s: there is no such model, or it needs a licence accepted and HF_TOKEN set", response.Status)
	default:
		return fmt.Errorf("the hub answered %s", response.Status)
	}
	_, err = io.Copy(io.MultiWriter(postponer{silence, c.patience}, into), response.Body)
	if errors.Is(err, io.ErrUnexpectedEOF) || err != nil && ctx.Err() != nil {
		return fmt.Errorf("the connection to the hub broke off: %w", err)
	}
	return err
}

// A postponer restarts a timer at each write.
type postponer struct {
	timer *time.Timer
	delay time.Duration
}

func (p postponer) Write(data []byte) (int, error) {
	p.timer.Reset(p.delay)
	return len(data), nil
}

func (c *client) getJSON(ctx context.Context, path string, into any) error {
	const mostBytes = 16 << 20
	var body strings.Builder
	if err := c.get(ctx, path, &limitedWriter{&body, mostBytes}); err != nil {
		return err
	} else if json.Unmarshal([]byte(body.String()), into) != nil {
		return errNotHub
	}
	return nil
}

var errNotHub = errors.New("the answer is not one that the hub gives; a proxy or a wrong HF_ENDPOINT may be in the way")

type limitedWriter struct {
	io.Writer
	room int64
}

func (w *limitedWriter) Write(data []byte) (int, error) {
	if w.room -= int64(len(data)); w.room < 0 {
		return 0, errors.New("the hub sent more than it should")
	}
	return w.Writer.Write(data)
}
