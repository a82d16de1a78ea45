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
      # Imports run one way: lsp and the commands → internal/workspace → realize → analysis → parser.
      rules:
        parser:
          files: ["**/parser/**", "!$test"]
          list-mode: lax
          allow: [github.com/widl-lang/widl/parser]
          deny:
            - { pkg: github.com/widl-lang/widl, desc: parser is the lowest layer }
        analysis:
          files: ["**/analysis/**", "!$test"]
          list-mode: lax
          allow: [github.com/widl-lang/widl/parser]
          deny:
            - { pkg: github.com/widl-lang/widl, desc: analysis builds on parser alone }
        realize:
          files: ["**/realize/**"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/workspace/config, desc: realize lies below the workspace }
            - { pkg: github.com/widl-lang/widl/internal/workspace, desc: realize lies below the workspace }
        front-ends:
          files: ["$all", "!**/cmd/widl/**", "!**/internal/cli/**", "!**/lsp/**"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/cli, desc: only main runs the commands }
            - { pkg: github.com/widl-lang/widl/lsp, desc: only the commands start the server }
        server:
          files: ["**/lsp/**", "!$test"]
          deny:
            - { pkg: github.com/widl-lang/widl/internal/cli, desc: the server and the commands share only the workspace }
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
