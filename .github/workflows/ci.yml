name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile default
      - run: .ci/run

  elsewhere:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64 wine wine64
      - run: .ci/try-windows
      - run: .ci/try-wheel

  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - name: Grade this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >
          cargo xtask grade --check --shard "$SHARD" --report github
          --report markdown="$GITHUB_STEP_SUMMARY" --report html=grade.html
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: grade-${{ matrix.shard }}
          path: grade.html

  snapshots:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # The checkout is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - name: Review the changed cases and snapshots
        run: >
          cargo xtask diff --base HEAD^1 --strict --report github
          --report markdown="$GITHUB_STEP_SUMMARY" --report html=snapshots.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: snapshots
          path: snapshots.html
