name: Release

# Builds a wheel and an archive for each system. For a tag, they go into a draft release.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: --zig --compatibility manylinux2014 }
          - { os: ubuntu-latest, target: aarch64-unknown-linux-gnu, flags: --zig --compatibility manylinux2014 }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -Ctarget-feature=+crt-static }
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: python -m pip install 'maturin[zig]>=1.9,<2'
      - run: maturin build --release --target "$TARGET" --out dist ${{ matrix.flags }}
      - name: Put the wheel's binary into an archive
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir "grader-$TARGET"
          cp wheel/*.data/scripts/grader* README.md LICENSE "grader-$TARGET"
          chmod +x "grader-$TARGET"/grader*
          if [[ $TARGET == *windows* ]]; then
            python -m zipfile --create "dist/grader-$TARGET.zip" "grader-$TARGET"
          else
            tar -czf "dist/grader-$TARGET.tar.gz" "grader-$TARGET"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft dist/*
