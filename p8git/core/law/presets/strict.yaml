# What p8 only warns of by default blocks the change. Each rule is named, and not `tests/*`,
# so that a rule which a later p8 brings starts as a warning here too.
version: 1
rules:
  tests/deleted: error
  tests/skipped: error
  tests/focused: error
  tests/assertion-removed: error
  tests/assertion-trivial: error
  tests/assertion-loosened: error
  tests/deselected: error
  tests/coverage-lowered: error
  tests/ci-removed: error
  tests/ci-ignored: error

  guardrails/checker-loosened: error
  guardrails/step-weakened: error
  guardrails/file-suppressed: error
  guardrails/owners-loosened: error
  guardrails/workflow-loosened: error
  guardrails/agent-loosened: error
  guardrails/mcp-server: error
  guardrails/instructions-removed: error

  leftovers/stray-file: error
  leftovers/debris: error
  leftovers/dead-reference: error

  # A message or report says what the diff does not bear out.
  report/claim-file: error
  report/claim-decision: error
  report/claim-tests: error
  report/claim-no-code: error
  gates/unbacked-claim: error
