# The law of p8git's own repository.
version: 1
gates:
  lint: python3 dev.py lint
  test: {run: python3 dev.py test, timeout: 3600}
team:
  tests-time-nothing:
    why: A timed test fails on a busy machine.
    fix: Put the figure in benchmarks/, as a ratio to a peer in the same run.
    from: CONTRIBUTING.md#rules
    paths: [/tests/]
    forbid: {text: '\b(perf_counter|process_time|timeit)\b|assert .*time\.\w+\(\) *-'}
    examples:
      bad: [assert time.monotonic() - start < 1]
      good: [deadline = time.monotonic() + 60]
  hooks-import-lazily:
    why: Every commit loads this file, and a hook's time is mostly imports.
    fix: Import it inside the function that needs it.
    from: CONTRIBUTING.md#rules
    paths:
      - /p8git/cli.py
      - /p8git/checks/*/__init__.py
      - /p8git/judge/__init__.py
      - /p8git/surfaces/hooks/git.py
    forbid:
      language: python
      code:
        inside: {kind: module}
        regex: ^(import|from) (ast_grep_py|click|detect_secrets|git|jsonschema|markdown_it|pathspec|regex|rich|yaml)\b
        any: [{kind: import_statement}, {kind: import_from_statement}]
    examples: {bad: [import yaml], good: ["def read():\n    import yaml"]}
  checks-do-not-print:
    why: A check returns findings, so that every surface can show them in its own way.
    from: CONTRIBUTING.md#rules
    paths: [/p8git/checks/, /p8git/judge/]
    forbid: {code: "print($$$ARGS)", language: python}
    examples: {bad: [print(finding)], good: [fingerprint(value)]}
  checks-start-no-program:
    why: A check runs on code that nobody has read yet, so it only reads.
    fix: Start programs in p8git/runs/, and pass the result in as evidence.
    from: CONTRIBUTING.md#rules
    paths: [/p8git/checks/]
    waivable: false
    forbid: {import: [subprocess, socket, urllib.request, http.client, git]}
    examples: {bad: [from urllib import request], good: [from urllib.parse import unquote]}
  ids-are-promises:
    why: Users' settings name these rules and hooks.
    fix: Add the new id, and keep the old one working.
    from: CONTRIBUTING.md#rules
    paths: [/p8git/**/rules.py, /.pre-commit-hooks.yaml]
    forbid: {removed: '^    "[a-z]+/[a-z0-9-]+",$|^- id: '}
    unless: {decision: true}
    examples: {bad: ['    "law/changed",', "- id: p8-team"], good: ['    "The law was edited",']}
  checks-have-tests:
    why: A check comes with a test that shows its fault and follows its fix to a pass.
    from: CONTRIBUTING.md#add-a-check
    paths: [/p8git/checks/*/rules.py]
    forbid: {change: add}
    unless: {changed: /tests/checks/}
    examples: {bad: [p8git/checks/paths/rules.py], good: [p8git/checks/paths/names.py]}
