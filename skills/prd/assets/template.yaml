template: |
  # Product requirements document

  ## Problem
  [What is wrong today, and the evidence that it matters]

  ## Users
  [Who has the problem, and how they get by now]

  ## Goals
  [The outcomes that this release should bring about]

  ## Out of scope
  [What a reader might expect and will not get]

  ## Requirements
  [Each behaviour, with its priority and how to test it. Include limits on speed, privacy and the like]

  ## Success metrics
  [Each measure, with a number as its target and how it is taken]

  ## Risks and open questions
  [What could go wrong, what you assumed, and what is still to be decided]
