"""Where the law is kept."""

from p8git.git.snapshot import is_under

SKILL_ROOTS = ("skills", ".p8/skills", ".agents/skills", ".claude/skills")

# A skill's optional files, by the name of their schema.
SKILL_FILES = {
    "checklist": "assets/checklist.yaml",
    "template": "assets/template.yaml",
    "guidelines": "references/guidelines.yaml",
    "security": "references/security.yaml",
}


def is_hidden(path: str) -> bool:
    """Whether this file holds rules that are never served or quoted to an agent."""
    hidden = (f"/{SKILL_FILES['guidelines']}", f"/{SKILL_FILES['security']}")
    return path.endswith(hidden) and is_under(path, *SKILL_ROOTS)
