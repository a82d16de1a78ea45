# Needs Go, Node, a C compiler and the tree-sitter CLI.
.PHONY: test generate fresh lint

PARSER := tree-sitter-widl
# Keeps the compiled parser out of the user's cache, which every checkout would share.
export TREE_SITTER_LIBDIR := $(CURDIR)/build/lib

# ABI 14 loads in more editors than the newest does.
generate_into = (cd $(PARSER) && tree-sitter generate --abi 14 --output $(CURDIR)/$(1)) && \
	go run ./internal/nametable > $(1)/name_table.h

test: fresh lint
	cd $(PARSER) && tree-sitter test --rebuild --overview-only
	go build -o build/tokens ./internal/tokens
	npx tsc
	node --test build/test/*.test.js

generate:
	$(call generate_into,$(PARSER)/src)
	node textmate.js > widl.tmLanguage.json

fresh:
	rm -rf build && mkdir -p build/src
	$(call generate_into,build/src)
	@diff -rq -x scanner.c -x characters.h build/src $(PARSER)/src && node textmate.js | cmp - widl.tmLanguage.json || \
		{ echo 'A generated grammar is stale: run make -C grammars generate'; exit 1; }

lint: node_modules/go.mod
	npx eslint .

# Some npm packages hold Go files. A go.mod of their own keeps them out of ./...
node_modules/go.mod: package-lock.json
	npm ci --no-audit --no-fund
	echo 'module node_modules' > $@
