.PHONY: build test test-neural race lint lint-python api release-api notices examples bench vsix lint-extension e2e screenshot

NPM = npm --prefix vscode-extension
PACKAGES = vscode-extension/node_modules/go.mod

build:
	CGO_ENABLED=0 go build -trimpath -o widl ./cmd/widl

# Needs only Go and Node. The Neovim test skips where nvim is absent, unless WIDL_REQUIRE_NVIM=1.
test: $(PACKAGES)
	go test ./...
	$(NPM) test

# Fetches a real neural model, of 270 MB, and compares its scores with those of transformers.
test-neural:
	go run ./cmd/widl lm get HuggingFaceTB/SmolLM2-135M
	WIDL_REQUIRE_NEURAL=1 go test -count 1 -v -run RealModel ./internal/scoring/neural

# The packages that share state between goroutines. Needs a C compiler.
race:
	go test -race . ./lsp/... ./internal/ide/... ./internal/workspace/... ./internal/system/parallel/... ./realize/neural

lint:
	golangci-lint run ./...
	go vet ./...

# The recipes of the embedded and the tiny models. spaCy and torch are not installed for this, so their types are not checked.
lint-python:
	ruff check --no-cache --line-length 140 --select E,F,W,I,B,UP,ANN internal/dev
	mypy --strict --ignore-missing-imports --cache-dir /dev/null internal/dev

APIDIFF = GOFLAGS=-trimpath go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f
EXPORTED = $(shell go list -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./... | grep -v /internal/)

# Fails if the Go API of the last release is broken. apidiff itself only prints.
api:
	@for stored in testdata/released/*.api; do \
		breaks=$$($(APIDIFF) -incompatible $$stored $$(head -n 1 $$stored)) || exit; \
		[ -z "$$breaks" ] || { echo "$$stored:"; echo "$$breaks"; exit 1; }; \
	done

release-api:
	@for package in $(EXPORTED); do $(APIDIFF) -w testdata/released/$$(basename $$package).api $$package || exit; done

notices:
	go run ./internal/dev/notices > THIRD-PARTY-NOTICES

# Checks the example libraries as their owners would, and the example workflow. Needs actionlint.
LIBRARIES := $(addprefix examples/,library billing plurals restaurants program)
examples: build
	./widl lint --strict $(LIBRARIES)
	./widl fmt --check $(LIBRARIES)
	./widl test --strict $(LIBRARIES)
	go run ./examples/program
	actionlint examples/ci/github-workflow.yml

# Benchmarks on public corpora skip unless WIDL_DATA names their folder.
bench:
	go test -run '^$$' -bench . ./...

# Some npm packages hold Go files. A go.mod of their own keeps them out of ./...
$(PACKAGES): vscode-extension/package-lock.json
	$(NPM) ci --ignore-scripts
	echo 'module node_modules' > $@

# Writes vscode-extension/widl-TARGET.vsix. TARGET, such as darwin-arm64, is this platform unless given.
# BINARY names a widl that is already built for it.
vsix: $(PACKAGES)
	$(NPM) run vsix -- $(if $(TARGET),--target $(TARGET)) $(if $(BINARY),--binary "$(BINARY)")

lint-extension: $(PACKAGES)
	$(NPM) run check
	$(NPM) run lint
	vscode-extension/node_modules/.bin/eslint --config vscode-extension/eslint.config.mjs testdata/peers

# Drives the .vsix in real VS Code. This and screenshot need code-server and chromium on PATH.
e2e: vsix
	$(NPM) run e2e

screenshot: vsix
	$(NPM) run screenshot
