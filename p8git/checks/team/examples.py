"""Trying a rule on its own examples."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from p8git.checks.team.edits import Edits
from p8git.checks.team.matching import matches
from p8git.checks.team.rule import OF_THE_FILE, WITH_IMPORTS, TeamRule
from p8git.checks.team.unsaved import blob_of
from p8git.core.errors import CannotJudge
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import Overlay, Snapshot
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.settings.document import Location, as_list
from p8git.core.syntax import LANGUAGES, language_of

# Whether a command line breaks a rule. Only the guard can tell, so the caller supplies it.
CommandTest = Callable[[TeamRule, str], bool]
Example = str | Mapping[str, str]

_MANIFESTS = {
    "package.json": r"\s*\{",
    "go.mod": r"(?ms).*^(module|require)\b",
    "Gemfile": r"(?ms).*^\s*gem\b",
    "pyproject.toml": r"(?ms).*^\[(project|tool|dependency-groups|build-system)\b",
    "Cargo.toml": r"(?ms).*^\[",
    "requirements.txt": "",
}


def failures(
    rule: TeamRule, files: Snapshot, known: Vocabulary, commands: CommandTest | None
) -> Iterator[tuple[Location, str]]:
    """Each example that gives the wrong result. `files` are around it, for relative imports."""
    if rule.kind == "command" and commands is None:
        return
    for verdict, given in rule.spec.get("examples", {}).items():
        for index, example in enumerate(as_list(given)):
            name = f"{verdict} example {index + 1}"
            try:
                if commands and rule.kind == "command":
                    is_match = commands(rule, _as_text(example))
                else:
                    is_match = _breaks(rule, example, files, known)
            except CannotJudge as error:
                yield ("examples", verdict, index), f"cannot be tried on its {name}: {error}"
                continue
            if is_match != (verdict == "bad"):
                result = "matches" if is_match else "does not match"
                yield ("examples", verdict, index), f"{result} its {name}."


def _as_text(example: Example) -> str:
    if not isinstance(example, str):
        raise CannotJudge("an example of a command is the command itself, as text.")
    return example


def _breaks(rule: TeamRule, example: Example, files: Snapshot, known: Vocabulary) -> bool:
    """An example is one file, so only what a file can show excuses it."""
    parts = _parts(rule, example)
    unless = {key: value for key, value in rule.unless.items() if key in OF_THE_FILE}
    spec: dict[str, Any] = {**rule.spec, "unless": unless}
    if "path" in parts:
        paths = [f"{rule.folder}/{parts['path']}".lstrip("/")]
    else:
        rule, spec["paths"] = rule._replace(folder=""), None
        unless.pop("named", None)
        paths = _stand_ins(rule, parts.get("after", ""))
    before, after = parts.get("before"), parts.get("after", None if "before" in parts else "")
    for path in paths:
        file = FileChange(path, blob_of(before), blob_of(after))
        edits = Edits([file], Overlay(files, {path: file.new}), known)
        if matches(rule._replace(spec=spec), edits):
            return True
    return False


def _parts(rule: TeamRule, example: Example) -> Mapping[str, str]:
    """What a plain text stands for depends on what the rule forbids."""
    if rule.kind == "change":
        parts = {"path": example} if isinstance(example, str) else example
        if "before" in parts or "after" in parts:
            return parts
        sides = {"add": ["after"], "edit": ["before", "after"], "delete": ["before"]}
        return {**parts, **{side: side for side in sides[as_list(rule.forbidden)[0]]}}
    if not isinstance(example, str):
        return example
    if rule.kind == "dependency" and re.fullmatch(r"@?[\w.-]+(/[\w.-]+)+", example):
        return {"after": f'{{"dependencies": {{"{example}": "1"}}}}'}
    return {"before": example, "after": ""} if rule.kind == "removed" else {"after": example}


def _stand_ins(rule: TeamRule, text: str) -> list[str]:
    """Names for the file of an example that gives none: one for each language it could be in."""
    if rule.kind == "dependency":
        return [next(name for name, sign in _MANIFESTS.items() if re.match(sign, text))]
    grammars = rule.grammars
    if rule.kind == "import" and not grammars:
        named = [language_of(pattern) for pattern in as_list(rule.spec.get("paths"))]
        grammars = [grammar for grammar in WITH_IMPORTS if grammar in named] or list(WITH_IMPORTS)
    return [f"example.{LANGUAGES[grammar][0]}" for grammar in grammars] or ["example"]
