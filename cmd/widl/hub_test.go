package main

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestNeuralScripts runs scripts with the tiny models in the folder neural, and with a hub that serves them.
func TestNeuralScripts(t *testing.T) {
	hub := httptest.NewServer(mockHub())
	t.Cleanup(hub.Close)
	runScripts(t, "testdata/neural", func(env *testscript.Env) error {
		env.Setenv("HF_ENDPOINT", hub.URL)
		env.Setenv("HF_HOME", filepath.Join(env.WorkDir, "hf"))
		return os.CopyFS(filepath.Join(env.WorkDir, "neural"), os.DirFS(filepath.Join(root, "testdata", "neural")))
	})
}

// hubFiles gives a tiny model's files. Its owner's name says what is wrong with them.
func hubFiles(r *http.Request) map[string][]byte {
	files := map[string][]byte{}
	paths, _ := filepath.Glob(filepath.Join(root, "testdata", "neural", r.PathValue("name"), "*"))
	for _, path := range paths {
		files[filepath.Base(path)], _ = os.ReadFile(path)
	}
	switch r.PathValue("owner") {
	case "gpt2":
		files["config.json"] = []byte(`{"model_type": "gpt2"}`)
	case "pickled":
		files["pytorch_model.bin"] = files["model.safetensors"]
		delete(files, "model.safetensors")
	case "gated":
		if r.Header.Get("Authorization") != "Bearer secret" {
			clear(files)
		}
	}
	return files
}

// mockHub takes some tokens as orders to spoil the weights on their way, so that a script can fetch one model badly and then well.
func mockHub() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("/api/models/{owner}/{name}/revision/{revision}", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.PathValue("owner") == "portal":
			fmt.Fprint(w, "<html>Please sign in")
		case len(hubFiles(r)) == 0:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			fmt.Fprintf(w, `{"sha": "%x"}`, sha1.Sum([]byte(r.PathValue("revision"))))
		}
	})
	routes.HandleFunc("/api/models/{owner}/{name}/tree/{commit}", func(w http.ResponseWriter, r *http.Request) {
		var listed []map[string]any
		for name, data := range hubFiles(r) {
			file := map[string]any{"path": name, "size": len(data), "oid": fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data)))}
			if strings.HasSuffix(name, ".safetensors") {
				file["lfs"] = map[string]any{"oid": fmt.Sprintf("%x", sha256.Sum256(data))}
			}
			listed = append(listed, file)
		}
		_ = json.NewEncoder(w).Encode(listed)
	})
	routes.HandleFunc("/{owner}/{name}/resolve/{commit}/{file}", func(w http.ResponseWriter, r *http.Request) {
		data, order := hubFiles(r)[r.PathValue("file")], strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		if r.PathValue("file") != "model.safetensors" {
			order = ""
		}
		switch order {
		case "cut", "stall":
			data = data[:len(data)/2]
		case "flip":
			data[len(data)/2]++
		}
		if _, _ = w.Write(data); order == "stall" {
			<-r.Context().Done()
		}
	})
	return routes
}
