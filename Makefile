.PHONY: build test race lint examples bench

build:
	CGO_ENABLED=0 go build -trimpath -o widl ./cmd/widl

# Needs only Go. The Neovim test skips where nvim is absent, unless WIDL_REQUIRE_NVIM=1.
test:
	go test ./...

# The packages that share state between goroutines. Needs a C compiler.
race:
	go test -race ./lsp/... ./internal/ide/... ./internal/workspace/... ./internal/cli/parallel/...

lint:
	golangci-lint run ./...
	go vet ./...

# Checks the example library as its owners would, and the example workflow. Needs actionlint.
examples: build
	./widl lint --strict examples/library
	./widl fmt --check examples/library
	./widl test examples/library
	actionlint examples/ci/github-workflow.yml

# Benchmarks on public corpora skip unless WIDL_DATA names their folder.
bench:
	go test -run '^$$' -bench . ./...
