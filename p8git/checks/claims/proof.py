"""A report's "added a regression test", held against the receipt of `p8 prove`."""

import re
from collections.abc import Iterator

from p8git.checks.claims.rules import FALSE_CLAIM, UNBACKED_CLAIM
from p8git.core.findings import Evidence, Finding
from p8git.core.prose.lines import OWN, voiced
from p8git.core.prose.moods import PLANNED

_THE_FIX = r"(?:the|this|my|that|these) (?:\w+ )?(?:fix|change|patch|commit|pr)(?:e?s)?\b"
_CLAIM = (
    r"\b(?:add(?:s|ed)?|wrote|written|includ(?:es|ed)|with|new|plus|created?)\b"
    r"(?: [\w'-]+){0,4}? regression (?:tests?|specs?)\b"
    r"|\bregression (?:tests?|specs?)\b(?: \S+){0,4}? (?:added|included|written)\b"
    rf"|\bfail(?:s|ed|ing)?\b(?: \S+){{0,3}}? (?:without|before|prior to) (?:{_THE_FIX}|it\b|and\b)"
    r"|\bfail(?:s|ed)? on (?:the )?(?:old|unfixed|unpatched|original|previous) code"
    r"|\bfail(?:s|ed)? on (?:main|master),? (?:and|but) pass"
    r"|(?:添加|新增|增加|补充|编写)了?.{0,12}?回归测试|修复前.{0,12}?失败"
)
# "The build fails without the fix" says nothing of a test.
_OF_A_TEST = r"test|spec\b|\b(?:it|they|which|that|both) (?:\w+ )?fail|^\W*fail|测试|用例"
_DOUBT = (
    r"\b(?:no|not|never|cannot|should|must|will|would|may|might|needs?|if|unless|whether|ensure"
    r"|make sure|please|todo|existing)\b|n['’]t\b|\[ \]|[未没不]|应该|需要|如果"
)


def findings(report: str, evidence: Evidence) -> list[Finding]:
    """With no test gate in the law, or no way to know of a proof, there is nothing to say."""
    proof = evidence.proof
    if proof is None or proof.state in ("proven", "load-only", "not-run"):
        return []
    if (line := next(claims(report), None)) is None:
        return []
    message = f"the report claims a test that fails without the change, but {proof.reason}."
    if proof.state in ("not-proven", "no-test"):
        fix = "Make the test fail on the published code and run `p8 prove`, or correct the text."
        return [FALSE_CLAIM.finding(message, excerpt=line, fix=fix)]
    if proof.state == "no-fix":  # a test for a fault that an earlier change mended
        return []
    return [
        UNBACKED_CLAIM.finding(message, excerpt=line, fix="Run `p8 prove` after the last edit.")
    ]


def claims(report: str) -> Iterator[str]:
    """The lines that say, without doubt, that a test of this change catches the fault."""
    for line in (line for line, voice in voiced(report) if voice == OWN):
        for sentence in re.split(
            r"(?<=[.!?;])\s+|(?<=[。；！？])", re.sub(r"[*`]", "", line.lower())
        ):
            found = re.search(_CLAIM, sentence[:1000])
            if not (found and re.search(_OF_A_TEST, sentence)) or sentence.endswith(("?", "？")):
                continue
            own = re.split(r"[,，]|\b(?:and|but|so)\b", sentence[: found.start()])[-1] + found[0]
            if not (re.search(_DOUBT, own) or re.search(rf"{PLANNED}|\[ \]", sentence)):
                yield line
