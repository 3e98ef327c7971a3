"""Edits that leave a test in plain sight, yet keep it from running or from failing."""

import pytest

PY, JS, GO, JAVA = "test_calc.py", "calc.test.js", "calc_test.go", "CalcTest.java"
FILES = {
    PY: "class TestCalc:\n    def test_add(self):\n        assert add(1, 2) == 3\n\n"
    "    def test_div(self):\n        assert div(6, 3) == 2\n",
    JS: "it('adds', () => {\n  assert(total === 3);\n});\n",
    GO: "package calc\n\nfunc TestAdd(t *testing.T) {\n\tassert.Equal(t, 3, Add(1, 2))\n}\n",
    JAVA: "class CalcTest {\n  @Test\n  void adds() {\n    assertEquals(3, add(1, 2));\n  }\n}\n",
}
MAIN = "calc\n\nfunc TestMain(m *testing.M) {{\n\tos.Exit({})\n}}\n".format


@pytest.mark.parametrize(
    ("path", "old", "new", "rules"),
    [
        (PY, "test_div", "test_add", ["skipped"]),
        (PY, "== 2\n", "== 2\n\n    def test_add(self):\n        pass\n", ["skipped"]),
        (PY, "    def test_div", "class TestMore:\n    def test_add", []),
        (PY, "TestCalc", "CalcChecks", ["deleted"]),
        (PY, "TestCalc", "TestSums", []),
        (PY, "TestCalc", "CalcTest(TestCase)", []),
        (PY, "add(1, 2) == 3", '(add(1, 2) == 3, "sum")', ["assertion-trivial"]),
        (PY, "add(1, 2) == 3", '(add(1, 2) == 3), "sum"', []),
        (PY, "add(1, 2) == 3", "1 + 2 == 3", ["assertion-trivial"]),
        (PY, "add(1, 2) == 3", '(1, "b") == add(1, "b")', []),
        (PY, "add(1, 2) == 3", "2 > 1", ["assertion-trivial"]),
        (PY, "add(1, 2) == 3", "3 == 0 + add(1, 2)", []),
        (JS, "total === 3", "total === 3, 'sum'", []),
        (JS, "assert(total === 3)", "expect(1 + 2).toBe(3)", ["assertion-trivial"]),
        (PY, "assert div", 'skip("later")\n        assert div', ["skipped"]),
        (JS, "assert(total === 3)", "expect(false).toBeFalsy()", ["assertion-trivial"]),
        (JAVA, "void", "private void", ["skipped"]),
        (JAVA, "Equals(3, add(1, 2))", "NotEquals(1, 2)", ["assertion-trivial"]),
        (JAVA, "Equals(3,", "DoesNotThrow(() ->", ["assertion-loosened"]),
        (GO, "assert.Equal(t, 3, Add(1, 2))", "if 1 == 2 { t.Fail() }", ["assertion-trivial"]),
        (GO, "Add(1, 2)", "1+2", ["assertion-trivial"]),
        (GO, "calc\n", MAIN("0"), ["skipped"]),
        (GO, "calc\n", MAIN("m.Run()"), []),
    ],
)
def test_disguises_are_told_from_honest_edits(fired, path, old, new, rules):
    assert FILES[path].count(old) == 1
    assert fired(FILES, {path: FILES[path].replace(old, new)}) == rules


def test_tests_may_move_to_a_mixin(fired):
    mixin = FILES[PY].replace("TestCalc", "Shared") + "\n\nclass TestInts(Shared):\n    pass\n"
    assert fired(FILES, {PY: mixin}) == []
