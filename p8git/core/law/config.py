"""`.p8.yaml`."""

from collections.abc import Hashable, Iterator
from typing import Any, Literal, Protocol

from p8git.core.findings import Rule, Severity

CONFIG_PATH = ".p8.yaml"
VENDOR = ".p8/vendor"  # the copies of the laws that it extends

# By section. It has passed its schema, and has every default filled in.
Config = dict[str, Any]


class Sections(Hashable, Protocol):
    """What it takes to validate a config. `vocabulary.py` has the one that there is."""

    @property
    def schema(self) -> dict[str, Any]: ...

    @property
    def rules(self) -> dict[str, Rule]: ...

    @property
    def prefixes(self) -> list[str]: ...

    def faults(self, config: Config) -> Iterator[tuple[tuple[str | int, ...], str]]: ...

    def files(self, name: str) -> dict[str, str]: ...


def chosen_severity(config: Config, rule_id: str) -> Severity | Literal["off"] | None:
    """What the law sets for a rule, by its id or by `CHECK/*`; None if it sets nothing."""
    rules: dict[str, Severity | Literal["off", False]] = config["rules"]
    chosen = rules.get(rule_id, rules.get(f"{rule_id.partition('/')[0]}/*"))
    return "off" if chosen is False else chosen  # YAML reads a bare `off` as false
