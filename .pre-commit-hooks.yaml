- id: widl-lint
  name: widl lint
  description: Check WIDL-expressions for errors and doubtful weights.
  entry: widl lint
  language: golang
  files: '(?i)\.widl$'
  require_serial: true

- id: widl-fmt
  name: widl fmt
  description: Lay out WIDL-expressions.
  entry: widl fmt
  language: golang
  files: '(?i)\.widl$'
  require_serial: true

# A change to one file can break an expectation in another, so this hook tests them all.
- id: widl-test
  name: widl test
  description: Check the expect lines of WIDL-expressions.
  entry: widl test
  language: golang
  files: '(?i)(\.widl|(^|/)widl\.toml)$'
  pass_filenames: false
