name: changebook
description: Builds a site from your changelogs, or fails when an upgrade removes something that you use.
branding:
  icon: book-open
  color: blue

inputs:
  version:
    description: The release of changebook to install, such as 0.2.0.
    required: true
  sha256:
    description: The hash of that release's archive. For several kinds of runner, give one on each line.
    required: true
  download-url:
    description: The folder that holds the archives, if that is not the release in this action's repository.
  command:
    description: "`build`, `upgrade` (with `--check`), or `install`, which only puts changebook on PATH."
    default: build
  path:
    description: The changelog, or the project that has it.
    default: .
  out:
    description: For `build`, the folder to write the site to.
    default: public
  base-url:
    description: For `build`, the address of the published site.
  from:
    description: For `upgrade`, the version that you have.
  to:
    description: For `upgrade`, the version that you want.
    default: latest
  uses:
    description: For `upgrade`, your own files or folders, one on each line.
    default: .
  package:
    description: For `upgrade`, the package in a monorepo.
  project:
    description: For `upgrade`, the project on a site of several.

runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_DOWNLOAD_URL: ${{ inputs.download-url }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_FROM: ${{ inputs.from }}
        INPUT_TO: ${{ inputs.to }}
        INPUT_USES: ${{ inputs.uses }}
        INPUT_PACKAGE: ${{ inputs.package }}
        INPUT_PROJECT: ${{ inputs.project }}
