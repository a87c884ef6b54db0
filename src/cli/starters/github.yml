# Publishes the release notes to GitHub Pages at each push to the default branch.
name: Release notes

on:
  push:
    branches: ["**"]
{import}  release:
{import}    types: [published, edited, unpublished, deleted]
{projects}  # The projects release without a push here.
{projects}  schedule:
{projects}    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
{import}  # A release's run belongs to its tag, and by default Pages takes deployments only from the default branch.
{import}  restart:
{import}    if: github.event_name == 'release'
{import}    runs-on: ubuntu-latest
{import}    permissions:
{import}      actions: write
{import}    steps:
{import}      - run: gh workflow run changebook.yml --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
{import}        env:
{import}          GH_TOKEN: ${{ github.token }}
{import}          BRANCH: ${{ github.event.repository.default_branch }}
{import}
  publish:
    if: github.ref_name == github.event.repository.default_branch || github.event_name == 'schedule'
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          # Releases without a date take it from their tag.
          fetch-depth: 0
          persist-credentials: false
{git}      - uses: actions/cache@v6
{git}        with:
{git}          path: .changebook-bin
{git}          key: changebook-${{ runner.os }}-${{ runner.arch }}-{commit}
      - name: Install changebook
        run: |
          {install}
{clones}      - name: Fetch the projects
{clones}        run: |
          {clone}
{import}      - run: gh api --paginate "repos/$GITHUB_REPOSITORY/releases" | .changebook-bin/bin/changebook import - --into {releases}
{import}        # gh fails at GitHub's cap of 1,000 releases. The import goes on there, and stops at any other error.
{import}        env:
{import}          GH_TOKEN: ${{ github.token }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: .changebook-bin/bin/changebook build {source} --out changebook-site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: changebook-site
          # For .well-known/ among the static files.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
