version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A message that cannot be written has nowhere else to go, and buffered writers report at Flush.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test: { begin: false }
      benchmark: { begin: false }
      tb: { begin: false }
    depguard:
      # Imports run one way. docs/architecture.md draws the layers; each rule bars those above.
      rules:
        base:
          files: ["**/internal/system/**", "**/internal/syntax/scanner/**", "**/internal/text/display/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/widl-lang/widl/internal/system
          deny:
            - { pkg: github.com/widl-lang/widl, desc: this is the lowest layer }
        parser:
          files: ["**/parser/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/widl-lang/widl/internal/syntax/scanner
            - github.com/widl-lang/widl/internal/text/display
          deny:
            - { pkg: github.com/widl-lang/widl, desc: parser builds on the scanner alone }
        analysis:
          files: ["**/analysis/**", "**/internal/template/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/widl-lang/widl/parser
            - github.com/widl-lang/widl/internal/syntax/scanner
            - github.com/widl-lang/widl/internal/template$
            - github.com/widl-lang/widl/internal/text/display
            - github.com/widl-lang/widl/internal/text/inflect
            - github.com/widl-lang/widl/internal/text/prose
            - github.com/widl-lang/widl/internal/text/spelling
          deny:
            - { pkg: github.com/widl-lang/widl, desc: analysis builds on parser and text alone }
        engine:
          files: ["**/realize/**", "**/internal/scoring/**", "**/internal/syntax/**", "**/internal/template/**", "**/internal/text/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/workspace, desc: this lies below the workspace }
            - { pkg: github.com/widl-lang/widl/internal/lint, desc: this lies below the workspace }
            - { pkg: github.com/widl-lang/widl/internal/tune, desc: this lies below the workspace }
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: this lies below the workspace }
            - { pkg: github.com/widl-lang/widl/internal/ide, desc: this lies below the workspace }
        search:
          files: ["**/realize/internal/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/realize/ngram, desc: search sees models only through internal/scoring }
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/lint, desc: the workspace lies below this }
            - { pkg: github.com/widl-lang/widl/internal/tune, desc: the workspace lies below this }
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: the workspace lies below this }
            - { pkg: github.com/widl-lang/widl/internal/ide, desc: the workspace lies below this }
        lint:
          files: ["**/internal/lint/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/tune, desc: lint lies below this }
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: lint lies below this }
            - { pkg: github.com/widl-lang/widl/internal/ide, desc: lint lies below this }
        applications:
          files: ["**/internal/tune/**", "**/internal/frontend/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/lint, desc: tuning and front ends need only the workspace }
            - { pkg: github.com/widl-lang/widl/internal/ide, desc: tuning and front ends need only the workspace }
        tune:
          files: ["**/internal/tune/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: front ends use tuning and not the reverse }
        editor:
          files: ["**/internal/ide/**", "**/lsp/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/tune, desc: the editor has no applications }
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: the editor has no applications }
            - { pkg: github.com/widl-lang/widl/internal/cli, desc: only main runs the commands }
        front-door:
          files: ["**/widl.go"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/ide, desc: a program that says sentences links no editor }
            - { pkg: github.com/widl-lang/widl/internal/frontend, desc: a program that says sentences links no application }
        commands:
          files: ["$all", "!**/cmd/widl/**", "!**/internal/cli/**", "!**/lsp/**"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/cli, desc: only main runs the commands }
            - { pkg: github.com/widl-lang/widl/lsp, desc: only the commands start the server }
        protocol:
          files: ["$all", "!**/lsp/**"]
          deny:
            - { pkg: go.lsp.dev, desc: only lsp knows the protocol's types }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
