name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # Debian has Chromium and Firefox as plain packages, which Ubuntu has not.
    runs-on: ubuntu-latest
    container: rust:trixie
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, test, slow, browser, package]
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run ${{ matrix.stage }}
