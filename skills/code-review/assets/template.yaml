template: |
  # Code review report

  ## Scope
  [What you reviewed, naming the files, and what the change is meant to do]

  ## Verdict
  [Approve, request changes or comment, with the main reason]

  ## Findings
  [For each: how serious it is, the file and line, what goes wrong, and the remedy. Or say that you found none]

  ## Checks made
  [What you read and ran to judge correctness, security, tests and performance]

  ## Not checked
  [What this review does not cover, and any question for the author]
