"""One of a team's rules: "forbid this, unless that"."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from p8git.checks.team import globs
from p8git.core import kinds
from p8git.core.findings import Severity
from p8git.core.law.config import CONFIG_PATH, chosen_severity
from p8git.core.settings.document import as_list
from p8git.core.syntax import language_named, language_of

KINDS = (
    *("change", "text", "removed", "code", "import", "dependency"),
    *("lines", "bytes", "diff_lines", "command"),
)
# What a later commit could still supply.
LATER = ("changed", "message", "decision", "gate")
WITH_IMPORTS = ("python", "javascript", "typescript", "tsx", "go", "rust", "java")
# What the matched file alone can show.
OF_THE_FILE = ("named", "contains", "added")


class Plan(NamedTuple):
    """What takes too long to work out on every commit."""

    needles: Sequence[str] = ()
    queries: Mapping[str, Any] = {}  # for `code`, by grammar
    safe_length: int = 0  # of a line on which its regular expression needs no time-out


class TeamRule(NamedTuple):
    name: str
    folder: str  # where its `.p8.yaml` is; empty for the root
    spec: Mapping[str, Any]  # as written
    plan: Plan = Plan()

    @property
    def id(self) -> str:
        return f"team/{self.name}"

    @property
    def file(self) -> str:
        return posixpath.join(self.folder, CONFIG_PATH)

    @property
    def why(self) -> str:
        return " ".join(self.spec["why"].split())

    @property
    def source(self) -> str | None:
        return self.spec.get("from")

    @property
    def waivable(self) -> bool:
        return bool(self.spec.get("waivable", True))

    @property
    def kind(self) -> str:
        return next(key for key in KINDS if key in self.spec["forbid"])

    @property
    def forbidden(self) -> Any:
        return self.spec["forbid"][self.kind]

    @property
    def unless(self) -> dict[str, Any]:
        return {key: value for key, value in self.spec.get("unless", {}).items() if value}

    @property
    def paths(self) -> list[str]:
        """Its patterns, from the root."""
        return globs.from_root(self.folder, as_list(self.spec.get("paths")))

    @property
    def grammars(self) -> list[str]:
        """Empty if it names no language."""
        named = map(language_named, as_list(self.spec["forbid"].get("language")))
        return list(dict.fromkeys(grammar for name in named for grammar in family(name)))

    def severity(self, config: Any) -> Severity | Literal["off"]:
        own: Any = self.spec.get("severity", "error") or "off"  # YAML reads a bare `off` as false
        return chosen_severity(config, self.id) or own

    def among(self, paths: Sequence[str]) -> list[str]:
        """Those of `paths` that fit its patterns and its languages."""
        if grammars := self.grammars:
            paths = [path for path in paths if language_of(path) in grammars]
        return globs.among(self.paths, paths) if paths else []

    def binds(self, path: str) -> bool:
        """Whether a change to this file could break it."""
        is_readable = {
            "command": False,
            "dependency": kinds.is_manifest(path),
            "import": language_of(path) in WITH_IMPORTS,
        }
        return is_readable.get(self.kind, True) and bool(self.among([path]))


def family(grammar: str) -> tuple[str, ...]:
    return ("typescript", "tsx") if grammar == "typescript" else (grammar,)
