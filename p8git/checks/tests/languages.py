"""How each language writes tests: the kinds of its nodes, and its frameworks' names for things.

The patterns see code whose comments and strings are blanked, and are compiled on first use.
"""

from p8git.checks.tests.grammar import Language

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

KOTLIN = JAVA._replace(
    functions="function_declaration",
    groups="class_declaration object_declaration",
    calls="call_expression",
    comments="line_comment multiline_comment",
    test=rf"{JAVA.test}|@\[[^\]]*\bTest\b",
    call=r'(?P<group>x?(?:describe|context|feature|[gG]iven|When))(?=\(")'
    r'|[xf]?(?:test|it|should|scenario|[tT]hen)(?=\(".*\{)|" *"(?= \{)',
    skip=rf'{JAVA.skip}|\bx(?:test|it|should|describe|context)\("|\.config\(enabled = false'
    r"|@Ignored\b|@\[[^\]]*\bIgnore\b",
    skip_if=rf"{JAVA.skip_if}|\benabledIf\b|@Ignore[A-Z]\w*",
    assertion=r"(?<!\.)\bshould\w*(?:<[\w.<>?]+>)?(?:\(| \{)|\b_?(?:assert|verify|coVerify)\w*[(<]"
    r"|\b(?:assert|verify|coVerify)\w* \{"
    r"| should(?:[A-Z]\w*)? |\.should\w+[(<]|\bexpect\w*\("
    r"|\bexpected ?=(?=[^\n]*::class ?[,)])",
    failure=r"\bfail\(|\bthrow AssertionError\b",
    table=r"@(?:Csv|Value)Source\((?:\w+ = \[)?",
    handler=r"catch ?\(\w+: (?:Assertion\w*Error|Throwable|Error)\)",
    spellings=(
        (r"^(.+?) ?\bshould(?:Be|Equal)\b(?!\() ?(.+)", r"expect(\1).toBe(\2)"),
        (r"^(.+?) ?\bshouldNotBe null$", r"assertNotNull(\1)"),
    ),
)

RUBY = Language(
    functions="method",
    groups="class module",
    calls="call",
    strings="string regex heredoc_body",
    test=r"^def test_",
    call=r"(?P<group>RSpec(?=\.(?:describe|shared_|feature))"
    r"|(?:[xf]?(?:describe|context|feature)|shared_\w+)(?=[ (][\"'\w:]))"
    r"|[xf]?(?:it|its|specify|example|scenario|test|should)(?=[ (][\"']| \{| do\b|\(:)",
    skip=r"(?:(?<=[ {] )|(?<=\t))(?:skip|pending|omit)(?= *$|[ (][\"'A-Z]| if | unless | \})"
    r"|(?<![\w.])x(?:it|specify|example|scenario|describe|context)[ (]"
    r"|[\"'], (?::(?:skip|pending)\b|(?:skip|pending): (?:true|[\"']))",
    skip_if=r"[\"'], (?:(?:if|unless): |(?:skip|pending): (?!true|false|[\"']))"
    r"|\b(?:return|next) (?:if|unless) [^\n]*\b(?:ENV|RUBY_PLATFORM)\b|\bomit_(?:if|unless)\b",
    focus=r"(?<![\w.])f(?:it|describe|context)[ (][\"'A-Z]|[\"'], (?::focus\b|focus: true)",
    assertion=r"(?<![\w.:])(?:(?:assert|refute)\w*\b(?! ?=)|expect\w*(?:\(| \{| do\b)"
    r"|is_expected\b|should(?:_not)? (?![\"']))|\.(?:must|wont)_\w+|\.should\w*",
    failure=r"\bflunk\b",
    table=rf"{_TABLE_NAME} = \[",
    handler=r"rescue [^\n]*\b(?:Exception|Assertion|ExpectationNotMetError)\b[^\n]*",
    collected=r"(?:^|/)(?:(?:test|spec)_[^/]*|[^/]*_(?:test|spec))\.rb$",
    spellings=(
        (r"^((?:assert|refute)\w*)\b(?![({.]| do\b) ?(.+)", r"\1(\2)"),
        (r"^(.+)\.must_(?:equal|be)\b ?\(?(.+?)\)?$", r"expect(\1).toEqual(\2)"),
        (r"\.to (?:eql?|equal|be)\b(?![<>]) ?\(?(.+?)\)?$", r".toEqual(\1)"),
        (r"\.(?:(?:not_to|to_not) be_nil|to be_truthy|wont_be_nil)$", ".toBeTruthy()"),
        (r"^(?:refute|assert_not)_nil", "assertNotNil"),
    ),
)

CSHARP = Language(
    functions="method_declaration",
    groups="class_declaration",
    strings="string_literal verbatim_string_literal raw_string_literal character_literal "
    "interpolated_string_expression",
    test=r"[\[,] ?(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase\w*|\w*TestMethod)\b",
    skip=r"(?<=[(\s])(?:Skip|Ignore) ?=(?=[^\n;]*\)\])|(?<=\[)(?:Ignore|Explicit)\b"
    r"|(?<=, )Ignore(?=[(\]])|\bAssert\.(?:Ignore|Inconclusive|Skip)\(|^#if false\b",
    skip_if=r"\bSkip\.If\w*\(|\bAssume\.That\(|\bAssert\.Skip(?:When|Unless)\(",
    assertion=r"\b\w*Assert\.(?!Fail|Ignore|Inconclusive|Skip|Pass)\w+[(<]|\.Should\w*[(<]"
    r"|\b(?:Assert|Verify|Check|Expect)\w*[(<]|(?<=\[)(?:InlineData|TestCase|DataRow)\(",
    failure=r"\bAssert\.Fail\(",
    handler=r"catch\b(?! ?\()|catch ?\((?:System\.)?(?:Exception|\w*Assert\w*|Xunit\w*)\b[^)]*\)",
    spellings=(
        (r"^\w*Assert\.That\((.+?)(?:,Is\.True)?\)$", r"assert(\1)"),
        (r"^assert\((.+),Is\.EqualTo\(([^()]*)\)\)$", r"assertEqual(\2,\1)"),
        (r"^\w*Assert\.(?:Is|Are)?", "assert"),
        (r"^(?!assert)(.+)\.Should(?:\(\)\.)?(?=[A-Z])", r"expect(\1).to"),
        (r" or (?=\d)", "|"),  # in a pattern, as in `is 0 or 1`
    ),
)

SWIFT = Language(
    functions="function_declaration",
    groups="class_declaration",
    calls="call_expression",
    strings="line_string_literal multi_line_string_literal raw_string_literal",
    comments="comment multiline_comment",
    test=r"(?<!private )\bfunc test\w*\(\)|@Test\b",
    call=r'(?P<group>[xf]?(?:describe|context))(?=\(")|[xf]?it(?=\(")',
    skip=r'\b(?:XCTSkip|XCTExpectFailure)\(|\bwithKnownIssue\b|(?<=[(\s])\.disabled\((?=[")])'
    r'|\bx(?:it|describe|context)\("',
    skip_if=r"\bXCTSkip(?:If|Unless)\(|(?<=[(\s])\.(?:disabled|enabled)\(if:",
    focus=r'\bf(?:it|describe|context)\("',
    assertion=r"\b(?:XCTUnwrap|\w*[aA]ssert\w*|expect(?!ation)\w*|verify\w*|check\w*)\("
    r"|#(?:expect|require)\b",
    failure=r"\bXCTFail\(|\bIssue\.record\(",
    table=rf"\barguments: \[|{_TABLE_NAME}(?::[^=\n]{{1,80}})? = \[",
    spellings=((r"^(?:XCTAssert|#expect|#require)", "assert"),),
)

PHP = Language(
    functions="method_declaration function_definition",
    groups="class_declaration trait_declaration",
    calls="function_call_expression",
    strings="string encapsed_string heredoc nowdoc",
    directive=r"(?s)/\*\*.*@test\b",
    test=r"(?<!private )(?<!protected )\bfunction test|[\[,\\] ?Test[\],]|@test\b",
    call=r"(?P<group>describe)(?=\(\s*[\"'])|(?:it|test)(?=\(\s*[\"'])",
    skip=r"\bmarkTest(?:Skipped|Incomplete)\(|(?<=\)->)(?:skip|todo)\((?=[\"')])",
    skip_if=r"(?<=#\[)Requires\w+|(?<=\}\)->)skip\w*\((?![\"')])",
    focus=r"(?<=\}\)->)only\(\)",
    assertion=rf"\b{_HELPER}|->should(?:Receive|Have|Not)\w*\(|(?<=#\[)TestWith\(",
    failure=r"(?:\$this->|self::|static::)fail\(",
    table=r"(?:(?<=^        )|(?<=^\t\t))return \[|\)->with\(\[",
    handler=r"catch ?\(\\?(?:Exception|Throwable|[\w\\]*(?:Assertion|Expectation)\w*)\b[^)]*\)",
    collected=r"Test\.php$",
    spellings=((r"->", "."), (r"\$(?=\w)", "")),
)

BY_GRAMMAR = {"python": PYTHON, "go": GO, "rust": RUST, "java": JAVA, "kotlin": KOTLIN}
BY_GRAMMAR |= {"ruby": RUBY, "csharp": CSHARP, "swift": SWIFT, "php": PHP}
BY_GRAMMAR |= dict.fromkeys(("javascript", "typescript", "tsx"), JAVASCRIPT)


def table_for(grammar: str, text: str) -> Language:
    is_junit_3 = grammar == "java" and "org.junit." not in text and "testng" not in text
    return JUNIT_3 if is_junit_3 else BY_GRAMMAR[grammar]
