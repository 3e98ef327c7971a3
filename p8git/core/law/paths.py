"""Where the law is kept."""

from p8git.core.git.snapshot import is_under

SKILL_ROOTS = ("skills", ".p8/skills", ".agents/skills", ".claude/skills")

CURSOR_RULE = ".cursor/rules/p8-enforcement.mdc"
PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
WORKFLOWS = ".github/workflows"
AGENTS = ("claude", "cursor", "gemini", "codex", "copilot")
AGENT_SETTINGS = (
    ".claude/settings.json",
    ".cursor/hooks.json",
    ".gemini/settings.json",
    ".codex/hooks.json",
    ".github/hooks/",
)
_SCRIPTS = (".husky/", ".githooks/", ".gitlab-ci.yml", "lefthook.yml", ".circleci/config.yml")
CALLER_PLACES = (PRE_COMMIT_CONFIG, WORKFLOWS, *(p.rstrip("/") for p in AGENT_SETTINGS + _SCRIPTS))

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


def may_run_p8(path: str) -> bool:
    """Whether this is a kind of file whose lines can run p8."""
    if path.startswith(f"{WORKFLOWS}/"):
        return path.count("/") == 2 and path.endswith((".yml", ".yaml"))
    return path == PRE_COMMIT_CONFIG or path.startswith((*AGENT_SETTINGS, *_SCRIPTS))


def is_law_file(path: str) -> bool:
    """Whether all of this file is law. Skills aside: it takes a SKILL.md to make one."""
    if is_under(path, ".p8"):
        return not is_under(path, *SKILL_ROOTS)
    return path in (".p8.yaml", CURSOR_RULE) or path.rpartition("/")[2] == "AGENTS.md"
