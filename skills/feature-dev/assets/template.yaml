template: |
  # Feature development report

  ## Goal
  [Who needs this, and what they can now do]

  ## Acceptance criteria
  [Each criterion, and whether it is met]

  ## Design
  [The approach, and why you chose it over the alternative]

  ## Changes
  [What you added or changed, naming the files]

  ## Verification
  [The tests or commands that you ran, and their results]

  ## Rollout
  [New dependencies, settings or migrations, and known limits. Or say that there are none]
