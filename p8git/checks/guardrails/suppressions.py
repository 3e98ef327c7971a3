"""Comments that switch a checker off for a whole file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from p8git.checks.guardrails.rules import FILE_SUPPRESSED
from p8git.checks.guardrails.sides import Sides
from p8git.core import kinds, syntax
from p8git.core.findings import Finding


class _Form(NamedTuple):
    languages: str
    pattern: str  # at the start of a line. The group `rules` has those that it is limited to
    ended_by: str = "(?!)"  # later in the file, so that it is for a passage only
    only_on_top: bool = False  # further down, it is for the next statement only


_PYTHON, _WEB = "python pyi", "javascript jsx ts tsx vue svelte astro"
_FORMS = (
    _Form(_PYTHON, r"# *(?:ruff|flake8): *noqa(?:: *(?P<rules>[A-Z][\w, ]*))?"),
    _Form(_PYTHON, r"# *mypy: *(?:ignore.errors(?! *= *F)|(?P<rules>(?:disable|allow|no)[-_].*))"),
    _Form(_PYTHON, r"# *type: *ignore\b(?!\[)", only_on_top=True),
    _Form(_PYTHON, r"# *pyright: *(?:basic|(?P<rules>.*report\w+ *= *(?:false|none).*))"),
    _Form(
        _PYTHON, r"# *pylint: *(?:skip-file|disable *= *(?:all\b|(?P<rules>.+)))", "pylint: *enable"
    ),
    _Form(_WEB, r"(?://|/\*+) *@ts-nocheck"),
    _Form(
        _WEB,
        r"/\* *(?:es|ox)lint-disable(?: +(?P<rules>[@\w][^*]*?))? *(?:--.*|\*/|$)",
        "lint-enable",
    ),
    _Form(_WEB, r"(?://|/\*) *biome-ignore-all +lint(?P<rules>/[\w/]+)?"),
    _Form(_WEB, r"// *deno-lint-ignore-file(?P<rules> \w.*)?"),
    _Form("rust", r"#!\[allow\((?:warnings|unused\)|clippy::all|(?P<rules>[^)]*))"),
    _Form("go", r"// *nolint(?::all\b|:(?P<rules>[\w,]+))?", only_on_top=True),
    _Form("go", r"//lint:file-ignore (?P<rules>\S+)"),
    _Form("ruby", r"# *rubocop: *(?:disable|todo) +(?:all\b|(?P<rules>.+))", "rubocop: *enable"),
    _Form("swift", r"// *swiftlint:disable +(?:all\b|(?P<rules>.+))", "swiftlint:enable"),
    _Form("kotlin", r"@file:Suppress\((?:\"(?i:all)\"|(?P<rules>[^)]*))"),
    _Form("c#", r"#pragma warning disable(?P<rules> +\w.*)?", "#pragma warning restore"),
    _Form("c#", r"#nullable (?P<rules>disable)", "#nullable (?:enable|restore)"),
    _Form("php", r"(?://|#|/\*) *phpcs:ignoreFile"),
    _Form("dart", r"// *ignore_for_file: *(?:type=lint|(?P<rules>.+))"),
)


def added(sides: Sides, paths: list[str]) -> Iterator[Finding]:
    own = (path for path in paths if kinds.kind(path) in ("source", "test"))
    return sides.each(own, lambda path: _added(sides, path))


def _added(sides: Sides, path: str) -> Iterator[Finding]:
    text, language = sides.new.text(path), kinds.language(path)
    if sides.new.is_generated(path):
        return
    for form in (form for form in _FORMS if language in form.languages.split()):
        if not (found := list(_suppressions(form, path, text))):
            continue
        old = sides.old.text(sides.earlier(path))
        known = [rules for _, rules in _suppressions(form, path, old)]
        # A new file may well start with an exception to a rule, and so may a stricter mode.
        may_except = not old or sides.gets_stricter
        had = set().union(*known)
        new = [(n, rules) for n, rules in found if not rules or (rules - had and not may_except)]
        if new and all(known):
            what = "a rule" if all(rules for _, rules in new) else "a checker"
            message = f"{what} is switched off for this whole file"
            yield sides.finding(FILE_SUPPRESSED, message, path, new[0][0])


def _suppressions(form: _Form, path: str, text: str) -> Iterator[tuple[int, set[str]]]:
    """The line of each, and the rules that it names."""
    for match in re.finditer(f"(?m)^{form.pattern}", text):
        above, below = text[: match.start()], text[match.end() :]
        is_misplaced = form.only_on_top and re.search(r"(?m)^(?!#|//|$)", above)
        if not (is_misplaced or re.search(form.ended_by, below) or _is_quoted(path, text, match)):
            named = re.split(r" --| #| //", match.groupdict().get("rules") or "")[0]
            yield above.count("\n") + 1, set(re.findall(r"[\w/@:-]+", named))


def _is_quoted(path: str, text: str, match: re.Match[str]) -> bool:
    """Whether it is a sample in a string, as a linter's own tests have."""
    grammar = syntax.language_of(path)
    if not grammar or not re.search(r"`|\"\"\"|'''|#\"|<<", text[: match.start()]):
        return False
    node = syntax.parse(text, grammar)
    while inner := [n for n in node.children() if match.start() in range(*syntax.span(n))]:
        node = inner[0]
    return "string" in node.kind() or "heredoc" in node.kind()
