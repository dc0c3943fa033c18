name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # Windows then needs no Visual C++ Redistributable.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  notices:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-about
      - run: rustup update stable
      - run: >-
          cargo about generate --locked --workspace --fail --config .ci/notices/about.toml
          --output-file LICENSE-THIRD-PARTY.txt .ci/notices/notices.hbs
      - uses: actions/upload-artifact@v6
        with:
          name: notices
          path: LICENSE-THIRD-PARTY.txt

  command:
    needs: notices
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
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: notices
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - run: |
          mkdir dist walkplot
          find "target/$TARGET/release" -maxdepth 1 \( -name walkplot -o -name walkplot.exe \) -exec cp {} walkplot \;
          cp README.md LICENSE LICENSE-THIRD-PARTY.txt CHANGELOG.md walkplot
          tar -czf "dist/walkplot-$GITHUB_REF_NAME-$TARGET.tar.gz" walkplot
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  wheel:
    needs: notices
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, linux: manylinux2014 }
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, linux: manylinux2014 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      # pyproject.toml puts the notices into the wheel.
      - uses: actions/download-artifact@v7
        with:
          name: notices
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.linux }}
          args: --locked --release --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.target }}
          path: dist

  playground:
    needs: notices
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: notices
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --release --example playground playground.html LICENSE-THIRD-PARTY.txt
      - uses: actions/upload-artifact@v6
        with:
          name: playground
          path: playground.html

  draft:
    needs: [command, wheel, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
