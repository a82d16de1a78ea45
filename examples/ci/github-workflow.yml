# Copy this to .github/workflows/widl.yml in the repository that holds your expressions.
# It builds widl from a source archive kept there, which this makes in a checkout of widl:
#   git archive --output widl-source.tar.gz HEAD
name: widl

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  expressions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache-dependency-path: tools/widl-source.tar.gz
      - name: Install widl
        id: install
        # Outside the workspace, so that widl's own examples are not checked with yours.
        run: |
          mkdir "$RUNNER_TEMP/widl"
          tar -xzf tools/widl-source.tar.gz -C "$RUNNER_TEMP/widl"
          go -C "$RUNNER_TEMP/widl" install ./cmd/widl
      - name: Lint
        run: widl lint --strict --format github
      - name: Check the layout
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: widl fmt --check
      - name: Test
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: widl test --format github --timeout 30s
