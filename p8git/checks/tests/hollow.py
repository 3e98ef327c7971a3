"""New tests that cannot fail, whatever the code does."""

from collections.abc import Sequence

from p8git.checks.tests.assertions import REACTS, Assertion
from p8git.checks.tests.cases import Case
from p8git.checks.tests.source import compiled
from p8git.core.syntax import span

# Names by which no test reaches the code under test: keywords, matchers, mocks and printing.
_INERT = r"""(?x)
    and|as|async|await|const|do|else|end|for|if|in|is|let|mut|not|of|or|pass|return|typeof|va[lr]
    |[tT]rue|[fF]alse|None|null|nil|undefined|any|int|string|bool|len|runTest|runBlocking
    |print(?:ln)?|console|puts|echo|t|(?:Magic|Async)?Mock|jest|vi|expect|require|eq|be|shouldBe
    |(?:self\.|this->)?(?:XCT)?[aA]ssert_?
        (?:eq|ne|equal|Equals?|Same|True|False|In|IsNotNone|NotNull|That|NotNil)?
    |\.(?:length|size|keys|values|items|get|append|push|join|split|map|filter|includes|startswith
        |endswith|lower|upper|strip|trim|log|Logf?|Errorf?|Fatalf?|fn|mock(?:Return|Resolved)Value
        |assert_(?:called|awaited)\w*|not|to|be|ok|(?:deep|strict|deepStrict|Are)?[eE]qual|True
        |Should|Be|isEqualTo|to(?:Be|Equal|StrictEqual|Contain|Match)|toHave(?:Length|Property)
        |toHaveBeenCalled\w*|toBe(?:Defined|Undefined|Null|Truthy|Falsy|(?:Greater|Less)Than\w*))
"""
_PYTHON_BUILT_INS = "str|float|dict|list|set|sum|min|max|all|range|sorted|isinstance"
_NAME = r"(?:\bself\.|\bthis(?:\.|->)|(?<!\.)\.|\b)[^\W\d]\w*"
_BINDING = (
    r"(?<![\w.>])(\w+)(?:: ?\w+)? ?:?=(?![=>])|\bfor \(?(?:const )?(\w+)(?:, (\w+))? (?:in|of)\b"
    r"|\b(\w+)\)? =>|(?:(?<=[{,])|(?<=[{,] )|(?<=  ))(\w+): "
)
_CATCH_ALL = (
    r"except(?: (?:Base)?Exception(?: as \w+)?)?:"
    r"|catch ?(?:\((?:\w+|(?:Exception|Throwable) \w+)\))?\s*\{"
)


def why_hollow(case: Case, checks: Sequence[Assertion]) -> str | None:
    """One that only runs the code and asserts nothing can still fail, and is left alone."""
    if checks and all(c.strength == "trivial" and "t.pass(" not in c.text for c in checks):
        return f"no assertion of the new test `{case.name}` can fail"
    if _names_nothing(case) and not _may_work_elsewhere(case):
        does = "checks only values that it made itself" if checks else "does nothing"
        return f"the new test `{case.name}` {does}"
    if not checks and _swallows_everything(case):
        return f"the new test `{case.name}` asserts nothing and catches every error"
    return None


def _names_nothing(case: Case) -> bool:
    """Whether each name in a test is its own, the language's or the framework's."""
    source = case.source
    body = source.bare[case.body : case.end]
    own = {name for names in compiled(_BINDING).findall(body) for name in names}
    for name in compiled(_NAME).findall(body):
        if name.lstrip(".") in own or compiled(_INERT).fullmatch(name):
            continue
        is_built_in = source.path.endswith(".py") and compiled(_PYTHON_BUILT_INS).fullmatch(name)
        if not is_built_in or any(source.find(rf"\b(?:def |import [\w\s,(]*?)(?:{name}\b|\*)")):
            return False
    return True


def _may_work_elsewhere(case: Case) -> bool:
    """In a fixture, a table, a base class or a string's interpolation; or it is given no block."""
    bare, is_call = case.source.bare, case.start == case.declared
    pairs = zip(case.body_code, bare[case.body : case.end], strict=True)
    quoted = "".join(written for written, blank in pairs if written != blank)
    return bool(
        compiled(r"\((?!self\)|t \*|async\b|\))[\w{$]").search(bare, case.declared, case.body)
        or compiled(r"\(|[oO]verride").search(bare, case.start, case.declared)
        or compiled(r"[{$]|\\\(").search(quoted)
        or (is_call and not compiled(r"\{|\bdo\b").search(bare, case.declared, case.body))
    )


def _swallows_everything(case: Case) -> bool:
    """Whether all that a test does lies in one `try`, whose handlers let every error go."""
    source = case.source
    first = next(source.find(r"\btry\b", case.body, case.end), None)
    statement = source.around(first.start())[1:2] if first else []
    clauses = [c for node in statement for c in node.children() if c.kind().endswith("_clause")]
    if not (first and any(compiled(_CATCH_ALL).match(clause.text()) for clause in clauses)):
        return False
    rest = compiled(_CATCH_ALL).sub("", source.bare[span(clauses[0])[0] : case.end])
    return not compiled(REACTS).search(source.bare[case.body : first.start()] + rest)
