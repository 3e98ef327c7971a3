"""How each language writes tests. Patterns are compiled on first use, in multi-line mode.

Except for `comment` and `string`, they see code whose comments and strings are blanked.
"""

from typing import NamedTuple

NEVER = r"\A(?!)"


class Language(NamedTuple):
    comment: str
    string: str
    function: str  # a declaration, up to its opening parenthesis; `name` is the group of its name
    test: str  # found in a declaration or its annotations, makes the function a test
    group: str  # a class, module or suite
    skip: str  # turns a test or a group off, or expects it to fail
    skip_if: str  # the same, on a condition
    hints: tuple[str, ...]  # every skip and focus has one of these on its first line
    assertion: str
    failure: str  # fails outright, so the `if` before it holds what is asserted
    table: str  # ends with the bracket that opens a list of cases
    annotation: str = NEVER  # starts a line that belongs to the declaration below
    skip_file: str = NEVER
    focus: str = NEVER
    handler: str = NEVER  # after a `try` block, catches a failed assertion
    vacuous: str = (
        NEVER  # a squeezed assertion that cannot fail in this language, but can in others
    )
    plain_group: str = NEVER  # a group in which the runner does not look for tests by default
    redefines: bool = False  # a second function of the same name silently replaces the first
    collected: str = ""  # file names in which the runner looks for tests by default
    indented: bool = False  # blocks end by indentation, not with a bracket


_C_COMMENT = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
_DOUBLE = r'(?<!\\)"(?:[^"\\\n]++|\\[\s\S])*+"'
_SINGLE = r"(?<!\\)'(?:[^'\\\n]++|\\[\s\S])*+'"
_TRIPLE = r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"""|\Z)'
_HELPER = r"_?(?:assert|check|verify|expect|ensure)\w*\("
_TABLE_NAME = r"\b\w{0,40}(?:[cC]ases|CASES|[tT]ests|[tT]able|[sS]cenarios|[eE]xamples)"

PYTHON = Language(
    comment=r"#[^\n]*",
    string="|".join([_TRIPLE, _TRIPLE.replace('"', "'"), _DOUBLE, _SINGLE]),
    function=r"^[ \t]*(?:async )?def (?P<name>\w+)(?:\[[^\n(]*\])? ?\(",
    test=r"\A(?![\s\S]*\bfixture\b[\s\S]*def )[\s\S]*def test",
    group=r"^[ \t]*class (?P<name>\w+)",
    annotation="@",
    skip=r"\bmark\.(?:skip|xfail)\b|@(?:\w+\.)?(?:skip|xfail|expectedFailure)\b"
    r"|\b(?:pytest\.(?:skip|xfail)|skipTest)\(|(?<=  )(?:skip|xfail)\((?=[\"'])"
    r"|\braise [\w.]*SkipTest\b|\b__test__ = False"
    r"|\bskip[iI]f\(\s*(?:True|1)\b|\bskipUnless\(\s*False\b|\bclass (?:_|[xX]|Disabled|Skip)Test",
    skip_if=r"\bmark\.skipif\b|\bmark\.xfail\((?!\s*(?:reason|strict|raises|run|\)|True))"
    r"|@(?:\w+\.)?skip(?:If|Unless|if|_\w+)\b|\bimportorskip\(",
    hints=("kip", "xfail", "Failure", "__test__", "class "),
    skip_file=r"^pytestmark\b|^pytest\.(?:importor)?skip\(|^__test__|^raise |^if\b",
    assertion=rf"(?<![\w.])assert\b|\b{_HELPER}|\.(?:fnmatch|re_match|no_\w+match)_line"
    r"|\b(?:raises|warns|deprecated_call)\(",
    failure=r"\b(?:self|pytest)\.fail\(|\braise AssertionError\b",
    table=rf"\b(?:parametrize|expand)\([^\[\]()]*(?:[(\[][^\[\]()]*[)\]],\s*(?=[\[(]))?[\[(]"
    rf"|{_TABLE_NAME} = \[",
    handler=r"except(?::|[^\n:]*\b(?:AssertionError|Exception|BaseException)\b[^\n:]*:)",
    collected=r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$",
    vacuous=r'^assert\((?:[^()]|\((?:[^()]|\([^()]*\))*\))+,f?"[^"]*"\)$(?#a tuple)',
    plain_group=r"^class (?!Test)(?P<name>\w+)(?:\((?:object)?\))?:",
    redefines=True,
    indented=True,
)

_JS_MODIFIERS = r"(?:\.\w+|(?<=each)`[^`]*`|(?<=each|..If|.for)(?=[(<]))*"
JAVASCRIPT = Language(
    comment=_C_COMMENT,
    string="|".join(
        [
            _DOUBLE,
            rf"(?<!\w){_SINGLE}",
            r"`(?:[^`\\]++|\\[\s\S])*+`",
            r"(?:(?<=[(,=:\[!&|?])|(?<=[(,=:\[!&|? ] ))"
            r"/(?![>\s])(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/",
        ]
    ),
    function=r"(?<![\w.$])(?:[xf]?(?:it|test|specify)|(?:t|Deno|QUnit)\.test)"
    r"(?!\.(?:describe|before|after|step|use|extend|set|slow|info|mock))"
    rf"{_JS_MODIFIERS} ?\(|\bfunction (?P<name>\w+) ?\(",
    test=r"\A(?!function)",
    group=rf"(?<![\w.$])(?:[xf]?(?:describe|context|suite)|test\.describe){_JS_MODIFIERS} ?\(",
    skip=r"\b(?:it|test|describe|context|suite|specify|this|t|ctx)(?:\.\w+)?"
    r"\.(?:skip|todo|failing|fails|fixme)\b|(?<![\w.$])x(?:it|test|describe|context|specify)\b"
    r"|[\"'`], \{[^{}\n]*\b(?:skip|todo): (?:true|[\"'`])|\.skipIf\(true\)|\.runIf\(false\)"
    r"|(?<![\w.$])pending\(",
    skip_if=r"\.(?:skipIf|runIf)\(|[\"'`], \{[^{}\n]*\bskip\b(?!: (?:false|true|[\"'`]))"
    r"|\btest\.skip\((?![\"'`)])",
    focus=r"\b(?:it|test|describe|context|suite|specify)(?:\.\w+)?\.only\b"
    r"|(?<![\w.$])f(?:it|describe)(?:\.each\b|\(\s*[\"'`])|[\"'`], \{[^{}\n]*\bonly: true",
    hints=(
        *("skip", "runIf", "todo", "fail", "fixme", "pending", "only", "fit", "fdescribe"),
        *("xit", "xtest", "xdescribe", "xcontext", "xspecify"),
    ),
    assertion=r"\b(?:t\.)?assert(?:\.\w+)*\(|\bexpect(?:\.soft|TypeOf)?[(<]|\.should\b"
    rf"|\b{_HELPER}|\bt\.(?!test|plan|end|teardown|after|before|mock|log|comment|skip|diag|todo)"
    r"\w+\(|(?<![\w.])(?:(?:deep|strict|deepStrict)Equal|equal|ok|throws|rejects)\(",
    failure=r"(?<![\w.])fail\(",
    table=rf"\.(?:each|for)(?:<[^\n(]*>)?\(\s*\[|{_TABLE_NAME}(?::[^=\n]{{1,80}})? = \[",
    handler=r"catch\b",
)

GO = Language(
    comment=rf"(?!//go:build|// \+build)(?:{_C_COMMENT})",
    string=rf"{_DOUBLE}|{_SINGLE}|`[^`]*`",
    function=r"^func (?:\([^()]*\) )?(?P<name>\w+)(?:\[[^\n(]*\])?\(",
    test=r"^func (?:\([^()]*\) )?(?:Test(?!Main\()|Fuzz|Example)(?![a-z])",
    group=NEVER,
    skip=r"\b(?:t|tb|f|s|suite|T\(\))\.Skip(?:f|Now)?\(|\+?build (?:ignore|never|skip|disabled)"
    r"|^func TestMain\([m_] \*testing\.M\) \{(?:(?!\bm\b)[^{}])*\}",
    skip_if=r"^//go:build (?!ignore|never|skip|disabled)",
    hints=("Skip", "build ", "TestMain", "FIt", "FDescribe", "FContext", "FEntry"),
    skip_file=r"^//|^func TestMain\b",
    focus=r"\bF(?:It|Describe|Context|Entry)\(",
    assertion=rf"\b(?:assert|require|is|qt|must)\.(?!New\()[A-Z]\w*\(|\b{_HELPER}"
    r"|\bAssert\w*\(|(?<!\.)\b(?:Check|Expect|Verify)\w*\("
    r"|\b(?:s|suite)\.(?:Require\(\)|Equal|True|NoError)",
    failure=r"\b(?:t|tb|f)\.(?:Errorf?|Fatalf?|Fail|FailNow)\(",
    table=rf"\bstruct ?\{{[^{{}}]*(?:\{{\}}[^{{}}]*)*\}}\{{"
    rf"|{_TABLE_NAME} :?= \S*\](?!struct)[\w.*]+\{{",
    collected=r"_test\.go$",
)

RUST = Language(
    comment=_C_COMMENT,
    string=r'\bb?r(?P<fence>#*)"[\s\S]*?(?:"(?P=fence)|\Z)|"(?:[^"\\]++|\\[\s\S])*+(?:"|\Z)'
    r"|'(?:\\.[^'\n]{0,8}|[^\\'])'",
    function=r"^[ \t]*(?:#\[[^\n]*\] )?(?:(?:pub\S*|async|unsafe|const) )*"
    r"(?:fn |\w*test\w*!\((?=\s*\w+,)\s*)(?P<name>\w+)(?:<[^\n(]*>)?[(,]",
    test=r"#\[(?:\w+::)*(?:\w*test|test_case|quickcheck)\b|test\w*!\(",
    group=r"^[ \t]*(?:#\[[^\n]*\] )?(?:pub\S* )?mod (?P<name>\w+)(?= \{)",
    annotation=r"#\[",
    skip=r"#\[ignore\b|#!?\[cfg\((?:all\(test, )?(?:any\(\)|never|ignore|disabled|false|FALSE)\)",
    skip_if=r"#\[cfg_attr\((?!\s*miri)[^\]]*\bignore\b|#\[should_panic\b",
    hints=("[ignore", "[cfg", "[should_panic"),
    skip_file=r"^#!\[",
    assertion=rf"\b\w*assert\w*(?:!\s*[({{\[]|\()|\b(?:eq\w*|ensure|check\w*)!\("
    rf"|(?<!\.)\b{_HELPER}|#\[(?:test_)?case\b|\.(?:unwrap_err|expect_err)\(",
    failure=r"\bpanic!\(",
    table=rf"{_TABLE_NAME}(?::[^=\n]{{1,80}})? = (?:&|vec!)?\[",
)

JAVA = Language(
    comment=_C_COMMENT,
    string=f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}",
    function=r"^[ \t]*(?:@[^\n]{1,200}? )?(?:(?:public|protected|private|static|final) )*"
    r"(?:<[^\n(]*> )?void (?P<name>\w+) ?\(",
    test=r"@(?:[\w.]*\.)?(?:Test|ParameterizedTest|RepeatedTest|TestTemplate|Property|Theory)\b",
    group=r"^[ \t]*(?:@[^\n]{1,200}? )?(?:[a-z]+ ){0,4}class (?P<name>\w+)",
    annotation="@",
    skip=r"@(?:[\w.]*\.)?(?:Disabled|Ignore)\b|@Test\([^)]*\benabled ?= ?false"
    r"|@Test\s+private\b"
    r"|\bassume(?:True\(false|False\(true)\b|\bAssumptions\.abort\(|\bnew SkipException\(",
    skip_if=r"@(?:Disabled|Enabled)(?:On|If|For|In)\w*|\bassume(?:True|False|That|NotNull)\(",
    hints=("abled", "Ignore", "ssum", "Skip", "@Test"),
    assertion=rf"\b{_HELPER}|\bassert\b|\.andExpect\("
    r"|\bexpected(?:Exceptions)? ?=(?=[^;]*\.class ?[,)])",
    failure=r"\bfail\(|\bthrow new AssertionError\b",
    table=r"@(?:Csv|Value)Source\([^{}()]*\{",
    handler=r"catch ?\([^)]*\b(?:Assertion\w*Error|Throwable|Error)\b",
)
# JUnit 3 has no annotations: in a `TestCase`, the name makes the test.
JUNIT_3 = JAVA._replace(test=rf"{JAVA.test}|\bpublic void test")

BY_EXTENSION = {
    "py": PYTHON,
    "go": GO,
    "rs": RUST,
    "java": JAVA,
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), JAVASCRIPT),
}


def language_of(path: str, text: str) -> Language:
    language = BY_EXTENSION[path.rpartition(".")[2]]
    return (
        JUNIT_3
        if language is JAVA and "org.junit." not in text and "testng" not in text
        else language
    )
