"""What a test checks, and how much each check is worth."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from p8git.checks.tests.cases import Case
from p8git.checks.tests.grammar import BLOCKS, HANDLERS, TRIES
from p8git.checks.tests.source import compiled, squeeze
from p8git.core.lines import beyond
from p8git.core.syntax import span

# A "guard" only makes sure that a step of the test gave no error.
Strength = Literal["real", "weak", "guard", "trivial", "row"]

# These see an assertion after `squeeze`, in any language.
_TRUE = r"(?:[tT]rue|[1-9]\d*|not False|!false)"
_CALL = r'\((?:t,)?(?:"[^"]*",)?'
_SUM = r"-?\d+(?:[-+*]\d+)*"  # arithmetic on literals, which no code under test can change
OR_TRUE = r"(?:\bor |\|\|)(?:[tT]rue|1)(?:[,)]|$)|[ (][tT]rue(?: or\b|\|\|)"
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
    OR_TRUE,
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
    r"NotN(?:one|ull|il)\(|Not(?:Empty|BeNull)\(",
    r"\.toBe(?:Defined|Truthy)\(|\.not\.toBe(?:Null|Undefined)\(",
    r"\.toBeGreaterThan(?:OrEqual)?\(0\)|\(expect\.any(?:thing)?\(\w*\)\)|\.to\.(?:exist|be\.ok)",
    r"^assert[\w!]*\(.*(?:\.is_(?:ok|some)\(\)|>=? ?0|!=n(?:ull|il))\)$",
    r"^assert!\(!.*\.is_empty\(\)\)",
    r"[rR]aises\((?:Base)?Exception\)|Throws\((?:Exception|Throwable)\.class|^assertDoesNotThrow\(",
)
_GUARD = r"^if [^{]*\berr!=nil\{|NoErr(?:or)?\(|\.(?:ifError|error)\(|\.Nil\(t,err\)"
LONGEST_GRADED = 400  # back-references make the patterns quadratic

_OPENS_BLOCK = r"(?:\{| do)(?: \|[\w, ]+\|| [\w, ()]+ (?:in|->))?\n"
_NEVER_RUNS = (
    r"\b(?:if|while) ?\(?(?:[fF]alse|0)\b(?=\)| ?[:{])|\bwith [\w.]*suppress\((?=Assert|Exc|Base)"
)
REACTS = r"\b(?:raise|throw|assert\w*|flunk|retry)\b|[^=]=[^=]"
REACTS += r"|\b(?!print|log|warn|error|debug|info)\w+\("


class Assertion(NamedTuple):
    offset: int
    text: str
    strength: Strength


def assertions(case: Case) -> list[Assertion]:
    """The case's assertions, then the rows of its tables."""
    source, language = case.source, case.source.language
    found: list[Assertion] = []
    is_counted = ".plan(" in case.code
    covered = 0
    pattern = f"(?P<failure>{language.failure})|{language.assertion}"
    for match in source.find(pattern, case.start, case.end):
        start = match.start()
        if start < covered or case.declared <= start < case.body:
            continue
        end = min(source.end_of(match), case.end)
        # An assertion that takes a block may have more inside it.
        covered = match.end() if any(source.find(_OPENS_BLOCK, start, end)) else end
        if match["failure"]:
            start = source.condition_start(start)
        elif match[0][0] in ".- " or source.bare.startswith(".expect", start - 1):
            start = max(source.bare.rfind("\n", 0, start) + 1, start - LONGEST_GRADED)
        text = squeeze(source.code[start:end])
        for spelling, common in language.spellings if len(text) <= LONGEST_GRADED else ():
            text = compiled(spelling).sub(common, text)
        strength = _grade(text, language.vacuous)
        if match["failure"] and any(n.kind() in HANDLERS for n in source.around(start)[:6]):
            strength = "guard"  # uncaught, the error would fail the test just as well
        if strength == "trivial" and is_counted:
            strength = "weak"  # it shows that its line was reached
        found.append(Assertion(start, text, "trivial" if _is_muted(case, start) else strength))
    return found + list(_rows(case))


def compare(old: Case, new: Case) -> tuple[list[Assertion], list[Assertion]]:
    """The assertions that only `old` has, and those that only `new` has."""
    before, after = assertions(old), assertions(new)
    return beyond(before, after, _identity), beyond(after, before, _identity)


def _identity(check: Assertion) -> tuple[str, Strength]:
    return check.text, check.strength


def _grade(text: str, vacuous: str) -> Strength:
    if len(text) > LONGEST_GRADED:
        return "real"
    if compiled("|".join(_TRIVIAL)).search(text) or compiled(vacuous).search(text):
        return "trivial"
    if compiled(_GUARD).search(text):
        return "guard"
    has_block = text.endswith("}") and not text.startswith("if")
    return "weak" if not has_block and compiled("|".join(_WEAK)).search(text) else "real"


def _is_muted(case: Case, offset: int) -> bool:
    """Whether an offset is in a block that never runs, or whose failures are caught and dropped."""
    source = case.source
    for node in source.around(offset, case.body):
        start = span(node)[0]
        if compiled(_NEVER_RUNS).match(source.bare, start) and node.kind() not in BLOCKS:
            return not any(source.find(r"\b(?:else|elif)\b", start, offset))
        for handler in node.children() if node.kind() in TRIES else ():
            first, last = span(handler)
            caught = first > offset and compiled(source.language.handler).match(source.bare, first)
            if caught and not any(source.find(REACTS, caught.end(), last)):
                return True
    return False


def _rows(case: Case) -> Iterator[Assertion]:
    """The entries of each of a case's tables."""
    source = case.source
    for match in source.find(source.language.table, case.start, case.end):
        for table in source.around(match.end() - 1)[1:2]:
            marks = [span(mark) for mark in table.children() if mark.kind() in list("([{,}])")]
            for (_, start), (end, _) in pairwise(marks):
                if row := source.code[start:end].lstrip():
                    yield Assertion(end - len(row), squeeze(row), "row")
