"""The verdict as JSON; `schemas/verdict.schema.json` describes it."""

import json
from typing import Any

from p8git.core.findings import Verdict, finding_as_dict

SCHEMA_VERSION = 1


def render(verdict: Verdict) -> str:
    return dumps(as_dict(verdict))


def render_error(message: str) -> str:
    return document(verdict="error", error=message)


def document(**members: object) -> str:
    return dumps({"schema": SCHEMA_VERSION, **members})


def dumps(value: object) -> str:
    # Escaped, since a GitHub runner takes "##[" anywhere in a log line for a command.
    return json.dumps(value, indent=2).replace("##[", "##\\u005b")


def as_dict(verdict: Verdict) -> dict[str, Any]:
    return {
        "schema": SCHEMA_VERSION,
        "verdict": verdict.status,
        "score": verdict.score,
        "base": verdict.base,
        "head": verdict.head,
        "scope": verdict.scope,
        "law": verdict.law,
        "checks": [
            {key: value for key, value in check._asdict().items() if value is not None}
            for check in verdict.checks
        ],
        "findings": [finding_as_dict(finding) for finding in verdict.findings],
        "skipped": [skipped._asdict() for skipped in verdict.skipped],
    }
