"""The ways to switch git's hooks off, other than by touching their files."""

from collections.abc import Iterable, Mapping

from p8git.guard import rules
from p8git.guard.call import Call
from p8git.guard.options import Options

# Each variable with the values that skip hooks; with none listed, any value does.
_SKIPPING = {
    "SKIP": (),
    "PREK_SKIP": (),
    "HUSKY": ("0",),
    "HUSKY_SKIP_HOOKS": ("1", "true"),
    "LEFTHOOK": ("0", "false"),
    "LEFTHOOK_EXCLUDE": (),
    "OVERCOMMIT_DISABLE": ("1",),
    "PRE_COMMIT_ALLOW_NO_CONFIG": ("1",),
    "SKIP_SIMPLE_GIT_HOOKS": ("1",),
}
_MANAGERS = ("p8", "p8git", "pre-commit", "pre_commit", "prek", "husky", "lefthook")


def is_hook_setting(key: str) -> bool:
    """Whether a key or section of git's config decides if p8's hooks run."""
    key = key.lower().partition("=")[0]
    sections = ("p8.", "hook.", "include.", "includeif.")  # an included file may set anything
    return key in ("core.hookspath", "core", "p8") or key.startswith(sections)


def check_settings(call: Call, keys: Iterable[str]) -> None:
    for key in filter(is_hook_setting, keys):
        reason = f"This changes git's setting {key.partition('=')[0]}, on which the hooks depend."
        call.object(rules.SKIP_HOOKS, reason)


def check_environment(call: Call, variables: Mapping[str, str]) -> None:
    """Object to variables under which git would run without its hooks."""
    for name, value in variables.items():
        if name in _SKIPPING and value and value in (_SKIPPING[name] or (value,)):
            call.object(rules.SKIP_HOOKS, f"This skips hooks by setting {name}.")
        elif name.startswith("GIT_CONFIG_KEY_"):
            check_settings(call, [value])
        elif name == "GIT_CONFIG_PARAMETERS":
            check_settings(call, value.replace("'", " ").split())


def check_export(call: Call, variables: Mapping[str, str]) -> None:
    """An agent's shell may keep an export for its next command. Other tools use SKIP too."""
    lasting = {n: value for n, value in variables.items() if n != "SKIP" or "p8" in value}
    check_environment(call, lasting)


def check_uninstall(call: Call) -> str:
    """For a hook manager, and for a package manager that could take one away."""
    words = [call.name, *Options(call.args).operands]
    asked = Options(call.args).has("-h --help")
    removes = {"uninstall", "remove", "rm"}.intersection(words[1:3]) and "run" not in words[1:2]
    if removes and not asked and any(word in _MANAGERS for word in words):
        call.object(rules.SKIP_HOOKS, "This removes the hooks, or the program that runs them.")
    elif "--no-commit-hooks" in call.args:
        call.object(rules.SKIP_HOOKS, f"This has {call.name} commit without the hooks.")
    elif words[:2] == ["p8", "baseline"] and not asked:
        reason = "This accepts today's secret findings for good, by writing to the law."
        call.object(rules.EDIT_SETUP, reason, "Take the secrets out, or ask the user.")
    return call.unknown_output()
