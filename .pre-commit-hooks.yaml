# `always_run` lets the hooks see a commit that only deletes files. They read a commit from git
# itself; file names matter only to tell `pre-commit run --all-files` from a plain run.
- id: p8
  name: p8
  description: Every check on the staged change.
  entry: p8 hook pre-commit --framework
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  always_run: true
  require_serial: true
  verbose: true # else warnings go unseen
  minimum_pre_commit_version: 3.2.0
- id: p8-commit-msg
  name: p8 commit message
  description: The commit message's rules, and secrets in it.
  entry: p8 hook commit-msg --framework
  language: python
  stages: [commit-msg]
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: p8-pre-push
  name: p8 push
  description: Every check on all the commits that a push brings.
  entry: p8 hook pre-push --framework
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: p8-skills
  name: p8 skills
  description: Only the skills check.
  entry: p8 hook pre-commit --framework --only=skills
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: p8-secrets
  name: p8 secrets
  description: Only the secrets check.
  entry: p8 hook pre-commit --framework --only=secrets
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: p8-team
  name: p8 team rules
  description: Only the team's own rules.
  entry: p8 hook pre-commit --framework --only=team
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: p8-decisions
  name: p8 decisions
  description: Only the decisions check.
  entry: p8 hook pre-commit --framework --only=decisions
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
