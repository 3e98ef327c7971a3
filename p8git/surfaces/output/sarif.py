"""The verdict as SARIF 2.1.0, in the form that GitHub code scanning accepts."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from p8git import __version__
from p8git.core.findings import Finding, Rule, Verdict
from p8git.core.law.config import CONFIG_PATH
from p8git.core.text import counted, printable
from p8git.judge.catalogue import VOCABULARY

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MAX_RESULTS = 25_000
_MAX_DESCRIPTION = 1024


def render(verdict: Verdict) -> str:
    findings = verdict.findings[:_MAX_RESULTS]
    # A law may name rules of its own, which only their findings describe.
    rules = {f.rule: Rule(f.rule, f.severity, f.rule, f.message, f.fix) for f in findings}
    rules |= VOCABULARY.rules
    index = {rule_id: number for number, rule_id in enumerate(rules)}
    run = {
        "tool": {
            "driver": {"name": "p8", "version": __version__, "rules": [*map(_rule, rules.values())]}
        },
        "invocations": [
            {"executionSuccessful": True, "toolExecutionNotifications": _unchecked(verdict)}
        ],
        "results": [
            _result(finding, index[finding.rule], fingerprint)
            for finding, fingerprint in zip(findings, _fingerprints(findings), strict=True)
        ],
        "properties": {"verdict": verdict.status, "score": verdict.score},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary[:_MAX_DESCRIPTION]},
        "fullDescription": {"text": rule.why[:_MAX_DESCRIPTION]},
        "help": {"text": rule.fix},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.id.partition("/")[0]]},
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> dict[str, Any]:
    line = finding.line if finding.path and finding.line else 1
    # GitHub shows no result without a file, so one about a message points at the law.
    place = {
        "artifactLocation": {"uri": quote(os.fsencode(finding.path or CONFIG_PATH))},
        "region": {"startLine": line, "endLine": line},
    }
    commit = f" (commit {finding.commit[:8]})" if finding.commit else ""
    fix = "" if finding.waived else f"\nFix: {printable(finding.fix)}"
    # SARIF reads [text](address) as a link even in plain text.
    message = f"{printable(finding.message)}{commit}{fix}".replace("](", "] (")
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": {"text": message},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def identity(finding: Finding) -> str:
    """Leave out the line and the commit, so that an alert outlives edits and rebases."""
    return json.dumps([finding.rule, finding.path, finding.excerpt or finding.message])


def _fingerprints(findings: Sequence[Finding]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for finding in findings:
        digest = hashlib.sha256(identity(finding).encode()).hexdigest()[:16]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def _unchecked(verdict: Verdict) -> list[dict[str, Any]]:
    notes = [f"{check.name} not run: {check.reason}" for check in verdict.checks if not check.ran]
    notes += [f"{skipped.path} skipped: {skipped.reason}" for skipped in verdict.skipped]
    if (surplus := len(verdict.findings) - _MAX_RESULTS) > 0:
        notes.append(f"{counted(surplus, 'finding')} left out, over GitHub's limit")
    return [{"level": "note", "message": {"text": printable(note)}} for note in notes]
