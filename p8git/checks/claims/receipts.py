"""A report's "the tests pass", held against the gates' receipts. The report check calls this."""

import re
from collections.abc import Iterator
from itertools import islice

from p8git.checks.claims.counts import contradiction
from p8git.checks.claims.rules import FALSE_CLAIM, FALSE_COUNT, UNBACKED_CLAIM
from p8git.core.findings import Evidence, Finding, Receipt
from p8git.core.law.law import Law
from p8git.core.prose.lines import OWN, voiced
from p8git.core.prose.moods import NEGATED

# For each kind of gate: how a report names it, and how a gate's name or command gives it away.
_KINDS = {
    "test": (
        r"tests?|test ?suites?|specs|pytest|jest|vitest|rspec|测试|单测|用例"
        # These name other things too, so they count only right before their verb.
        r"|(?:spec|suite|e2es?|test ?cases?|(?<=\d )examples)"
        r"(?=:? (?:(?:is|are|was|were|now|still|all|also) )*(?:pass\w*|green)\b(?! review| valid))",
        r"test|spec|\b(?:unit|e2e|integration|jest|mocha|tox|nox|phpunit)\b",
    ),
    "lint": (
        r"lint(?:ers?|ing|s)?|ruff|eslint|flake8|clippy|代码检查",
        r"lint|\b(?:ruff|flake8|clippy|vet|rubocop)\b",
    ),
    "types": (
        r"type[- ]?check(?:s|er|ing)?|mypy|pyright|tsc|类型检查",
        r"\btyp(?:e|ing)|\b(?:mypy|pyright|tsc)\b",
    ),
    "build": (r"builds?|构建|编译", r"build|compile"),
    "all": (
        r"(?:all|every) (?:the )?(?:gates?|checks?)|gates|所有检查"
        r"|everything(?= (?:(?:is|now|still) )*(?:pass\w*|green)\W*$)",
        r"",
    ),
}
_GOOD = (
    r"(?<![a-z])(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?|clean(?:ly)?|ok)"
    # "Tests pass a timeout to the client" hands something over.
    r"(?![\w-]| (?:an?|the|it|its|their|this|that|through|to|up|into)\b"
    r"| \S{1,40} as (?:an?|the|its)\b)|通过|成功|[✅✔✓]"
)
_NONE_FAILED = r"\b(?:0|no|zero|without) failures(?=\W*$|[.;])"
_NO_FAILURES = r"\b(?:0|no|zero|without) (?:\w{1,20} )?(?:fail\w*|errors?|warnings?|regressions?)"
_BOTH_SIDES = r"\bfail\w{0,3} (?:before|without|on)\b[^.;]{0,60}? (?:and|but) "
# What makes a wish, a question or an admission of a claim: in its clause, and before it.
_DOUBT_AROUND = r"\b(?:if|unless|except|\d{1,9} (?:\w{1,20} )?fail\w*)\b|[?？❌]|\[ \]|如果"
_DOUBT_BEFORE = (
    r"\b(?:until|once|when|whether|ensure|make sure|todo|previously)\b|确保"
    r"|^\W*mak(?:e|ing) (?:the )?$"
)
# A report that owns up to a failure claims a pass for a whole gate only by saying "all".
_ADMISSION = (
    r"\b(?:still|now|already) fail(?:s|ing)?\b(?! (?:if|when|with|without|fast|as)\b)"
    r"|\bfail(?:s|ing)? now\b|\b(?:pre-?existing|unrelated|known) (?:test )?failures?\b"
    r"|(?:仍然?|依然)失败"
)
_WHOLE = r"\b(?:all|every|whole|full|entire)\b|所有|全部"
_CLAUSE_END = r"[.!;](?:\s|$)|[。；！]|\b(?:but|however|although|though|while)\b|但"
_NEAR = 60  # characters between what is claimed and the word that claims it


def findings(report: str, law: Law, evidence: Evidence) -> list[Finding]:
    """With no gates in the law, or no way to know their receipts, there is nothing to say."""
    gates = {name: gate["run"] for name, gate in law.config["gates"].items()}
    if not gates or evidence.receipts is None:
        return []
    receipts = {receipt.gate: receipt for receipt in evidence.receipts}
    found: dict[str, Finding] = {}
    for line, kind in claims(report):
        for name in gates_for(kind, gates):
            receipt = receipts.get(name)
            if name in found or (receipt and receipt.state == "passed"):
                continue
            state, detail = (receipt.state, receipt.detail) if receipt else ("missing", "")
            rule = FALSE_CLAIM if state == "failed" else UNBACKED_CLAIM
            fact = "failed" if state == "failed" else f"has a {state} receipt"
            message = f"the report claims a pass, but gate '{name}' {fact}"
            message += f": {detail}." if detail else "."
            found[name] = rule.finding(message, excerpt=line)
    return [*found.values(), *islice(_false_counts(report, gates, receipts), 1)]


def _false_counts(
    report: str, gates: dict[str, str], receipts: dict[str, Receipt]
) -> Iterator[Finding]:
    names = gates_for("test", gates)
    passed = [receipts[n] for n in names if n in receipts and receipts[n].state == "passed"]
    lines = (line for line, kind in claims(report) if kind == "test")
    for line in lines if len(passed) == len(names) else ():
        sure = (clause for clause in _clauses(line) if not re.search(_DOUBT_AROUND, clause))
        for claimed, ran in filter(None, (contradiction(clause, passed) for clause in sure)):
            gate = " and ".join(f"'{name}'" for name in names)
            message = f"the report says that {claimed} tests pass, but {ran} did in gate {gate}."
            yield FALSE_COUNT.finding(message, excerpt=line)


def claims(report: str) -> Iterator[tuple[str, str]]:
    """Each line that says, without doubt, that a kind of gate passes, and that kind."""
    own = (line for line, voice in voiced(report) if voice == OWN)
    clauses = [(line, clause) for line in own for clause in _clauses(line)]
    admissions = (clause for _, clause in clauses if re.search(_ADMISSION, clause))
    failing = {kind for clause in admissions for kind in _kinds_named(clause)}
    for line, clause in clauses:
        if re.search(_GOOD, clause) and not re.search(_DOUBT_AROUND, clause):
            kinds = (k for k in _KINDS if k not in failing or re.search(_WHOLE, clause))
            yield from ((line, kind) for kind in kinds if _asserts(kind, clause))


def _clauses(line: str) -> list[str]:
    text = re.sub(r"[*`]|(?<!\w)_{1,3}|_{1,3}(?!\w)", "", line.lower())
    text = re.sub(_NONE_FAILED, "passed", text)
    return re.split(_CLAUSE_END, re.sub(f"{_NO_FAILURES}|{_BOTH_SIDES}", "", text))


def _subject(kind: str) -> str:
    return rf"(?<![a-z_/.-])(?:{_KINDS[kind][0]})(?![a-z_/])"


def _kinds_named(clause: str) -> list[str]:
    """A failure that names no kind of gate, as in "test_login still fails", is a test's."""
    return [kind for kind in _KINDS if re.search(_subject(kind), clause)] or ["test"]


def _asserts(kind: str, clause: str) -> bool:
    subject = _subject(kind)
    shapes = [
        rf"{subject}.{{0,{_NEAR}}}?(?:{_GOOD})",
        rf"(?:passes|passed|通过了?) ?(?:all |the |所有|全部){{0,2}}(?:\w{{1,20}} )?{subject}",
        *([r"(?<!\d)\d{1,9} pass(?:ed\b|ing\W*$)"] if kind == "test" else []),
    ]
    for found in re.finditer("|".join(shapes), clause):
        before = clause[max(found.start() - _NEAR, 0) : found.start()]
        own = re.split(r"[,，:：]|\b(?:and|so|now)\b", before)[-1] + found[0]
        if not re.search(_DOUBT_BEFORE, before) and not re.search(NEGATED, own):
            return True
    return False


def gates_for(kind: str, gates: dict[str, str]) -> list[str]:
    """The gates of a kind, known by name or else by command."""
    by_name = [name for name in gates if re.search(_KINDS[kind][1], name.lower())]
    signs = "|".join(sign for _, sign in _KINDS.values() if sign)
    others = [name for name in gates if not re.search(signs, name.lower())]
    by_command = [name for name in others if re.search(_KINDS[kind][1], gates[name].lower())]
    # A gate such as `ci: ./check` is where the tests are, if they are nowhere else.
    return by_name + by_command or (others if kind == "test" else [])
