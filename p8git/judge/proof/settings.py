"""What a schema cannot say about `prove`, which names a gate."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from p8git.checks.claims.receipts import gates_for
from p8git.core.errors import nearest
from p8git.core.law.config import Config

if TYPE_CHECKING:
    from p8git.core.settings.document import Location


def faults(config: Config) -> Iterator[tuple["Location", str]]:
    gates = {name: gate["run"] for name, gate in config["gates"].items()}
    chosen = config["prove"]["gate"]
    stages = [name for name, wanted in config["require"].items() if wanted["proof"]]
    if chosen is not None and chosen not in gates:
        hint = nearest(chosen, list(gates))
        yield ("prove", "gate"), f"'{chosen}' is not an entry of `gates`.{hint}"
    elif (stages or config["prove"]["skills"]) and not (chosen or gates_for("test", gates)):
        where = ("require", stages[0], "proof") if stages else ("prove", "skills")
        yield where, "a proof needs a gate that runs tests: add one, or name it in `prove.gate`."
