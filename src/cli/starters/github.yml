# Publishes the release notes to GitHub Pages at each push to the default branch.
name: Release notes

on:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Releases without a date take it from their tag.
          fetch-depth: 0
          persist-credentials: false
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/changebook
          key: changebook-CHANGEBOOK_VERSION
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install changebook --version CHANGEBOOK_VERSION --locked
      - id: pages
        uses: actions/configure-pages@v5
      - run: changebook build SOURCE_PATH --out changebook-site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: changebook-site
      - id: deployment
        uses: actions/deploy-pages@v4
