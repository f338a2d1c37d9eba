name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        include:
          - { platform: linux-x86_64, os: ubuntu-24.04, targets: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, os: ubuntu-24.04, targets: aarch64-unknown-linux-gnu }
          - { platform: windows-x86_64, os: windows-2025, targets: x86_64-pc-windows-msvc }
          - { platform: macos, os: macos-15, targets: "x86_64-apple-darwin, aarch64-apple-darwin" }
          - { platform: android-arm64, os: ubuntu-24.04, targets: aarch64-linux-android }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          targets: ${{ matrix.targets }}
      - run: cargo xtask package --platform ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/package/*.zip
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
      - uses: actions/download-artifact@v5
        with:
          path: ${{ runner.temp }}/zips
      - name: Merge the libraries into one zip
        run: |
          for zip in "$RUNNER_TEMP"/zips/*/*.zip; do
            unzip -q "$zip" 'addons/lightfoot/bin/*' -d "$RUNNER_TEMP/merged"
          done
          cargo xtask package --libraries "$RUNNER_TEMP/merged/addons/lightfoot"
      # The zip is named for the version in Cargo.toml, so a tag that disagrees finds no file.
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          "target/package/lightfoot-${GITHUB_REF_NAME#v}.zip" target/package/SHA256SUMS
