"""The `team` section of `.p8.yaml`."""

from collections.abc import Iterator

from p8git.core.law.config import Config


def faults(config: Config) -> Iterator[tuple[tuple[str | int, ...], str]]:
    if config["team"]:
        from p8git.checks.team import planning

        yield from planning.faults(config["team"], config.get("gates"))
