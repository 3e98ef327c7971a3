"""A report's "the tests pass", held against the gates' receipts. The report check calls this."""

import re
from collections.abc import Iterator

from p8git.catalogue.gates import FALSE_CLAIM, UNBACKED_CLAIM
from p8git.findings import Evidence, Finding
from p8git.law.force import Law

# For each kind of gate: how a report names it, and how a gate's name or command gives it away.
_KINDS = {
    "test": (
        r"tests?|test ?suites?|specs|pytest|jest|vitest|rspec|测试|单测|用例",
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
    "all": (r"(?:all|every) (?:the )?(?:gates?|checks?)|gates|所有检查", r""),
}
_GOOD = (
    r"(?<![a-z])(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?|clean(?:ly)?|ok)"
    # "Tests pass a timeout to the client" hands something over.
    r"(?![\w-]| (?:an?|the|it|its|their|this|that|through|to|up|into)\b)|通过|成功|[✅✔✓]"
)
_NO_FAILURES = r"\b(?:0|no|zero|without) (?:\w+ )?(?:fail\w*|errors?|warnings?|regressions?)"
_DOUBT = (
    r"\b(?:not|no|never|cannot|fail(?:s|ed|ures?)?|failing|if|unless|until|once|when|whether"
    r"|should|must|will|would|may|might|ensure|make sure|needs?|todo|used to|previously|except)\b"
    r"|n['’]t\b|\?|\[ \]|[未没不？❌]|失败|如果|应该|确保|需要"
)
_BOTH_SIDES = r"\bfail\w* (?:before|without|on \w+)\b[^.;]{0,60}? (?:and|but) "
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
        for name in _gates_for(kind, gates):
            receipt = receipts.get(name)
            if name in found or (receipt and receipt.state == "passed"):
                continue
            state, detail = (receipt.state, receipt.detail) if receipt else ("missing", "")
            rule = FALSE_CLAIM if state == "failed" else UNBACKED_CLAIM
            fact = "failed" if state == "failed" else f"has a {state} receipt"
            message = f"the report claims a pass, but gate '{name}' {fact}"
            message += f": {detail}." if detail else "."
            found[name] = rule.finding(message, excerpt=line)
    return list(found.values())


def claims(report: str) -> Iterator[tuple[str, str]]:
    """Each line that says, without doubt, that a kind of gate passes, and that kind."""
    for line in _visible_lines(report):
        text = re.sub(r"[*`]|(?<!\w)_+|_+(?!\w)", "", line.lower())
        text = re.sub(f"{_NO_FAILURES}|{_BOTH_SIDES}", "", text)
        for clause in re.split(_CLAUSE_END, text):
            if re.search(_GOOD, clause) and not re.search(_DOUBT, clause):
                yield from ((line, kind) for kind in _KINDS if _speaks_of(kind, clause))


def _visible_lines(report: str) -> Iterator[str]:
    """The lines that the author stands behind: no comments, quotations or struck text."""
    shown = re.sub(r"(?s)<!--.*?(?:-->|\Z)|~~[^~\n]{1,500}~~", "", report)
    return (line for line in shown.split("\n") if not line.lstrip().startswith(">"))


def _speaks_of(kind: str, clause: str) -> bool:
    subject = rf"(?<![a-z_/.-])(?:{_KINDS[kind][0]})(?![a-z_/])"
    shapes = [
        rf"{subject}.{{0,{_NEAR}}}?(?:{_GOOD})",
        rf"(?:passes|passed|通过了?) ?(?:all |the |所有|全部)*(?:\w+ )?{subject}",
    ]
    if kind == "test":
        shapes.append(r"(?<!\d)\d{1,9} passed\b")
    return any(re.search(shape, clause) for shape in shapes)


def _gates_for(kind: str, gates: dict[str, str]) -> list[str]:
    """The gates of a kind, known by name or else by command."""
    by_name = [name for name in gates if re.search(_KINDS[kind][1], name.lower())]
    signs = "|".join(sign for _, sign in _KINDS.values() if sign)
    others = [name for name in gates if not re.search(signs, name.lower())]
    by_command = [name for name in others if re.search(_KINDS[kind][1], gates[name].lower())]
    # A gate such as `ci: ./check` is where the tests are, if they are nowhere else.
    return by_name + by_command or (others if kind == "test" else [])
