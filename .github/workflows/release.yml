name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET"
      # A static command runs on any Linux, so its wheel suits both kinds.
      - if: runner.os == 'Linux'
        run: pipx run maturin build --locked --release --target "$TARGET" --out dist --compatibility manylinux2014 musllinux_1_1
      - if: runner.os != 'Linux'
        run: pipx run maturin build --locked --release --target "$TARGET" --out dist
      - run: |
          mkdir walkplot
          find "target/$TARGET/release" -maxdepth 1 \( -name walkplot -o -name walkplot.exe \) -exec cp {} walkplot \;
          cp README.md LICENSE CHANGELOG.md walkplot
          tar -czf "dist/walkplot-$GITHUB_REF_NAME-$TARGET.tar.gz" walkplot
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --release --example playground playground.html
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: playground.html

  draft:
    needs: [command, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
