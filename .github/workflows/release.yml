name: Build and release

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, tests: "" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, tests: "" }
          # The command-line tests need Linux's tools, so elsewhere `packaging/try` stands in for them.
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, tests: --lib --test laws --test library }
          - { runner: macos-15, target: aarch64-apple-darwin, tests: --lib --test laws --test library }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, tests: --lib --test laws --test library }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update && pip install 'maturin[zig]==1.16.0'
      # Without CI set, a test whose toolchain the runner lacks is skipped.
      - run: env -u CI cargo test --locked ${{ matrix.tests }}
      - run: packaging/build ${{ matrix.target }}
      - run: pip install dist/*.whl && packaging/try snake-oracle
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  slow:
    runs-on: ubuntu-24.04
    # The scripts are written for Debian 12, and Wine runs there without address randomisation.
    container:
      image: rust:1-bookworm
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/slow

  release:
    if: github.ref_type == 'tag'
    needs: [build, slow]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
