# Publishes the release notes to GitHub Pages at each push to the default branch.
name: Release notes

on:
  push:
    branches: ["**"]
+  release:
+    types: [published, edited, unpublished, deleted]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
+  # A release's run belongs to its tag, and by default Pages takes deployments only from the default branch.
+  restart:
+    if: github.event_name == 'release'
+    runs-on: ubuntu-latest
+    permissions:
+      actions: write
+    steps:
+      - run: gh workflow run changebook.yml --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
+        env:
+          GH_TOKEN: ${{ github.token }}
+          BRANCH: ${{ github.event.repository.default_branch }}
+
  publish:
    if: github.ref_name == github.event.repository.default_branch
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
      - id: cache
        uses: actions/cache@v6
        with:
          path: ~/.cargo/bin/changebook
          key: changebook-${{ runner.os }}-${{ runner.arch }}-{commit}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: {install}
+      - run: gh api --paginate "repos/$GITHUB_REPOSITORY/releases" | changebook import - --into {releases}
+        # Named, the shell also fails when gh does.
+        shell: bash
+        env:
+          GH_TOKEN: ${{ github.token }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: changebook build {source} --out changebook-site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: changebook-site
          # For .well-known/ among the static files.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
