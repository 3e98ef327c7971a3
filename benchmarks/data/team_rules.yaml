# Fifty mixed rules for `team_rules.py`. All but the last few bind the files of its commit.
code:
  - print($$$A)
  - eval($$$A)
  - exec($$$A)
  - breakpoint()
  - os.system($$$A)
  - os.getenv($$$A)
  - time.sleep($$$A)
  - sys.exit($$$A)
  - datetime.utcnow()
  - pickle.loads($$$A)
  - yaml.load($A)
  - tempfile.mktemp($$$A)
  - subprocess.run($$$A, shell=True)
  - raise Exception($$$A)
  - type($A) == $B
text:
  - TODO(?!\()
  - FIXME|XXX
  - '# *type: *ignore(?!\[)'
  - '# *noqa(?!:)'
  - 'pragma: no cover'
  - '^.{121,}$'
  - '[ \t]+$'
  - '^\t'
  - http://(?!localhost)
  - (?i)\b(white|black)list\b
  - '/home/\w+'
  - '^\s*except\s*:'
  - '^from \S+ import \*'
  - '^\s*global '
  - SELECT \* FROM
import: [requests, pdb, pickle, imp, distutils, mock, six, pytz]
others:
  - {forbid: {removed: Copyright}}
  - {forbid: {removed: '^__all__'}}
  - {forbid: {lines: 1000}}
  - {forbid: {bytes: 500000}}
  - {forbid: {diff_lines: 800}}
  - {paths: ["src/**/*.py"], forbid: {change: add}, unless: {changed: "tests/**/test_{stem}.py"}}
  - {paths: ["*.py"], forbid: {change: add}, unless: {contains: SPDX-License}}
  - {paths: [migrations/], forbid: {change: [edit, delete]}}
  - {paths: [api/], forbid: {change: [add, edit]}, unless: {changed: CHANGELOG.md}}
  - {forbid: {dependency: "*"}, unless: {decision: true}}
  - {forbid: {dependency: [moment, left-pad]}}
  - {forbid: {command: [pip install, git commit --amend]}}
