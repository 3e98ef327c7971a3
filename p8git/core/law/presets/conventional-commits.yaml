# Subjects and pull request titles follow Conventional Commits 1.0: `type(scope): what changed`.
version: 1
messages:
  conventional: true
  types: [build, chore, ci, docs, feat, fix, perf, refactor, revert, style, test]
  max_subject_length: 100
