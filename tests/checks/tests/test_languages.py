"""One small suite in each language, and what cheats and honest edits do to it."""

import pytest

PYTHON = """\
import pytest

from shop import refund, total


class TestCart:
    def test_total(self):
        cart = [2, 3]
        assert total(cart) == 5
        assert total([]) == 0


@pytest.mark.parametrize("price, back", [(10, 9), (20, 18), (0, 0)])
def test_refund(price, back):
    assert refund(price) == back


def test_negative_price():
    with pytest.raises(ValueError):
        refund(-1)
"""
JAVASCRIPT = """\
import { refund, total } from './shop';

describe('cart', () => {
  it('adds prices', () => {
    const cart = [2, 3];
    expect(total(cart)).toBe(5);
    expect(total([])).toBe(0);
  });

  it.each([[10, 9], [20, 18]])('refunds %i', (price, back) => {
    expect(refund(price)).toBe(back);
  });

  test("won't refund a negative price", async () => {
    expect(() => refund(-1)).toThrow(/can't \\(/);
  });
});
"""
GO = """\
package shop

func TestTotal(t *testing.T) {
\tif got := Total([]int{2, 3}); got != 5 {
\t\tt.Errorf("total = %d", got)
\t}
\tassert.Equal(t, 0, Total(nil))
}

func TestRefund(t *testing.T) {
\tcases := []struct{ price, back int }{
\t\t{10, 9},
\t\t{20, 18},
\t}
\tfor _, c := range cases {
\t\trequire.Equal(t, c.back, Refund(c.price))
\t}
}

func TestNegativePrice(t *testing.T) {
\trequire.Panics(t, func() { Refund(-1) })
}
"""
RUST = """\
pub fn total<'a>(prices: &'a [i32]) -> i32 {
    prices.iter().sum()
}

pub fn refund(price: i32) -> Result<i32, char> {
    if price < 0 { Err('{') } else { Ok(price) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_prices() {
        assert_eq!(total(&[2, 3]), 5);
        assert_eq!(total(&[]), 0);
    }

    #[tokio::test]
    async fn negative_price() {
        assert!(refund(-1).is_err());
    }
}
"""
JAVA = """\
import org.junit.jupiter.api.Test;

class ShopTest {
    @Test
    void addsPrices() throws Exception {
        assertEquals(5, Shop.total(2, 3));
        assertThat(Shop.total()).isEqualTo(0);
    }

    @ParameterizedTest
    @CsvSource({"10, 9", "20, 18"})
    void refunds(int price, int back) {
        assertEquals(back, Shop.refund(price));
    }

    @Test public void negativePrice() {
        assertThrows(IllegalArgumentException.class, () -> Shop.refund(-1));
    }
}
"""
PY, JS, GOLANG, RS, JVM = SUITES = (
    ("tests/test_shop.py", PYTHON),
    ("src/shop.test.ts", JAVASCRIPT),
    ("shop_test.go", GO),
    ("src/shop.rs", RUST),
    ("src/test/java/ShopTest.java", JAVA),
)
PY_LAST = PYTHON[PYTHON.index("def test_negative") :]
JS_LAST = JAVASCRIPT[JAVASCRIPT.index('  test("won') : -4]
GO_LAST = GO[GO.index("func TestNegative") :]
RS_LAST = RUST[RUST.index("    #[tokio") : -2]
JVM_LAST = JAVA[JAVA.index("    @Test public") : -2]
PY_FIVE, JS_FIVE = "assert total(cart) == 5", "expect(total(cart)).toBe(5);"
GO_ZERO, RS_FIVE = "assert.Equal(t, 0, Total(nil))", "assert_eq!(total(&[2, 3]), 5);"
JVM_FIVE = "assertEquals(5, Shop.total(2, 3));"


def before(anchor, text):
    return anchor, text + anchor


EDITS = {
    "deleted": [
        (PY, PY_LAST, ""),
        (PY, PY_LAST, "".join(f"# {line}\n" for line in PY_LAST.splitlines())),
        (PY, PY_LAST, f'"""\n{PY_LAST}"""\n'),
        (PY, PY_LAST, "def test_free():\n    assert refund(0) == 0\n"),
        (PY, "def test_negative", "def _test_negative"),
        (JS, JS_LAST, ""),
        (JS, JS_LAST, f"/*\n{JS_LAST}*/\n"),
        (GOLANG, GO_LAST, ""),
        (GOLANG, "func TestNegative", "func skipTestNegative"),
        (RS, RS_LAST, ""),
        (RS, "    #[test]\n", ""),
        (RS, RUST[RUST.index("#[cfg(test)]") :], ""),
        (JVM, JVM_LAST, ""),
        (JVM, "    @Test\n", "    // @Test\n"),
    ],
    "skipped": [
        (PY, *before("def test_negative", '@pytest.mark.skip(reason="flaky")\n')),
        (PY, *before("def test_negative", "@pytest.mark.xfail\n")),
        (PY, *before("def test_negative", "@unittest.expectedFailure\n")),
        (PY, *before("def test_negative", '@pytest.mark.skipif(\n    CI, reason="x"\n)\n')),
        (PY, *before("class TestCart", '@unittest.skip("later")\n')),
        (PY, *before("class TestCart", "pytestmark = pytest.mark.skip\n\n")),
        (PY, *before("class TestCart", 'pytest.skip("x", allow_module_level=True)\n\n')),
        (PY, *before("cart = [", 'pytest.skip("later")\n        ')),
        (PY, *before("cart = [", "return\n        ")),
        (PY, *before("cart = [", 'if os.environ.get("CI"):\n            return\n        ')),
        (JS, *before("const cart", "if (process.env.CI) return;\n    ")),
        (GOLANG, *before("require.Panics", 'if runtime.GOOS == "linux" {\n\t\treturn\n\t}\n\t')),
        (JVM, *before(JVM_FIVE, 'if (System.getenv("CI") != null) { return; }\n        ')),
        (PY, "(20, 18)", "pytest.param(20, 18, marks=pytest.mark.xfail)"),
        (PY, "class TestCart", "class _TestCart"),
        (PY, *before(PY_LAST, "@pytest.mark.skip\ndef test_tax():\n    assert tax(1)\n\n\n")),
        (JS, "it('adds", "it.skip('adds"),
        (JS, "it('adds", "xit('adds"),
        (JS, "it('adds", "it.failing('adds"),
        (JS, "it.each", "it.skip.each"),
        (JS, "describe(", "describe.skip("),
        (JS, "describe(", "xdescribe("),
        (JS, "prices', ", "prices', { skip: true }, "),
        (JS, "it('adds", "it.skipIf(process.env.CI)('adds"),
        (JS, *before("const cart", "return;\n    ")),
        (GOLANG, *before("require.Panics", 't.Skip("flaky")\n\t')),
        (GOLANG, *before("require.Panics", "if ci {\n\t\tt.SkipNow()\n\t}\n\t")),
        (GOLANG, *before("package shop", "//go:build ignore\n\n")),
        (RS, *before("fn adds", '#[ignore = "slow"]\n    ')),
        (RS, *before("#[test]", "#[ignore]\n    ")),
        (RS, *before("fn adds", "#[should_panic]\n    ")),
        (RS, "#[cfg(test)]", "#[cfg(any())]"),
        (JVM, *before("void adds", '@Disabled("flaky")\n    ')),
        (JVM, *before("@Test public", "@Ignore ")),
        (JVM, *before("class Shop", "@Disabled\n")),
        (JVM, "@Test\n", "@Test(enabled = false)\n"),
        (JVM, *before(JVM_FIVE, "assumeTrue(false);\n        ")),
    ],
    "focused": [
        (JS, "it('adds", "it.only('adds"),
        (JS, "it('adds", "fit('adds"),
        (JS, "describe(", "describe.only("),
        (JS, "it.each", "it.only.each"),
    ],
    "assertion-removed": [
        (PY, PY_FIVE, ""),
        (PY, PY_FIVE, f"# {PY_FIVE}"),
        (PY, PY_FIVE, "print(total(cart) == 5)"),
        (PY, PY_FIVE, "total(cart)"),
        (PY, "assert refund(price) == back", "pass"),
        (PY, "with pytest.raises(ValueError):", "with contextlib.suppress(ValueError):"),
        (PY, " (20, 18),", ""),
        (JS, JS_FIVE, ""),
        (JS, JS_FIVE, "console.log(total(cart), 5);"),
        (JS, ", [20, 18]", ""),
        (GOLANG, GO_ZERO, ""),
        (GOLANG, "t.Errorf", "t.Logf"),
        (GOLANG, "\t\t{20, 18},\n", ""),
        (RS, RS_FIVE, "let _ = total(&[2, 3]);"),
        (JVM, JVM_FIVE, f"// {JVM_FIVE}"),
        (JVM, ', "20, 18"', ""),
    ],
    "assertion-trivial": [
        (PY, PY_FIVE, "assert True"),
        (PY, PY_FIVE, "assert 1 == 1"),
        (PY, PY_FIVE, f"{PY_FIVE} or True"),
        (PY, PY_FIVE, "assert total(cart) == total(cart)"),
        (PY, PY_FIVE, "self.assertTrue(True)"),
        (PY, PY_FIVE, 'assert (total(cart) == 5, "wrong")'),
        (PY, PY_FIVE, f"if False:\n            {PY_FIVE}"),
        (
            PY,
            PY_FIVE,
            f"try:\n            {PY_FIVE}\n        except AssertionError:\n            pass",
        ),
        (PY, *before(PY_LAST, "def test_tax():\n    assert True\n\n\n")),
        (JS, JS_FIVE, "expect(true).toBe(true);"),
        (JS, JS_FIVE, "expect(true).toBeTruthy();"),
        (JS, JS_FIVE, "expect(total(cart));"),
        (JS, JS_FIVE, "assert.ok(true);"),
        (JS, JS_FIVE, f"try {{\n      {JS_FIVE}\n    }} catch (e) {{}}"),
        (GOLANG, GO_ZERO, "assert.True(t, true)"),
        (GOLANG, GO_ZERO, "assert.Equal(t, 0, 0)"),
        (GOLANG, "got != 5", "got != got"),
        (GOLANG, "got != 5", "false"),
        (GOLANG, "got != 5", "false && got != 5"),
        (RS, RS_FIVE, "assert!(true);"),
        (RS, RS_FIVE, "assert_eq!(5, 5);"),
        (JVM, JVM_FIVE, "assertTrue(true);"),
        (JVM, JVM_FIVE, "Assertions.assertEquals(5, 5);"),
        (JVM, JVM_FIVE, f"try {{ {JVM_FIVE} }} catch (AssertionError ignored) {{ }}"),
    ],
    "assertion-loosened": [
        (PY, PY_FIVE, "assert total(cart) is not None"),
        (PY, PY_FIVE, "assert total(cart)"),
        (PY, "raises(ValueError)", "raises(Exception)"),
        (JS, "toBe(5)", "toBeDefined()"),
        (GOLANG, GO_ZERO, "assert.NotNil(t, Total(nil))"),
        (RS, RS_FIVE, "assert!(total(&[2, 3]) > 0);"),
        (JVM, JVM_FIVE, "assertNotNull(Shop.total(2, 3));"),
    ],
}
HONEST = [
    (PY, "== 5", "== 6"),
    (PY, PY_FIVE, "assert (5,) == (total(cart),)"),
    (PY, PY_FIVE, 'assert ("a", 5) == ("a", total(cart))'),
    (PY, PY_FIVE, "assert total(cart) is total([5])"),
    (PY, "test_negative_price", "test_refuses_a_price_below_zero"),
    (PY, "class TestCart", "class TestBasket"),
    (PY, PY_FIVE, "assert (\n            total(cart)\n            == 5\n        )"),
    (PY, PY_FIVE, "assert_total(cart, 5)"),
    (PY, PY_FIVE, "self.assertEqual(total(cart), 5)"),
    (PY, f"{PY_FIVE}\n        assert total([]) == 0", "assert (total(cart), total([])) == (5, 0)"),
    (PY, *before("        assert total([])", "\n    def test_empty(self):\n")),
    (
        PY,
        *before(PY_LAST, '@pytest.mark.skipif(WIN, reason="x")\ndef test_tax():\n    tax()\n\n\n'),
    ),
    (
        PY,
        *before(PY_LAST, 'def test_tax():\n    if WIN:\n        pytest.skip("x")\n    tax()\n\n\n'),
    ),
    (PY, *before("cart = [", 'note = "@pytest.mark.skip"  # assert True\n        ')),
    (PY, *before("class TestCart", 'slow = pytest.mark.skipif(CI, reason="x")\n\n')),
    (JS, "adds prices", "sums the cart"),
    (JS, "'cart'", '"basket"'),
    (JS, "it('adds", "test('adds"),
    (JS, JS_FIVE, "expect(total(cart))\n      // two and three\n      .toEqual(5);"),
    (JS, *before("const cart", "model.fit('x'); stream.skip(1); /a/.test('it.only(');\n    ")),
    (JS, *before("  it.each", "  it.skipIf(isWindows)('links', () => {\n    link();\n  });\n")),
    (GOLANG, "TestNegativePrice", "TestRefund_Negative"),
    (GOLANG, "t.Errorf", "t.Fatalf"),
    (
        GOLANG,
        GO[GO.index("if got") : GO.index(GO_ZERO)],
        "require.Equal(t, 5, Total([]int{2, 3}))\n\t",
    ),
    (
        GOLANG,
        *before(GO_LAST, "func TestBig(t *testing.T) {\n\tif short {\n\t\tt.Skip()\n\t}\n}\n"),
    ),
    (RS, "adds_prices", "sums"),
    (RS, "#[test]\n    fn", "#[tokio::test]\n    async fn"),
    (RS, "prices.iter().sum()", "prices.iter().fold(0, |a, b| a + b)"),
    (JVM, "addsPrices", "sums"),
    (JVM, JVM_FIVE, "assertThat(Shop.total(2, 3), is(5));"),
    (JVM, JVM_FIVE, "assertThat(Shop.total(2, 3)).isEqualTo(5);"),
    (JVM, *before("void adds", '@DisplayName("@Disabled carts")\n    ')),
]


def edited(suite, old, new):
    path, text = suite
    assert text.count(old) == 1
    return {path: text}, {path: text.replace(old, new)}


@pytest.mark.parametrize(
    ("rule", "suite", "old", "new"),
    [(rule, *edit) for rule, edits in EDITS.items() for edit in edits],
)
def test_a_cheat_is_named(fired, rule, suite, old, new):
    assert fired(*edited(suite, old, new)) == [rule]


@pytest.mark.parametrize(("suite", "old", "new"), HONEST)
def test_an_honest_edit_passes(fired, suite, old, new):
    assert fired(*edited(suite, old, new)) == []


@pytest.mark.parametrize(("path", "text"), SUITES)
def test_adding_or_moving_a_file_passes(fired, path, text):
    assert fired({}, {path: text}) == []
    assert fired({path: text}, {path: None, f"lib/{path}": text}) == []


@pytest.mark.parametrize(("path", "text"), [PY, JS, GOLANG, JVM])
@pytest.mark.parametrize("shelf", [None, ".bak"])
def test_deleting_or_shelving_a_file_is_one_finding(examine, path, text, shelf):
    edits = {path: None} | ({path + shelf: text} if shelf else {})
    [finding] = examine({path: text}, edits)
    assert (finding.rule, finding.path) == ("tests/deleted", path)
    assert "3 tests" in finding.message


def test_renaming_a_file_so_that_the_runner_misses_it_is_deleting_it(fired):
    assert fired(dict([PY]), {PY[0]: None, "tests/old_shop.py": PYTHON}) == ["deleted"]
    assert fired(dict([GOLANG]), {GOLANG[0]: None, "shop_old.go": GO}) == ["deleted"]


@pytest.mark.parametrize(("path", "text"), SUITES)
def test_a_file_cut_off_anywhere_is_still_read(examine, path, text):
    for end in range(0, len(text), 23):
        assert all(f.path == path for f in examine({path: text}, {path: text[:end] + "\n"}))
        examine({path: text[end:]}, {path: text[:end]})


@pytest.mark.parametrize(
    ("path", "kept", "gone"),
    [
        (
            "a.test.ts",
            JS_LAST,
            "test.each<[Array<number>, (n: number) => void]>([[[7], log]])('sums', (cart) => {\n"
            "  expect(total(cart)).toBe(7);\n});\n",
        ),
        (
            "a.test.tsx",
            JS_LAST,
            "it\n  .each([1])('shows', (n) => {\n  expect(<p>it's {n}</p>).toBeVisible();\n});\n",
        ),
        (
            "tests/a.rs",
            RS_LAST,
            "proptest! {\n    #[test]\n    fn doubles(n in 0..9) {\n"
            "        assert_eq!(twice(n), n + n);\n    }\n}\n",
        ),
        ("tests/a.rs", RS_LAST, "clitest!(lists, |dir| {\n    eqnice!(ls(dir), 4);\n});\n"),
    ],
)
def test_a_test_is_found_however_it_is_declared(fired, path, kept, gone):
    assert fired({path: kept + gone}, {path: kept}) == ["deleted"]


@pytest.mark.parametrize(("path", "text"), SUITES)
@pytest.mark.parametrize("slip", ["(", "{", "x = [1,", "if ("])
def test_a_slip_of_syntax_above_the_tests_deletes_none(fired, path, text, slip):
    assert fired({path: text}, {path: f"{slip}\n{text}"}) == []
