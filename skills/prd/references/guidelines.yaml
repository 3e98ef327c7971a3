guidelines:
  - The problem is stated without its solution.
  - Each requirement has a priority and can be tested.
  - Each figure has a source or is marked as an assumption.

rules:
  - type: format_verify
    rule: Answers every section
    format: markdown
    headings:
      - Problem
      - Users
      - Goals
      - Out of scope
      - Requirements
      - Success metrics
      - Risks

  - type: regex_match
    rule: Has a measurable target
    pattern: '\d|percent|half|double|twice|zero|百分之|一半|翻倍'
    fix: Give at least one success metric a target in figures.

  - type: length_limit
    rule: Says enough to be checked
    min_chars: 160
    fix: Write a sentence or two of your own under each heading.

  - type: regex_exclude
    rule: Has no stand-in text
    pattern: '\[(?:todo|tbd|placeholder|待补充|占位符)\]|lorem ipsum dolor'
    fix: Replace the stand-in with the fact, or say that it is not known.
