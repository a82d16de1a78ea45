package llama

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/widl-lang/widl/internal/system/hub"
)

// BenchmarkTokens reads batches of tokens that each extend a prefix of their own, as a beam's do, and finds the logits of all. It
// compares with llama.cpp if llama-bench is on PATH and WIDL_GGUF names the same weights. That reads one prompt of as many tokens, and
// finds the logits of only the last.
func BenchmarkTokens(b *testing.B) {
	const prefixLength = 16
	folder, err := hub.Find("HuggingFaceTB/SmolLM2-135M")
	if err != nil {
		b.Skip(err)
	}
	m := mustLoad(b, folder)
	for _, size := range []int{1, 16, batchTokens} {
		b.Run(fmt.Sprint("batch=", size), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(19, rand.Uint64()))
			for b.Loop() {
				queries := make([]Query, size)
				for range prefixLength {
					for i, q := range queries {
						queries[i] = Query{append(q.Prefix, rng.Int32N(int32(m.Vocabulary))), m.Begin}
					}
					if _, err := m.Predict(b.Context(), queries); err != nil {
						b.Fatal(err)
					}
				}
			}
			rate := float64(b.N*size*prefixLength) / b.Elapsed().Seconds()
			b.ReportMetric(rate, "tokens/s")
			if peer := peerRate(b, size, len(m.workers)); peer > 0 {
				b.ReportMetric(peer, "llama.cpp-tokens/s")
				b.ReportMetric(rate/peer, "ratio")
			}
		})
	}
}

func peerRate(b *testing.B, size, threads int) float64 {
	weights := os.Getenv("WIDL_GGUF")
	if _, err := exec.LookPath("llama-bench"); err != nil || weights == "" {
		return 0
	}
	output, err := exec.Command("llama-bench", "-m", weights, "-t", strconv.Itoa(threads), "-p", strconv.Itoa(size), "-n", "0", "-r", "10", "-o", "json").Output()
	var runs []struct {
		Rate float64 `json:"avg_ts"`
	}
	if err != nil || json.Unmarshal(output, &runs) != nil || len(runs) != 1 {
		b.Fatalf("llama-bench: %v\n%s", err, output)
	}
	return runs[0].Rate
}
