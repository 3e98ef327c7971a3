"""A place that runs p8, and what it takes to weaken one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from p8git.checks.law.loss import Loss

# Husky's scripts name the event straight after p8.
_ACTIONS = r"check|github|gate|audit|signoff|hook +\S+|pre-[\w-]+|commit-msg"
_COMMAND = rf"""(?<![\w.-])p8(?:git|\.exe)?["']? +({_ACTIONS})(?![\w-])(.*)"""
_WIDENING = r"--(?:strict|all|history|report)\b|--base \S+"
# What, after the call, narrows it or loses its exit status.
_DEFUSING = (
    r"--help| -h\b|--head[= ]\S+"
    r"|\|\| *(?! |exit(?! +0)|false)\S+|(?<!\|)\| *\w+|;(?! *(?:fi|done|then)\b)|(?<![&>])& *$"
)


class Caller(NamedTuple):
    path: str
    name: str  # such as "the pre-commit hook 'p8'"
    job: str  # callers with the same job can replace each other
    powers: frozenset[str]  # losing one weakens it; "KIND: *" includes every "KIND: VALUE"
    limits: frozenset[str] = frozenset()  # gaining one weakens it
    source: str = ""  # where its p8 comes from, without the version
    detail: str = ""  # all the rest, so that any edit shows

    def extended(self, powers: Iterable[str], limits: Iterable[str], detail: object) -> "Caller":
        return self._replace(
            powers=self.powers.union(powers), limits=self.limits.union(limits), detail=repr(detail)
        )


def scope(kind: str, values: Iterable[object]) -> set[str]:
    """Powers over `values`; with none named, over all."""
    return {f"{kind}: {value}" for value in values} or {f"{kind}: *"}


def lost_callers(old: Sequence[Caller], new: Sequence[Caller]) -> Iterator[Loss]:
    """A loss for each old caller that no new one, in any file, matches in strength."""
    for caller in old:
        heirs = [other for other in new if other.job == caller.job]
        if all(_weaker(caller, heir) for heir in heirs):
            same = (heir for heir in heirs if (heir.path, heir.name) == (caller.path, caller.name))
            heir = next((heir for heir in same if heir not in old), None)
            what = _weaker(caller, heir) if heir else "was removed"
            yield Loss(caller.path, f"{caller.name} {what}")


def _weaker(old: Caller, new: Caller) -> str | None:
    if old.source != new.source:
        return f"now comes from another source, {new.source or 'which p8 cannot tell'}"
    if gained := new.limits - old.limits:
        return f"is now limited by {', '.join(sorted(gained))}"
    lost = [p for p in old.powers - new.powers if f"{p.partition(': ')[0]}: *" not in new.powers]
    if lost:
        return f"lost {', '.join(sorted(re.sub(r'(.*): [*]$', _every, power) for power in lost))}"
    return None


def _every(match: re.Match[str]) -> str:
    return f"its reach over every {match[1]}"


def option_powers(words: str) -> set[str]:
    """What p8's own options make of a call."""
    only = [
        name
        for names in re.findall(r"--only[= ]+(\S+)", words)
        for name in re.findall(r"\w+", names)
    ]
    return scope("check", only) | set(re.findall(_WIDENING, re.sub(r"=| +", " ", words)))


def script_callers(path: str, script: str, owner: str) -> Iterator[Caller]:
    """Each line of a shell script that runs p8."""
    above = set()
    for line in script.replace("\\\n", " ").split("\n"):
        if re.fullmatch(r"(exit 0|exit|set \+e) *", line):
            above.add(f"`{line.strip()}` before it")
        match = re.search(_COMMAND, line)
        if match is None:
            continue
        before, rest = line[: match.start()], match[2].partition(" #")[0]
        if re.search(r"(^|\s)#|(^|[;&|] *)\s*(-\s*)?(echo|printf|:|true) [^|;&]*$", before):
            continue
        limits = above | {f"`{text.strip()}`" for text in re.findall(_DEFUSING, rest)}
        if re.search(r"\|\||\b(if|false)\b|^\s*!", before):
            limits.add("a condition")
        job = f"`p8 {match[1]}`"
        powers = frozenset(option_powers(rest))
        yield Caller(path, f"{owner} {job}", job, powers, frozenset(limits), detail=line.strip())
