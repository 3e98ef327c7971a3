"""What a test checks, and how much each check is worth."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from p8git.checks.tests.cases import Case
from p8git.checks.tests.source import Source, compiled, squeeze
from p8git.checks.tests.word_bags import beyond

# A "guard" only makes sure that a step of the test gave no error.
Strength = Literal["real", "weak", "guard", "trivial", "row"]

# These see an assertion after `squeeze`, in any language.
_TRUE = r"(?:[tT]rue|[1-9]\d*|not False|!false)"
_CALL = r'\((?:t,)?(?:"[^"]*",)?'
_SUM = r"-?\d+(?:[-+*]\d+)*"  # arithmetic on literals, which no code under test can change
_TRIVIAL = (
    rf'^assert(?: ?(?:{_TRUE}|"[^"]+")(?:,|$)|\({_TRUE}(?:,"[^"]*")?\)(?:,|$))',
    rf"(?:^assert!|assert_|True|\.ok|truthy){_CALL}{_TRUE}[,)]",
    rf"False{_CALL}[fF]alse[,)]",
    rf"(?<!Not)(?:Null|None|Nil|NoError){_CALL}(?:null|None|nil)[,)]",
    r"^(?:expect|assertThat)\((?:true|1)\)\.(?![\w.]*(?:not|[fF]als))[\w.]+(?:\(\))?$",
    r"^(?:expect|assertThat)\((?:false|0)\)\.(?:toBeFalsy|isFalse)\(\)$",
    r"^(?:expect|assertThat)\((?P<a>.+)\)\.(?![\w.]*[nN]ot)[\w.]+\((?P=a)\)$",
    r"^(?:expect|assertThat)\((?:[^(),]|\([^()]*\))*\)(?:\.to[A-Z]\w*)?$",
    r"^(?i:(?:\w+\.)*(?:assert_?)?(?:deep|strict|array|list|dict)*(?:equals?|eq!|same|is))"
    r"\((?:t,)?(?P<b>.+),(?P=b)[,)]",
    r"^t\.pass\(",
    r"^(?:assert ?|[\w.!]+\((?:t,)?)(?P<c>.+)(?:===?| is |>=|<=)(?P=c)(?:[,)]|$)",
    r"(?:\bor |\|\|)(?:[tT]rue|1)(?:[,)]|$)|[ (][tT]rue(?: or\b|\|\|)",
    r"^assert (?P<d>.+) or not (?P=d)$",
    r"(?:\blen\([^=<>]*\)|\.length|\.size\(\)|\.len\(\))>=0(?:[,)]|$)",
    r"\.length\)\.toBeGreaterThanOrEqual\(0\)|^assert isinstance\(.*,object\)$",
    rf"^(?:assert ?|[\w.!]+\((?:t,)?){_SUM}(?:[=!]==?|[<>]=?){_SUM}(?:,|\)?$)",
    rf"^(?:(?:\w+\.)*(?:assert_?)?(?i:(?:not)?equals?|eq!|ne!)\((?:t,)?{_SUM},"
    rf"|expect\({_SUM}\)\.\w+\(){_SUM}\)$",
    rf"^if[ (]?(?:!true|{_SUM}[=!<>]=?{_SUM})\)?\{{",
    r"^if[ (](?:.*;)?(?:false\b|[^{;]*&&false\b|(?P<e>[^{;]+)!=(?P=e)\)?\{)",
)
_WEAK = (
    r"^assert (?!all\(|any\()(?:[\w.]+(?:\((?:[^()=<>]|\([^()]*\))*\))?"
    r'|.*\bis not None|.*>=?0|.*!=(?:None|""|0))(?:,f?".*)?$',
    r"^assert(?:True|IsInstance)\([\w.]+[,)]|^assert(?:\.ok)?\([\w.]+\)$",
    r"NotN(?:one|ull|il)\(|NotEmpty\(|\.toBe(?:Defined|Truthy)\(|\.not\.toBe(?:Null|Undefined)\(",
    r"\.toBeGreaterThan(?:OrEqual)?\(0\)|\(expect\.any(?:thing)?\(\w*\)\)|\.to\.(?:exist|be\.ok)",
    r"^assert[\w!]*\(.*(?:\.is_(?:ok|some)\(\)|>=? ?0|!=null)\)$|^assert!\(!.*\.is_empty\(\)\)",
    r"[rR]aises\((?:Base)?Exception\)|Throws\((?:Exception|Throwable)\.class|^assertDoesNotThrow\(",
)
_GUARD = r"^if [^{]*\berr!=nil\{|NoErr(?:or)?\(|\.(?:ifError|error)\(|\.Nil\(t,err\)"
_LONGEST_GRADED = 400  # back-references make the patterns quadratic

_NEVER_RUNS = (
    r"\b(?:if|while) ?\(?(?:[fF]alse|0)\b(?=\)| ?[:{])|\bwith [\w.]*suppress\((?=Assert|Exc|Base)"
)
_REACTS = r"\b(?:raise|throw|assert)\b|[^=]=[^=]|\b(?!print|log|warn|error|debug|info)\w+\("


class Assertion(NamedTuple):
    offset: int
    text: str
    strength: Strength


def assertions(case: Case) -> list[Assertion]:
    """The case's assertions, then the rows of its tables."""
    source, language = case.source, case.source.language
    muted = list(_muted_spans(case))
    found: list[Assertion] = []
    is_counted = ".plan(" in case.code
    covered = 0
    pattern = f"(?P<failure>{language.failure})|{language.assertion}"
    for match in source.find(pattern, case.start, case.end):
        start = match.start()
        if start < covered or (case.declared <= start < case.body and not match[0].endswith("=")):
            continue
        end = min(source.statement_end(start), case.end)
        # An assertion that takes a block may have more inside it.
        covered = match.end() if "{\n" in source.bare[start:end] else end
        if match["failure"]:
            start = _condition_start(source, start)
        elif match[0].startswith(".") or source.bare.startswith(".expect", start - 1):
            start = max(source.line_start(start), start - _LONGEST_GRADED)
        text = squeeze(source.code[start:end])
        is_muted = any(first <= match.start() < last for first, last in muted)
        strength = _grade(text, language.vacuous)
        if strength == "trivial" and is_counted:
            strength = "weak"  # it shows that its line was reached
        found.append(Assertion(start, text, "trivial" if is_muted else strength))
    return found + list(rows(source, case.start, case.end))


def compare(old: Case, new: Case) -> tuple[list[Assertion], list[Assertion]]:
    """The assertions that only `old` has, and those that only `new` has."""
    before, after = assertions(old), assertions(new)
    return beyond(before, after, _identity), beyond(after, before, _identity)


def _identity(check: Assertion) -> tuple[str, Strength]:
    return check.text, check.strength


def _condition_start(source: Source, failure: int) -> int:
    for start in (source.line_start(failure), source.line_above(failure)):
        if match := compiled(r"[ \t}]*(?:else )?(?=if\b)").match(source.bare, start):
            return match.end()
    return failure


def _grade(text: str, vacuous: str) -> Strength:
    if len(text) > _LONGEST_GRADED:
        return "real"
    if compiled("|".join(_TRIVIAL)).search(text) or compiled(vacuous).search(text):
        return "trivial"
    if compiled(_GUARD).search(text):
        return "guard"
    return "weak" if compiled("|".join(_WEAK)).search(text) else "real"


def _muted_spans(case: Case) -> Iterator[tuple[int, int]]:
    """Blocks that never run, or whose failures are caught and dropped."""
    source, language = case.source, case.source.language
    for match in source.find(_NEVER_RUNS, case.body, case.end):
        yield source.block(match.start())
    for match in source.find(r"\btry:" if language.indented else r"\btry ?\{", case.body, case.end):
        start, end = source.block(match.start())
        handler = compiled(rf"[\s}}]*(?={language.handler})").match(source.bare, end)
        if handler and not any(source.find(_REACTS, *source.block(handler.end()))):
            yield start, end


def rows(source: Source, start: int, end: int) -> Iterator[Assertion]:
    """The entries of each table of cases between two offsets."""
    for match in source.find(source.language.table, start, end):
        position, closing = match.end(), source.past(match.end() - 1) - 1
        while position < closing:
            comma = source.seek(",", position)
            row = source.code[position:comma]
            if row.strip():
                yield Assertion(comma - len(row.lstrip()), squeeze(row), "row")
            position = comma + 1
