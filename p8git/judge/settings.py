"""What a schema cannot say about `require` and `rules`, which name things in other sections."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from p8git.core.errors import nearest
from p8git.core.law.config import Config
from p8git.core.schemas import Schema
from p8git.judge.catalogue import VOCABULARY

if TYPE_CHECKING:
    from p8git.core.settings.document import Location

_STRENGTH = {"error": 3, "warning": 2, "note": 1, "off": 0}


def faults(config: Config) -> Iterator[tuple["Location", str]]:
    """Where a config that has passed its schema still could not work, and why."""
    gates, models, audit = list(config["gates"]), list(config["models"]), config["audit"]
    push, turn = config["require"]["push"], config["require"]["turn"]
    for when, names in (("push", push["gates"]), ("turn", turn["gates"])):
        for index, name in enumerate(names):
            if name not in gates:
                yield ("require", when, "gates", index), _unknown(name, "gates", gates)

    for name, model in config["models"].items():
        if ("command" in model) == ("url" in model):
            yield ("models", name), f"models.{name} needs either 'command' or 'url'."
        elif "url" in model and "model" not in model:
            yield ("models", name), f"models.{name} needs 'model', its name at the endpoint."

    for role, name in audit["roles"].items():
        if name not in models:
            yield ("audit", "roles", role), _unknown(name, "models", models)
    depths = {push["audit"], turn["audit"], config["require"]["signoff"]["audit"]}
    if audit["model"] is not None and audit["model"] not in models:
        yield ("audit", "model"), _unknown(audit["model"], "models", models)
    elif audit["model"] is None and len(models) != 1 and (depths != {"none"} or turn["capture"]):
        yield (
            ("require",),
            "require needs a model: add one to `models` and name it in `audit.model`.",
        )


def _unknown(name: str, section: str, known: list[str]) -> str:
    return f"'{name}' is not an entry of `{section}`.{nearest(name, known)}"


def _severities(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    def severity(settings: dict[str, Any], keys: list[str], default: str) -> tuple[str, str]:
        """Return the severity, and the key that sets it."""
        return next(((settings[k] or "off", k) for k in keys if k in settings), (default, ""))

    lost: dict[str, str] = {}
    for rule in VOCABULARY.rules.values():
        keys = [rule.id, f"{rule.id.partition('/')[0]}/*"]
        before, old_key = severity(old, keys, rule.severity)
        after, new_key = severity(new, keys, rule.severity)
        if _STRENGTH[after] < _STRENGTH[before]:
            lost.setdefault(new_key or old_key, f"went from {before} to {after}")
    return (f"{key} {what}" for key, what in lost.items())


COMPARERS = {"severities": _severities}
