version: 2

project_name: widl

before:
  hooks: [make notices]

builds:
  - main: ./cmd/widl
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/widl-lang/widl/internal/system/version.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    wrap_in_directory: true
    files: [LICENSE, NOTICE, THIRD-PARTY-NOTICES, README.md, docs, examples, grammars/README.md]

checksum:
  name_template: checksums.txt

changelog:
  disable: true
