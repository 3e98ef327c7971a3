"""Paths whose change needs a decision about them: a new one, or one in force that is cited."""

from collections.abc import Iterator, Sequence

from p8git.checks.decisions import rules
from p8git.checks.decisions.bearing import brought
from p8git.checks.decisions.governs import described
from p8git.core.chain.entry import cited_numbers
from p8git.core.chain.globs import first_of
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.law.law import Law


def unmet(paths: Sequence[str], change: Change, law: Law) -> Iterator[Finding]:
    """`paths` are the changed ones that the law lists."""
    description = described(change)
    if law.config["decisions"]["private"] and cited_numbers(description):
        return  # a private chain is not there to be asked in CI
    decisions = brought(change, law, description)
    covered = {path for one in decisions for path in (*one.governed(paths), *one.named(paths))}
    if not (left := [path for path in paths if path not in covered]):
        return
    if decisions:
        names = first_of([decision.name for decision in decisions])
        message = f"{first_of(left)} changed with {names}, but no decision governs or names it"
        yield rules.UNRELATED.finding(message, path=left[0])
        return
    message = f"{first_of(paths)} changed with no new decision"
    if change.mode == "staged" and change.message is None:
        yield rules.REQUIRED.finding(message, path=paths[0]).waive("the message must cite one")
    else:
        yield rules.REQUIRED.finding(f"{message}, and none in force is cited", path=paths[0])
