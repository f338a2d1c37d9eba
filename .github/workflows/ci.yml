name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      release:
        description: Test the package as it ships
        type: boolean

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          # Pinned, so that a new clippy lint fails the change that moves it and no other.
          toolchain: "1.95"
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/lightfoot
            ~/Library/Caches/lightfoot
            ~/AppData/Local/lightfoot
          key: tools-${{ matrix.os }}-${{ hashFiles('rust/xtask/src/godot/official.sha512') }}
      - name: Install a virtual display
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes xvfb libgl1 libgl1-mesa-dri libxcursor1 libxi6 libxinerama1 libxrandr2
      # The other two runners have no OpenGL.
      - run: cargo xtask test ${{ inputs.release && '--release' || '' }} ${{ runner.os != 'Linux' && '--headless' || '' }}
