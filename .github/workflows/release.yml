name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml
    with:
      release: true

  # The zip is built on one machine, so that the Windows library that ships is the one that ran.
  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends wine wine64
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: "4.0.11"
      # The runner has ANDROID_NDK_HOME set, so Android's library is linked with the NDK.
      - run: cargo xtask package --all
      - run: cargo xtask test --platform windows-x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: target/package/
          if-no-files-found: error

  publish:
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: package
          path: target/package
      # The zip is named for the version in Cargo.toml, so a tag that disagrees finds no file.
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          "target/package/lightfoot-${GITHUB_REF_NAME#v}.zip" target/package/SHA256SUMS
