"""Where the law is kept."""

from typing import TYPE_CHECKING

from p8git.core.git.snapshot import is_under
from p8git.core.law.config import VENDOR

if TYPE_CHECKING:
    from p8git.core.law.vocabulary import Vocabulary

VENDORED_SKILLS = f"{VENDOR}/skills"
SKILL_ROOTS = ("skills", ".p8/skills", ".agents/skills", ".claude/skills", VENDORED_SKILLS)

WAIVERS = ".p8/waivers"
PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
WORKFLOWS = ".github/workflows"
LEFTHOOK_CONFIGS = tuple(  # in the order in which it tries them
    f"{folder}lefthook.{ending}"
    for ending in ("yml", "yaml", "json", "jsonc", "toml")
    for folder in ("", ".", ".config/")
)
SIMPLE_HOOKS_CONFIGS = (  # likewise, for simple-git-hooks
    *(f"{dot}simple-git-hooks.{ending}" for dot in (".", "") for ending in ("cjs", "js", "mjs")),
    *(f"{dot}simple-git-hooks.json" for dot in (".", "")),
    "package.json",
)
_HOOK_SCRIPTS = (".husky/", ".githooks/", ".lefthook/", *LEFTHOOK_CONFIGS, *SIMPLE_HOOKS_CONFIGS)
_SCRIPTS = (*_HOOK_SCRIPTS, ".gitlab-ci.yml", ".circleci/config.yml")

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


def caller_places(vocabulary: "Vocabulary") -> tuple[str, ...]:
    theirs = (agent.hooks_place for agent in vocabulary.agents)
    return (PRE_COMMIT_CONFIG, f"{WORKFLOWS}/", *theirs, *_SCRIPTS)


def may_run_p8(path: str, vocabulary: "Vocabulary") -> bool:
    """Whether this is a kind of file whose lines can run p8."""
    if path.startswith(f"{WORKFLOWS}/"):
        return path.count("/") == 2 and path.endswith((".yml", ".yaml"))
    # Agents keep their files in hidden folders, so most commits need not load them.
    return path.startswith(caller_places(vocabulary) if path[0] == "." else _SCRIPTS)


def is_waiver(path: str) -> bool:
    return is_under(path, WAIVERS)


def folder_of(path: str) -> str | None:
    """The folder whose law a file is, if it is a `.p8.yaml` below the root."""
    is_below = path.endswith("/.p8.yaml") and not is_under(path, ".p8")
    return path.rpartition("/")[0] if is_below else None


def is_law_file(path: str, vocabulary: "Vocabulary") -> bool:
    """Whether all of this file is law. Skills aside: it takes a SKILL.md to make one."""
    if is_under(path, ".p8"):
        return not is_under(path, *SKILL_ROOTS, WAIVERS)
    if path.rpartition("/")[2] in (".p8.yaml", "AGENTS.md"):
        return True
    return path[0] == "." and any(path == agent.rule_file for agent in vocabulary.agents)
