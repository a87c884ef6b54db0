# Publishes the release notes to Cloudflare Pages at each push to the default branch.
# It needs the secrets CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID, and the variable CLOUDFLARE_PROJECT.
# For feeds and a sitemap, set base_url in changebook.toml.
name: Release notes

on:
  push:
    branches: ["**"]
{projects}  # The projects release without a push here.
{projects}  schedule:
{projects}    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch || github.event_name == 'schedule'
    runs-on: ubuntu-latest
    concurrency: cloudflare-pages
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
      # Cloudflare sends x.html on to x, so canonical and sitemap addresses leave the ending out.
      - run: .changebook-bin/bin/changebook build {source} --out "$RUNNER_TEMP/deploy/site" --clean-urls
      # Run from an empty folder, so that the repository's own functions/ and wrangler.toml are not deployed.
      - run: npx --yes wrangler@4 pages deploy site --project-name "$PROJECT" --branch "$GITHUB_REF_NAME"
        working-directory: ${{ runner.temp }}/deploy
        env:
          PROJECT: ${{ vars.CLOUDFLARE_PROJECT }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
