template: |
  # Bug fix report

  ## Symptom
  [What went wrong, and what should have happened]

  ## Reproduction
  [The input, command or steps that showed the bug, and what you saw]

  ## Root cause
  [Why it happened. Name the file or function at fault]

  ## Fix
  [What you changed, and why that removes the cause]

  ## Verification
  [The tests or commands that you ran, and their results before and after]

  ## Risk
  [What else this could affect, and anything that you did not check]
