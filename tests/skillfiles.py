"""A small, valid skill to bend in tests."""

FOLDER = "skills/triage"
MAIN = f"{FOLDER}/SKILL.md"
GUIDELINES = f"{FOLDER}/references/guidelines.yaml"
SECURITY = f"{FOLDER}/references/security.yaml"
TEMPLATE = f"{FOLDER}/assets/template.yaml"

SKILL = {
    MAIN: "---\nname: triage\ndescription: Sort a bug report.\n---\n\n# Triage\n",
    TEMPLATE: "template: |\n  ## Cause\n  [Why]\n\n  ## Fix\n  [How]\n",
    GUIDELINES: """\
rules:
  - rule: Names a cause
    type: regex_match
    pattern: 'because|due to'
  - rule: No hedging
    type: regex_exclude
    pattern: 'probably'
  - rule: Long enough
    type: length_limit
    min_chars: 40
    max_lines: 90
  - rule: Key words
    type: contains
    texts: [cause, fix]
  - rule: Follows the template
    type: format_verify
""",
    SECURITY: """\
tool_security:
  blacklist: [terraform destroy*, npm publish*]
  denied_paths: [vault]
  allowed_paths: [src]
  write_protection: true
  max_shell_timeout: 60
""",
}


def edited(path, old, new):
    assert old in SKILL[path]
    return {path: SKILL[path].replace(old, new)}
