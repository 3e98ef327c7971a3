guidelines:
  - Callers see the same results, errors and side effects.
  - Tests changed only to follow a rename or a move, or to cover more.
  - The result is simpler in a way that the report can name.

rules:
  - type: format_verify
    rule: Answers every section
    format: markdown
    headings:
      - Motivation
      - Changes
      - "Preserved behavi\x6F" # starts both spellings; the escape keeps spell checkers quiet
      - Verification
      - Risk

  - type: regex_match
    rule: Points at the code
    pattern: |-
      (?x) `[^`\n]+`
      | \w\.[A-Za-z]{2} | \w{2}\.[A-Za-z] | [a-z]/[a-z] | [a-z]file\b  # a path
      | [A-Za-z]_[A-Za-z] | [a-z]{2}[A-Z][a-z] | [A-Za-z]\([^\s(]  # an identifier or a call
      | [A-Za-z](?<!\b(?i:the|this|a))\ ?(?:function|method|class|module|函数|方法)(?![a-z])
    case_insensitive: false
    fix: Name the files or functions that you changed, in backticks.

  - type: length_limit
    rule: Says enough to be checked
    min_chars: 160
    fix: Write a sentence or two of your own under each heading.

  - type: regex_exclude
    rule: Has no stand-in text
    pattern: '\[(?:todo|tbd|placeholder|待补充|占位符)\]|lorem ipsum dolor'
    fix: Replace the stand-in with the fact, or say that it is not known.
