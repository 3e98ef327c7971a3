name: p8git
description: One verdict on every pull request, by a law that the pull request cannot change.
branding:
  icon: shield
  color: purple

inputs:
  token:
    description: Used to fetch the range, read reviews and keep the comment.
    default: ${{ github.token }}
  comment:
    description: Keep the verdict as one comment on the pull request.
    default: "true"
  comment-author:
    description: The login that the token posts as, by which p8 finds its own comment.
    default: github-actions[bot]
  advisory:
    description: Report a blocked verdict without failing the job.
    default: "false"
  strict:
    description: Let warnings block.
    default: "false"
  checks:
    description: Run only these checks, separated by commas. Empty means all.
    default: ""
  sarif:
    description: A path at which to write SARIF. After a push it lists all that stands on the branch.
    default: ""
  gates:
    description: Run the law's gates, and so the change's code. Never under pull_request_target.
    default: "false"
  audit:
    description: Ask the law's model auditors. Never under pull_request_target.
    default: "false"

outputs:
  verdict:
    description: passed, passed-with-warning, blocked or error.
    value: ${{ steps.p8.outputs.verdict }}
  score:
    description: The report's score from 0 to 100; empty when no skill applied.
    value: ${{ steps.p8.outputs.score }}
  errors:
    description: The number of errors.
    value: ${{ steps.p8.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.p8.outputs.warnings }}
  notes:
    description: The number of notes.
    value: ${{ steps.p8.outputs.notes }}
  json:
    description: The path of a file with the whole verdict as JSON.
    value: ${{ steps.p8.outputs.json }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    # Outside the workspace and with -I, so that no file of the pull request's is imported.
    - id: install
      name: Install p8
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        unset PYTHONPATH PYTHONHOME
        action=$(cd "$GITHUB_ACTION_PATH" && pwd)
        cd "$(mktemp -d "$RUNNER_TEMP/p8.XXXXXX")"
        # In a container job the tool cache has moved, and its Python cannot find libpython.
        libraries=${PYTHON%/bin/*}/lib
        if [ -n "$PYTHON" ] && compgen -G "$libraries/libpython*.so*" > /dev/null; then
          export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
          echo "libraries=$libraries" >> "$GITHUB_OUTPUT"
        fi
        "${PYTHON:-python3}" -I -m venv venv
        python=$PWD/venv/bin/python
        [ -e "$python" ] || python=$PWD/venv/Scripts/python.exe
        install=("$python" -I -m pip install --quiet --disable-pip-version-check --no-deps)
        "${install[@]}" --no-compile --only-binary :all: --require-hashes \
          --requirement "$action/action-requirements.txt"
        "${install[@]}" --no-build-isolation "$action"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: p8
      name: Judge the change
      shell: bash
      env:
        P8_PYTHON: ${{ steps.install.outputs.python }}
        LIBRARIES: ${{ steps.install.outputs.libraries }}
        GITHUB_TOKEN: ${{ inputs.token }}
        P8_COMMENT: ${{ inputs.comment }}
        P8_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        P8_ADVISORY: ${{ inputs.advisory }}
        P8_STRICT: ${{ inputs.strict }}
        P8_CHECKS: ${{ inputs.checks }}
        P8_SARIF: ${{ inputs.sarif }}
        P8_GATES: ${{ inputs.gates }}
        P8_AUDIT: ${{ inputs.audit }}
        # Windows would otherwise prefer a git.exe that the pull request put in the workspace.
        NoDefaultCurrentDirectoryInExePath: "1"
      run: |
        if [ -n "$LIBRARIES" ]; then
          export LD_LIBRARY_PATH=$LIBRARIES${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        fi
        # A container's user does not own the checkout, and git would refuse to read it.
        count=${GIT_CONFIG_COUNT:-0}
        export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=$PWD"
        export GIT_CONFIG_COUNT=$((count + 1))
        "$P8_PYTHON" -I -m p8git github
