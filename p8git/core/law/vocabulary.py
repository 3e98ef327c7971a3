"""What a law can speak of: the rules and the sections of `.p8.yaml` that p8's parts declare.

A part is a folder. It declares itself in files with fixed names, each of them optional:

rules.py      `Rule` constants, and under `GENERATED` the rules that are made from data
schema.json   its section of `.p8.yaml`, with the defaults and how each key is weakened
settings.py   `faults(config)`: why a config that fits the schema still could not work;
              `COMPARERS`: the ways of weakening that only its section has
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

import p8git
from p8git.core import schemas
from p8git.core.findings import Rule
from p8git.core.git.snapshot import Snapshot
from p8git.core.law import documents
from p8git.core.law.config import CONFIG_PATH, Config

if TYPE_CHECKING:
    from p8git.core.law.agents import KnownAgent


class Vocabulary:
    """`parts` gives each part's package, by the name of its section. Nothing loads until asked."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts

    def read(self, snapshot: Snapshot) -> Config | None:
        """Return None where there is no `.p8.yaml`. Raise InvalidFile for a broken one."""
        blob = snapshot.blob(CONFIG_PATH)
        return self.parse(documents.read_text(blob, CONFIG_PATH), snapshot) if blob else None

    def parse(self, text: str, snapshot: Snapshot | None = None) -> Config:
        """`snapshot` has the copies of what the text extends. Without one, it is read alone."""
        if snapshot is None or "extends" not in text:
            config: Config = documents.load(text, CONFIG_PATH, "config", self)
            if snapshot is None or not config["extends"]:
                return config
        from p8git.core.law import extending

        return extending.read(text, snapshot, self)

    def defaults(self) -> Config:
        config: Config = schemas.with_defaults({"version": 1}, self.schema)
        return config

    @cached_property
    def schema(self) -> schemas.Schema:
        frame = schemas.load("config")
        sections = {name: schemas.part(path) for name, path in self.files("schema.json").items()}
        return frame | {"properties": frame["properties"] | sections}

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """All rules by id, grouped by prefix."""
        groups: dict[str, list[Rule]] = {}
        for module in self._modules("rules"):
            constants = [value for value in vars(module).values() if isinstance(value, Rule)]
            for rule in (*constants, *getattr(module, "GENERATED", ())):
                groups.setdefault(rule.id.partition("/")[0], []).append(rule)
        return {rule.id: rule for group in groups.values() for rule in group}

    @cached_property
    def agents(self) -> "Sequence[KnownAgent]":
        return list(import_module("p8git.agents").every())

    @property
    def prefixes(self) -> list[str]:
        return list(dict.fromkeys(rule_id.partition("/")[0] for rule_id in self.rules))

    @property
    def generated(self) -> Sequence[Rule]:
        return [rule for rules in self._declared("rules", "GENERATED") for rule in rules]

    @property
    def comparers(self) -> dict[str, Any]:
        return {k: v for own in self._declared("settings", "COMPARERS") for k, v in own.items()}

    def faults(self, config: Config) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """The keys that lead to each fault, and its cause."""
        for faults in self._declared("settings", "faults"):
            yield from faults(config)

    def files(self, name: str) -> dict[str, str]:
        """The file of this name in each part that has one."""
        top = p8git.__path__[0]
        paths = {n: os.sep.join([top, *part.split("."), name]) for n, part in self._parts.items()}
        return {section: path for section, path in paths.items() if os.access(path, os.F_OK)}

    def _modules(self, name: str) -> list[ModuleType]:
        return [import_module(f"p8git.{self._parts[n]}.{name}") for n in self.files(f"{name}.py")]

    def _declared(self, module: str, name: str) -> list[Any]:
        return [getattr(found, name) for found in self._modules(module) if hasattr(found, name)]
