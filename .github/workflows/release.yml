# A tag such as v0.2.0 makes a GitHub release. Started by hand, this only tests and builds on each system.
# Nothing goes to a registry unless the repository's variable PUBLISH_PYPI, PUBLISH_NPM or PUBLISH_CRATES is "true".
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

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
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked --no-fail-fast
      - run: python packaging/build
      - run: python packaging/try
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          if-no-files-found: error
          # All systems share one launcher, which is packed later.
          path: |
            target/archives
            target/wheels
            target/npm
            !target/npm/changebook-[0-9]*

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: target
          merge-multiple: true
      - name: Take the release's text from the changelog
        run: |
          tar -xzf target/archives/*-x86_64-unknown-linux-gnu.tar.gz -C target --strip-components 1
          if [ "$(target/changebook --version)" != "changebook ${GITHUB_REF_NAME#v}" ]; then
            echo "::error::The tag is not the version in Cargo.toml" && exit 1
          fi
          target/changebook notes "${GITHUB_REF_NAME#v}" CHANGELOG.md >target/notes.md
      - name: Gather the files and their checksums
        run: |
          python3 packaging/build --launcher "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME/"
          mkdir target/attached && cd target/attached
          cp ../archives/* ../wheels/* ../npm/* .
          sha256sum -- *.tar.gz *.zip *.whl *.tgz >SHA256SUMS
      - name: Publish the release
        run: |
          options=(--verify-tag --title "${GITHUB_REF_NAME#v}" --notes-file target/notes.md)
          [[ $GITHUB_REF_NAME != *-* ]] || options+=(--prerelease)
          gh release create "$GITHUB_REF_NAME" "${options[@]}" target/attached/*
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    if: vars.PUBLISH_PYPI == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: target
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: target/wheels

  npm:
    if: vars.PUBLISH_NPM == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          path: target
          merge-multiple: true
      # The launcher goes last, so that it never names a package that is not ours.
      - run: |
          if [[ $GITHUB_REF_NAME == *-* ]]; then tag=next; else tag=latest; fi
          for package in ./target/npm/*.tgz; do npm publish --tag "$tag" "$package"; done
          launcher=$(python3 packaging/build --launcher registry)
          npm publish --tag "$tag" "./$launcher"

  crates:
    if: vars.PUBLISH_CRATES == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - id: login
        uses: rust-lang/crates-io-auth-action@v1
      - run: cargo +stable publish --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.login.outputs.token }}
