template: |
  # Refactoring report

  ## Motivation
  [What was hard to read or change, and what is easier now]

  ## Changes
  [The steps that you took, naming the files or functions]

  ## Preserved behaviour
  [The interfaces and results that stay the same, and any exception that was agreed]

  ## Verification
  [The tests or commands that you ran, and their results before and after]

  ## Risk
  [What the tests do not cover, and any bug that you found and left]
