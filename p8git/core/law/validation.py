"""Checking a YAML file against its JSON Schema, with a line and plain words for each fault."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from jsonschema import Draft202012Validator, FormatChecker, ValidationError

from p8git.core import schemas
from p8git.core.errors import nearest
from p8git.core.law import versions
from p8git.core.law.config import Sections
from p8git.core.law.patterns import compile_pattern, path_matcher
from p8git.core.law.review_rule import RULE_TYPES, missing_keys
from p8git.core.problems import InvalidFile, Kind, Problem
from p8git.core.settings import yamlfile
from p8git.core.settings.document import Location

_FORMATS = FormatChecker(())
_FORMAT_KINDS: dict[Any, Kind] = {"regex": "pattern", "glob": "pattern", "rule-type": "rule-type"}
_TYPE_WORDS = {
    "object": "a map of keys and values",
    "array": "a list",
    "string": "text (quote it)",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "empty",
}


@_FORMATS.checks("regex", ValueError)
def _regex(value: object) -> bool:
    try:
        return not isinstance(value, str) or bool(compile_pattern(value))
    except ValueError as error:
        raise ValueError(f"does not compile: {error}.") from None


@_FORMATS.checks("glob", ValueError)
def _glob(value: object) -> bool:
    try:
        path_matcher([str(value)])
    except (ValueError, re.error):
        raise ValueError("is not a valid gitignore pattern.") from None
    return True


@_FORMATS.checks("rule-type", ValueError)
def _rule_type(value: object) -> bool:
    if isinstance(value, str) and value.lower() not in RULE_TYPES:
        hint = nearest(value.lower(), list(RULE_TYPES)) or f" Use one of {', '.join(RULE_TYPES)}."
        raise ValueError(f"is an unknown rule type '{value}'.{hint}")
    return True


@_FORMATS.checks("review-rule", ValueError)
def _review_rule(value: object) -> bool:
    if isinstance(value, dict) and (lack := missing_keys(value)):
        raise ValueError(f"could never do its job: it needs {lack}.")
    return True


def _rule_id(sections: Sections, value: object) -> bool:
    known = [*sections.rules, *(f"{prefix}/*" for prefix in sections.prefixes)]
    # A folder's file may define a team rule, so only `p8 validate` can tell that none does.
    if value not in known and not re.fullmatch(r"team/([a-z0-9-]+|\*)", str(value)):
        hint = nearest(str(value), known) or " `p8 explain` lists the rules."
        raise ValueError(f"names an unknown rule '{value}'.{hint}{versions.IF_NEWER}")
    return True


def validate(
    text: str, path: str, schema_name: str, sections: Sections | None = None
) -> tuple[Any, list[Problem]]:
    """Return the data with its defaults, and harmless problems. Raise InvalidFile on others."""
    schema = sections.schema if sections else schemas.load(schema_name)
    file = yamlfile.parse(text, path)
    if sections:
        versions.require_new_enough(file, path)
    data = schemas.with_defaults({} if file.data is None else file.data, schema)
    problems = list(file.duplicates)
    for error in _errors(data, schema, sections):
        lenient = schema_name != "config" and not error.absolute_path
        for location, kind, message in _explain(error, lenient):
            line = file.line(location)
            problems.append(Problem(path, line, kind, message + _lost_value(error, text, line)))
    if sections and not problems:
        for location, message in sections.faults(data):
            problems.append(Problem(path, file.line(location), "schema", message))
    problems = sorted(set(problems))
    if faults := [problem for problem in problems if problem.kind != "unused-key"]:
        raise InvalidFile(faults)
    return data, problems


def _lost_value(error: ValidationError, text: str, line: int) -> str:
    """YAML takes `!src/` for a tag and `#include` for a comment, and leaves no value."""
    source = "".join(text.split("\n")[line - 1 : line]) if error.instance in ("", None) else ""
    sign = re.search(r"[-:,\[] +([!#])\S", source)
    return f" A value that starts with {sign[1]} has to be in quotes." if sign else ""


def faults_in(config: Any, sections: Sections) -> list[tuple[Location, str]]:
    """For a config that is in no file yet: the keys that lead to each fault, and its cause."""
    data = schemas.with_defaults(config, sections.schema)
    errors = _errors(data, sections.schema, sections)
    found = [(where, what) for error in errors for where, _, what in _explain(error, False)]
    return found or list(sections.faults(data))


def _errors(
    data: Any, schema: schemas.Schema, sections: Sections | None
) -> Iterator[ValidationError]:
    formats = FormatChecker(())
    formats.checkers = dict(_FORMATS.checkers)
    if sections:
        formats.checks("rule-id", ValueError)(partial(_rule_id, sections))
    return Draft202012Validator(schema, format_checker=formats).iter_errors(data)


def _explain(error: ValidationError, lenient: bool) -> Iterator[tuple[Location, Kind, str]]:
    location = tuple(error.absolute_path)
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        known = list(error.schema.get("properties", ()))
        for key in set(cast("Any", error.instance)) - set(known):
            hint = nearest(key, known)
            if lenient and not hint:
                # Skills from elsewhere have their own files under these names.
                yield (*location, key), "unused-key", f"p8 does not read the key '{key}'."
            else:
                hint = hint or f" The keys here are {', '.join(known)}.{versions.IF_NEWER}"
                yield (*location, key), "schema", f"unknown key '{key}'.{hint}"
        return
    name = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in location).removeprefix(".")
    if "propertyNames" in error.schema_path:
        location = (*location, str(error.instance))
    kind = _FORMAT_KINDS.get(error.validator_value, "schema") if error.cause else "schema"
    yield location, kind, f"{name or 'the file'} {_demand(error)}"


def _demand(error: ValidationError) -> str:
    wanted: Any = error.validator_value
    given: Any = error.instance
    match error.validator:
        case "format":
            return str(error.cause)
        case "type":
            types = [wanted] if isinstance(wanted, str) else wanted
            return f"must be {' or '.join(_TYPE_WORDS[name] for name in types)}."
        case "required":
            return f"needs the key '{next(k for k in wanted if k not in given)}'."
        case "enum":
            words = [value for value in wanted if isinstance(value, str)]
            return f"must be one of {', '.join(words)}.{nearest(str(error.instance), words)}"
        case "const":
            return f"must be {wanted}, without quotes, for this release of p8."
        case "minLength" | "minItems" | "minProperties" if wanted == 1:
            return "must not be empty."
        case "minimum" | "exclusiveMinimum" | "maximum" | "exclusiveMaximum":
            bound = {"minimum": "at least", "maximum": "at most", "exclusiveMinimum": "over"}
            return f"must be {bound.get(str(error.validator), 'under')} {wanted}."
    described = error.schema.get("description") if isinstance(error.schema, dict) else None
    return f"has the wrong form. {described or 'See `p8 schema`.'}"
