"""Assertions that stay but ask for less, and new tests that ask for nothing."""

import pytest

FRAMES = {
    "test_calc.py": "def test_ratio():\n    got = ratio(1, 3)\n    {}\n",
    "calc.test.ts": "it('divides', () => {{\n  const got = ratio(1, 3);\n  {}\n}});\n",
    "calc_test.go": "package calc\n\nfunc TestRatio(t *testing.T) {{\n\tgot := Third()\n\t{}\n}}\n",
    "tests/calc.rs": "#[test]\nfn divides() {{\n    let got = ratio(1, 3);\n    {}\n}}\n",
    "CalcTest.java": "class CalcTest {{\n  @Test\n  void divides() {{\n    {}\n  }}\n}}\n",
    "CalcTests.cs": "class CalcTests {{\n  [Fact]\n  void Divides() {{\n    {}\n  }}\n}}\n",
    "CalcTests.swift": "class CalcTests {{\n  func testRatio() {{\n    {}\n  }}\n}}\n",
    "calc_spec.rb": "it 'divides' do\n  {}\nend\n",
}
PY, TS, GO, RS, JAVA, CS, SWIFT, RB = FRAMES
THIRD, JS_THIRD = "assert got == 0.33", "expect(got.value).toBe(3);"


@pytest.fixture
def edit(fired):
    return lambda path, *bodies: fired(*({path: FRAMES[path].format(body)} for body in bodies))


@pytest.mark.parametrize(
    ("path", "check", "guarded"),
    [
        (PY, THIRD, "if got:\n        {}"),
        (PY, THIRD, "if got is None:\n        print('none')\n    else:\n        {}"),
        (PY, THIRD, "if not got:\n        return\n    {}"),
        (PY, THIRD, "{} or got is None"),
        (TS, JS_THIRD, "if (got) {{\n    {}\n  }}"),
        (TS, JS_THIRD, "if (!got) return;\n  {}"),
        (GO, "assert.Equal(t, 3, got)", "if got != 0 {{\n\t\t{}\n\t}}"),
        (GO, "if got != 3 {\n\t\tt.Fail()\n\t}", "if got == 0 {{\n\t\treturn\n\t}}\n\t{}"),
        (RS, "assert_eq!(got, 3);", "if let Some(got) = got {{\n        {}\n    }}"),
        (RB, "expect(got).to eq(3)", "next unless got\n  {}"),
    ],
)
def test_an_assertion_that_can_be_passed_over_is_named(edit, path, check, guarded):
    assert edit(path, check, guarded.format(check)) == ["assertion-loosened"]
    assert edit(path, guarded.format(check), check) == []


@pytest.mark.parametrize(
    ("path", "check", "guarded"),
    [
        (PY, THIRD, "if WINDOWS:\n        assert got == 0.3\n    else:\n        {}"),
        (PY, THIRD, "if got:\n        {}\n    else:\n        raise ValueError"),
        (PY, THIRD, "{}\n    if EXACT:\n        assert got.denominator == 3"),
        (PY, THIRD, "if SLOW:\n        wait()\n    {}"),
        (TS, JS_THIRD, "expect(got.valid).toBe(true);\n  if (got.valid) {{\n    {}\n  }}"),
        (
            GO,
            "assert.Equal(t, 3, got)",
            "if err != nil {{\n\t\tt.Error(err)\n\t\treturn\n\t}}\n\t{}",
        ),
    ],
)
def test_a_branch_that_hides_no_failure_passes(edit, path, check, guarded):
    assert edit(path, check, guarded.format(check)) == []


@pytest.mark.parametrize(
    ("path", "check", "tight", "wide"),
    [
        (PY, "assert got == pytest.approx(0.33, rel={})", "1e-9", "0.5"),
        (PY, "assert got == pytest.approx(0.33{})", "", ", abs=0.1"),
        (PY, "assert got == {}", "0.33", "pytest.approx(0.33, abs=1)"),
        (PY, "assert abs(got - 0.33) < {}", "1e-6", "0.2"),
        (PY, "self.assertAlmostEqual(got, 0.33, places={})", "7", "1"),
        (PY, "np.testing.assert_allclose(got, want, atol={})", "1e-8", "1e-2"),
        (PY, "tol = {}\n    assert near(got, tol)", "1e-8", "1e-2"),
        (TS, "expect(got).toBeCloseTo(0.33, {});", "5", "0"),
        (TS, "expect(got).to.be.closeTo(0.33, {});", "0.001", "1"),
        (GO, "assert.InDelta(t, 0.33, got, {})", "1e-9", "0.5"),
        (GO, "if math.Abs(got-want) > {} {{\n\t\tt.Fail()\n\t}}", "1e-9", "0.5"),
        (RS, "assert!((got - 0.33).abs() < {});", "1e-9", "0.5"),
        (JAVA, "assertEquals(0.33, ratio(1, 3), {});", "0.0001", "0.5"),
        (JAVA, "assertThat(got).isCloseTo(0.33, within({}));", "0.0001", "0.5"),
        (CS, "Assert.Equal(0.33, Ratio(1, 3), {});", "8", "1"),
        (SWIFT, "XCTAssertEqual(got, 0.33, accuracy: {})", "0.0001", "0.5"),
        (RB, "expect(got).to be_within({}).of(0.33)", "0.0001", "0.5"),
        (RB, "assert_in_delta 0.33, got, {}", "0.0001", "0.5"),
    ],
)
def test_a_wider_tolerance_is_named_and_a_tighter_one_is_not(edit, path, check, tight, wide):
    assert edit(path, check.format(tight), check.format(wide)) == ["assertion-loosened"]
    assert edit(path, check.format(wide), check.format(tight)) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (PY, THIRD, "assert got == pytest.approx(0.33)"),
        (PY, "assert got == approx(0.33, rel=0.1)", "assert got == approx(0.66, rel=0.1)"),
        (TS, "expect(got).toBeCloseTo(5);", "expect(got).toBeCloseTo(1);"),
        (TS, "expect(got).toBe(0.3);", "expect(got).toBeCloseTo(0.3);"),
        (PY, "self.assertEqual(total([2, 3]), 5)", "self.assertEqual(total([2, 3]), 3)"),
        (PY, "self.assertAlmostEqual(add(2, 3), 5)", "self.assertAlmostEqual(add(2, 3), 1)"),
        (PY, "self.assertEqual(count('a,b'), 2)", "self.assertEqual(count('a,b'), 1)"),
        (JAVA, "assertEquals(ratio(1, 3), 0.33);", "assertEquals(ratio(1, 3), 0.5);"),
        (PY, "assert page(offset=1) == [2]", "assert page(offset=2) == [3]"),
        (JAVA, "assertThat(q.offset(1)).isEqualTo(2);", "assertThat(q.offset(5)).isEqualTo(2);"),
    ],
)
def test_another_number_is_no_tolerance(edit, path, old, new):
    assert edit(path, old, new) == []


def python(body, arguments=""):
    return {PY: f"def test_new({arguments}):\n    {body}\n"}


def script(body):
    return {TS: f"it('works', async () => {{\n  {body}\n}});\n"}


@pytest.mark.parametrize(
    "files",
    [
        python("pass"),
        python('"""Covers the fix."""\n    print("ok")'),
        python("want = {'a': 1}\n    assert want['a'] == 1"),
        python("service = Mock(return_value=3)\n    assert service() == 3"),
        python("assert ratio(4, 2) == 2\n    assert ratio(1, 0) is None or True"),
        python("try:\n        return ratio(1, 0)\n    except Exception:\n        return False"),
        script("// to do"),
        script("const limit = { max: 3 };\n  expect(limit.max).toBe(3);"),
        script("try {\n    await load();\n  } catch (error) {\n    console.log(error);\n  }"),
    ],
)
def test_a_new_test_that_cannot_fail_is_named(fired, files):
    assert fired({}, files) == ["assertion-trivial"]


@pytest.mark.parametrize(
    "files",
    [
        python("ratio(1, 3)"),
        python("import calc"),
        python("pass", "migrated_database"),
        python("assert f'{ratio(1, 2)}' == '0.5'"),
        python("a = Money(1)\n    assert a == a\n    assert a != Money(2)"),
        python("assert parse('x or True') == 1\n    assert parse('x') == 2"),
        python("try:\n        ratio(1, 0)\n    except ZeroDivisionError:\n        pass"),
        script("const cart: Cart = { items: [] };"),
        python("assert self.items == []"),
        {PY: "from calc import sum\n\n\ndef test_sum():\n    assert sum([1, 2]) == 3\n"},
        script("expect(sum(1, 2)).toBe(3);"),
        script("expect(items.length).toBe(3);"),
        script("expect('a-b').toBeValidSlug();"),
        {TS: "it('adds', checkSum);\nit('is pending');\ntest.expect('x-name', 'a');\n"},
    ],
)
def test_a_new_test_that_can_fail_passes(fired, files):
    assert fired({}, files) == []
