"""The rules of style that a law can opt in to."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from p8git.checks.messages import rules
from p8git.core.findings import Finding
from p8git.core.prose.lines import own_words
from p8git.core.regexes import compiled

if TYPE_CHECKING:
    from p8git.checks.messages.settings import MessagesSection

_TRAILER = r"([A-Za-z][\w-]*|BREAKING CHANGE) ?: *\S"


def subject_style(subject: str, settings: "MessagesSection") -> Iterator[Finding]:
    if settings["conventional"] and (fault := _unconventional(subject, settings)):
        yield rules.CONVENTIONAL.finding(fault, excerpt=subject)
    # A forge adds the number when it squashes, after the title has been judged.
    length = len(re.sub(r" \(#\d+\)$", "", subject))
    shortest, longest = settings["min_subject_length"], settings["max_subject_length"]
    if longest is not None and length > longest:
        fault = f"the subject has {length} characters, over the limit of {longest}"
        yield rules.SUBJECT_LENGTH.finding(fault, excerpt=subject)
    elif shortest is not None and length < shortest:
        fault = f"the subject has {length} characters, under the minimum of {shortest}"
        yield rules.SUBJECT_LENGTH.finding(fault, excerpt=subject)


def body_style(lines: Sequence[str], settings: "MessagesSection") -> Iterator[Finding]:
    """Judge what is below the subject, given the lines of the whole message."""
    if settings["conventional"] and "".join(lines[1:2]):
        fix = "Put a blank line after the subject: git reads the first paragraph as one line."
        yield rules.CONVENTIONAL.finding(
            "no blank line follows the subject", excerpt=lines[1], fix=fix
        )
    longest = settings["max_body_line_length"]
    if not settings["trailers"] and longest is None:
        return
    trailers = _trailers(lines)
    present = {line.partition(":")[0].strip().lower() for line in trailers}
    for name in settings["trailers"]:
        if name.lower() not in present:
            yield rules.TRAILER.finding(f"the message has no {name} trailer")
    for line in own_words(lines[1:]):
        can_wrap = " " in line and "://" not in line and line not in trailers
        if longest is not None and len(line) > longest and (can_wrap or not line.isascii()):
            fault = f"a line has {len(line)} characters, over the limit of {longest}"
            yield rules.LINE_LENGTH.finding(fault, excerpt=line)
            break


def _unconventional(subject: str, settings: "MessagesSection") -> str | None:
    form = compiled(r"([\w-]+)(?:\(([^()]+)\))?!?: \S").match(subject)
    if form is None:
        return 'the subject is not of the form "type(scope): description"'
    types, scopes = settings["types"], settings["scopes"]
    if form[1].lower() not in map(str.lower, types):
        return f"the type '{form[1]}' is not one of {', '.join(types)}"
    for scope in form[2].split(",") if form[2] and scopes else ():
        if scope.strip().lower() not in map(str.lower, scopes):
            return f"the scope '{scope.strip()}' is not one of {', '.join(scopes)}"
    return None


def _trailers(lines: Sequence[str]) -> set[str]:
    """The trailer lines of the last paragraph, which the subject never is."""
    # Git passes over comment lines, such as the list of conflicts that ends a merge's message.
    text = "\n".join(line for line in lines[1:] if not line.startswith("#")).rstrip()
    _, gap, last = text.rpartition("\n\n")
    block = last.split("\n") if gap or text.startswith("\n") else ()
    return {line for line in block if compiled(_TRAILER).match(line)}
