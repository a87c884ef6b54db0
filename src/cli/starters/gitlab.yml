# Publishes the release notes to GitLab Pages at each push to the default branch.
release-notes:
{git}  image: rust:1
{archive}  image: buildpack-deps:stable-scm
  variables:
    # Releases without a date take it from their tag.
    GIT_DEPTH: "0"
{git}  cache:
{git}    key: changebook-{commit}
{git}    paths: [.changebook-bin]
  script:
    - git fetch --tags --force
    - {install}
    - {clone}
    - .changebook-bin/bin/changebook build {source} --out changebook-site --base-url "$CI_PAGES_URL"
  pages:
    publish: changebook-site
  artifacts:
    paths: [changebook-site]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
