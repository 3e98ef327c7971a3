"""How each language writes tests: the kinds of its nodes, and its frameworks' names for things.

The patterns see code whose comments and strings are blanked, and are compiled on first use.
"""

from typing import NamedTuple

NEVER = r"\A(?!)"

# Kinds of node that play the same part in every grammar that has them.
BLOCKS = frozenset({"block", "statement_block", "statement_list", "token_tree", "ERROR"})
IFS = frozenset({"if_statement", "if_expression"})
TRIES = frozenset({"try_statement", "try_with_resources_statement"})
BRANCHES = IFS | TRIES | {"conditional_expression", "ternary_expression", "binary_expression"}


class Language(NamedTuple):
    """The fields up to `annotations` list kinds of node, and most of the rest are patterns."""

    functions: str
    strings: str
    comments: str = "comment"
    groups: str = ""  # classes and modules
    calls: str = ""  # where a call may declare a test
    annotations: str = ""  # those that stand before a declaration, and not inside it
    test: str = NEVER  # in a function's annotations and name, makes it a test
    call: str = NEVER  # a callee that declares a test, or a `group`
    skip: str = NEVER  # turns a test or a group off, or expects it to fail
    skip_if: str = NEVER  # the same, on a condition
    skip_file: str = NEVER  # starts a statement whose skip holds for the whole file
    focus: str = NEVER
    assertion: str = NEVER
    failure: str = NEVER  # fails outright, so the `if` before it holds what is asserted
    table: str = NEVER  # ends with the bracket that opens a list of cases
    handler: str = NEVER  # catches a failed assertion
    vacuous: str = NEVER  # a squeezed assertion that cannot fail here, but can in other languages
    plain_group: str = NEVER  # a group in which the runner does not look for tests by default
    directive: str = NEVER  # a comment that the runner obeys
    wrapper: str = NEVER  # makes the grammar take the block after it for mere tokens
    collected: str = ""  # file names in which the runner looks for tests by default
    redefines: bool = False  # a second function of the same name silently replaces the first


_HELPER = r"_?(?:assert|check|verify|expect|ensure)\w*\("
_TABLE_NAME = r"\b\w{0,40}(?:[cC]ases|CASES|[tT]ests|[tT]able|[sS]cenarios|[eE]xamples)"

PYTHON = Language(
    functions="function_definition",
    groups="class_definition",
    strings="string",
    annotations="decorator",
    test=r"\A(?![\s\S]*\bfixture\b[\s\S]*def )[\s\S]*def test",
    skip=r"\bmark\.(?:skip|xfail)\b|@(?:\w+\.)?(?:skip|xfail|expectedFailure)\b"
    r"|\b(?:pytest\.(?:skip|xfail)|skipTest)\(|(?<=  )(?:skip|xfail)\((?=[\"'])"
    r"|\braise [\w.]*SkipTest\b|\b__test__ = False"
    r"|\bskip[iI]f\(\s*(?:True|1)\b|\bskipUnless\(\s*False\b|\bclass (?:_|[xX]|Disabled|Skip)Test",
    skip_if=r"\bmark\.skipif\b|\bmark\.xfail\((?!\s*(?:reason|strict|raises|run|\)|True))"
    r"|@(?:\w+\.)?skip(?:If|Unless|if|_\w+)\b|\bimportorskip\(",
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
)

JAVASCRIPT = Language(
    functions="function_declaration function_expression",
    calls="call_expression",
    strings="string template_string regex",
    call=r"(?P<group>(?:[xf]?(?:describe|context|suite)|test\.describe)(?:\s*\.\w+)*)"
    r"|(?:[xf]?(?:it|test|specify)|(?:t|Deno|QUnit)\.test)"
    r"(?!\.(?:before|after|step|use|extend|set|slow|info|mock))(?:\s*\.\w+)*",
    skip=r"\b(?:it|test|describe|context|suite|specify|this|t|ctx)(?:\.\w+)?"
    r"\.(?:skip|todo|failing|fails|fixme)\b|(?<![\w.$])x(?:it|test|describe|context|specify)\b"
    r"|[\"'`], \{[^{}\n]*\b(?:skip|todo): (?:true|[\"'`])|\.skipIf\(true\)|\.runIf\(false\)"
    r"|(?<![\w.$])pending\(",
    skip_if=r"\.(?:skipIf|runIf)\(|[\"'`], \{[^{}\n]*\bskip\b(?!: (?:false|true|[\"'`]))"
    r"|\btest\.skip\((?![\"'`)])",
    focus=r"\b(?:it|test|describe|context|suite|specify)(?:\.\w+)?\.only\b"
    r"|(?<![\w.$])f(?:it|describe)(?:\.each\b|\(\s*[\"'`])|[\"'`], \{[^{}\n]*\bonly: true",
    assertion=r"\b(?:t\.)?assert(?:\.\w+)*\(|\bexpect(?:\.soft|TypeOf)?[(<]|\.should\b"
    rf"|\b{_HELPER}|\bt\.(?!test|plan|end|teardown|after|before|mock|log|comment|skip|diag|todo)"
    r"\w+\(|(?<![\w.])(?:(?:deep|strict|deepStrict)Equal|equal|ok|throws|rejects)\(",
    failure=r"(?<![\w.])fail\(",
    table=rf"\.(?:each|for)(?:<[^\n(]*>)?\(\s*\[|{_TABLE_NAME}(?::[^=\n]{{1,80}})? = \[",
    handler=r"catch\b(?: ?\([^()]*\))?",
)

GO = Language(
    functions="function_declaration method_declaration",
    strings="interpreted_string_literal raw_string_literal rune_literal",
    directive=r"//go:build|// \+build",
    test=r"^func (?:\([^()]*\) )?(?:Test(?!Main\()|Fuzz|Example)(?![a-z])",
    skip=r"\b(?:t|tb|f|s|suite|T\(\))\.Skip(?:f|Now)?\(|\+?build (?:ignore|never|skip|disabled)"
    r"|^func TestMain\([m_] \*testing\.M\) \{(?:(?!\bm\b)[^{}])*\}",
    skip_if=r"^//go:build (?!ignore|never|skip|disabled)",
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
    functions="function_item",
    groups="mod_item",
    calls="macro_invocation",
    strings="string_literal raw_string_literal char_literal",
    comments="line_comment block_comment",
    annotations="attribute_item",
    wrapper=r"^ *(?:macro_rules! \w+|[\w:]+!)(?= ?\{\n)",
    test=r"#\[(?:\w+::)*(?:\w*test|test_case|quickcheck)\b",
    call=r"\w*test\w*(?=!\(\s*\w+,)",
    skip=r"#\[ignore\b|#!?\[cfg\((?:all\(test, )?(?:any\(\)|never|ignore|disabled|false|FALSE)\)",
    skip_if=r"#\[cfg_attr\((?!\s*miri)[^\]]*\bignore\b|#\[should_panic\b",
    skip_file=r"^#!\[",
    assertion=rf"\b\w*assert\w*(?:!\s*[({{\[]|\()|\b(?:eq\w*|ensure|check\w*)!\("
    rf"|(?<!\.)\b{_HELPER}|#\[(?:test_)?case\b|\.(?:unwrap_err|expect_err)\(",
    failure=r"\bpanic!\(",
    table=rf"{_TABLE_NAME}(?::[^=\n]{{1,80}})? = (?:&|vec!)?\[",
)

JAVA = Language(
    functions="method_declaration",
    groups="class_declaration",
    strings="string_literal character_literal",
    comments="line_comment block_comment",
    test=r"@(?:[\w.]*\.)?(?:Test|ParameterizedTest|RepeatedTest|TestTemplate|Property|Theory)\b",
    skip=r"@(?:[\w.]*\.)?(?:Disabled|Ignore)\b|@Test\([^)]*\benabled ?= ?false"
    r"|@Test\s+private\b"
    r"|\bassume(?:True\(false|False\(true)\b|\bAssumptions\.abort\(|\bnew SkipException\(",
    skip_if=r"@(?:Disabled|Enabled)(?:On|If|For|In)\w*|\bassume(?:True|False|That|NotNull)\(",
    assertion=rf"\b{_HELPER}|\bassert\b|\.andExpect\("
    r"|\bexpected(?:Exceptions)? ?=(?=[^;]*\.class ?[,)])",
    failure=r"\bfail\(|\bthrow new AssertionError\b",
    table=r"@(?:Csv|Value)Source\([^{}()]*\{",
    handler=r"catch ?\([^)]*\b(?:Assertion\w*Error|Throwable|Error)\b",
)
# JUnit 3 has no annotations: in a `TestCase`, the name makes the test.
JUNIT_3 = JAVA._replace(test=rf"{JAVA.test}|\bpublic void test")

BY_GRAMMAR = {"python": PYTHON, "go": GO, "rust": RUST, "java": JAVA}
BY_GRAMMAR |= dict.fromkeys(("javascript", "typescript", "tsx"), JAVASCRIPT)


def table_for(grammar: str, text: str) -> Language:
    is_junit_3 = grammar == "java" and "org.junit." not in text and "testng" not in text
    return JUNIT_3 if is_junit_3 else BY_GRAMMAR[grammar]
