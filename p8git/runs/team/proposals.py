"""Rules that are offered for the law, and why one cannot be taken."""

from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any, NamedTuple

import yaml

from p8git.checks.team import examples, health, rulebook
from p8git.checks.team.rule import TeamRule
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.law.validation import faults_in
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings import yamlfile
from p8git.core.settings.document import Document, Location
from p8git.guard.team.commands import example_test


class Proposal(NamedTuple):
    """A mapping of names to rules, as somebody wrote it."""

    name: str  # of its file
    document: Document
    start: Location  # where the mapping is in it

    @property
    def specs(self) -> dict[str, Any]:
        found: dict[str, Any] = self.document.data["team"] if self.start else self.document.data
        return found

    @property
    def text(self) -> str:
        """The mapping's own lines, from the margin."""
        lines = self.document.text.split("\n")[
            self.document.line(self.start) if self.start else 0 :
        ]
        return dedent("\n".join(line for line in lines if line.strip() != "---")).strip("\n")

    def problem(self, location: Location, message: str) -> Problem:
        return Problem(self.name, self.document.line((*self.start, *location)), "schema", message)


def read(text: str, name: str) -> Proposal:
    """The mapping may also stand under `team:`, as it does in `.p8.yaml`."""
    document = yamlfile.parse(text, name)
    if document.duplicates:
        raise InvalidFile(document.duplicates)
    data = document.data if isinstance(document.data, dict) else {}
    section = data.get("team")
    is_wrapped = isinstance(section, dict) and "why" not in section
    proposal = Proposal(name, document, ("team",) if is_wrapped else ())
    if is_wrapped and (others := data.keys() - {"version", "team"}):
        message = f"only rules can be added, and `{min(others)}` is not one."
        raise InvalidFile([Problem(name, document.line((min(others),)), "schema", message)])
    if not data or not proposal.specs or isinstance(data.get("why"), str):
        message = (
            "expected a mapping of names to rules, such as `no-print: {why: ..., forbid: ...}`."
        )
        raise InvalidFile([proposal.problem((), message)])
    return proposal


def faults(
    name: str, spec: Any, law: Law, repo: Repo, taken: Mapping[str, TeamRule]
) -> Iterator[tuple[Location, str]]:
    """Why one rule cannot be added to `law`. The places start at its name."""
    if name in taken:
        yield (name,), f"{taken[name].file} already has team/{name}. A rule is never replaced here."
        return
    config = {"version": 1, "gates": law.config["gates"], "team": {name: spec}}
    if found := faults_in(config, law.vocabulary):
        yield from ((location[1:], message) for location, message in found)
        return
    [rule] = rulebook.planned({name: spec}, "")
    if health.lacks_a_bad_example(rule):
        yield (name,), f"team.{name} {health.NO_BAD_EXAMPLE} Add `examples: {{bad: [...]}}`."
    commands = example_test(law, repo.root)
    for location, what in examples.failures(rule, law.snapshot, law.vocabulary, commands):
        yield (name, *location), f"team.{name} {what}"


def as_yaml(specs: Mapping[str, Any]) -> str:
    return yaml.safe_dump(
        dict(specs), sort_keys=False, allow_unicode=True, default_flow_style=None, width=96
    )
