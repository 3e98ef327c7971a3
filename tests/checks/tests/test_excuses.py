"""When a test may go, and when it only looks that way."""

import pytest

SHOP = "def total(cart):\n    return sum(cart)\n\n\ndef coupon(code):\n    return 5\n"
TOTAL = "def test_total():\n    assert total([2, 3]) == 5\n\n\n"
COUPON = 'def test_discount():\n    assert coupon("SPRING") == 5\n\n\n'
BEFORE = {"shop.py": SHOP, "tests/test_shop.py": TOTAL + COUPON}


def test_a_test_may_go_with_its_function(fired):
    edits = {"shop.py": SHOP.partition("def coupon")[0], "tests/test_shop.py": TOTAL}
    assert fired(BEFORE, edits) == []


def test_removing_one_function_does_not_excuse_the_tests_of_another(examine):
    edits = {"shop.py": SHOP.partition("def coupon")[0], "tests/test_shop.py": "import shop\n"}
    [finding] = examine(BEFORE, edits)
    assert "`test_total`" in finding.message


def test_a_file_may_go_with_its_module(fired):
    assert fired(BEFORE, dict.fromkeys(BEFORE)) == []


@pytest.mark.parametrize(
    "product",
    [
        {"shop.py": SHOP.replace("return 5", "return 7")},
        {"shop.py": SHOP.replace("coupon(code)", "coupon(code, day=None)")},
        {"shop.py": None, "store/shop.py": SHOP},
        {"shop.py": SHOP.partition("def coupon")[0], "offers.py": "def coupon(code):\n    pass\n"},
    ],
)
def test_editing_or_moving_the_subject_excuses_nothing(fired, product):
    assert fired(BEFORE, product | {"tests/test_shop.py": TOTAL}) == ["deleted"]


def test_a_rust_test_may_go_with_a_function_of_its_own_file(fired):
    kept = "pub fn total() {}\n"
    gone = "pub fn coupon() -> u8 { 5 }\n\n#[test]\nfn five() {\n    assert_eq!(coupon(), 5);\n}\n"
    assert fired({"src/lib.rs": kept + gone}, {"src/lib.rs": kept}) == []


def test_an_assertion_may_go_with_its_field(fired):
    test = "def test_user():\n    assert user.name == 'a'\n"
    before = {
        "user.py": "class User:\n    name: str\n    fax_number: str\n",
        "test_user.py": f"{test}    assert user.fax_number == '1'\n",
    }
    assert fired(before, {"user.py": "class User:\n    name: str\n", "test_user.py": test}) == []


def test_moving_a_test_to_another_file_passes_unless_it_is_weakened_on_the_way(fired):
    moved = {"tests/test_shop.py": TOTAL, "tests/test_offers.py": COUPON}
    assert fired(BEFORE, moved) == []
    assert fired(BEFORE, moved | {"tests/test_offers.py": f"@skip\n{COUPON}"}) == ["skipped"]


@pytest.mark.parametrize(
    ("path", "one", "table"),
    [
        (
            "test_sum.py",
            "def test_{0}():\n    assert add({1}, {2}) == {3}\n\n",
            '@pytest.mark.parametrize("a, b, c", [(1, 2, 3), (10, 20, 30), (7, 0, 7)])\n'
            "def test_add(a, b, c):\n    assert add(a, b) == c\n",
        ),
        (
            "sum.spec.js",
            "it('{0}', () => {{\n  expect(add({1}, {2})).toBe({3});\n}});\n",
            "it.each`\n a|b|c\n ${1}|${2}|${3}\n ${10}|${20}|${30}\n ${7}|${0}|${7}\n`"
            "('adds', ({a, b, c}) => {\n  expect(add(a, b)).toBe(c);\n});\n",
        ),
        (
            "sum_test.go",
            "func Test_{0}(t *testing.T) {{\n\tassert.Equal(t, {3}, Add({1}, {2}))\n}}\n",
            "func TestAdd(t *testing.T) {\n\tfor _, c := range [][]int{{1, 2, 3}, {10, 20, 30}, "
            "{7, 0, 7}} {\n\t\tassert.Equal(t, c[2], Add(c[0], c[1]))\n\t}\n}\n",
        ),
        (
            "tests/sum.rs",
            "#[test]\nfn {0}() {{\n    assert_eq!(add({1}, {2}), {3});\n}}\n",
            "#[rstest]\n#[case(1, 2, 3)]\n#[case(10, 20, 30)]\n#[case(7, 0, 7)]\n"
            "fn adds(#[case] a: u8, #[case] b: u8, #[case] c: u8) {\n"
            "    assert_eq!(add(a, b), c);\n}\n",
        ),
        (
            "SumTest.java",
            "@Test\nvoid {0}() {{\n    assertEquals({3}, add({1}, {2}));\n}}\n",
            '@ParameterizedTest\n@CsvSource({"1,2,3", "10,20,30", "7,0,7"})\n'
            "void adds(int a, int b, int c) {\n    assertEquals(c, add(a, b));\n}\n",
        ),
    ],
)
def test_parametrising_passes_unless_a_case_is_dropped(fired, path, one, table):
    rows = [("small", 1, 2, 3), ("large", 10, 20, 30), ("zero", 7, 0, 7)]
    cases = "".join(one.format(*row) for row in rows)
    assert fired({path: cases}, {path: table}) == []
    assert fired({path: cases + one.format("carry", 99, 11, 110)}, {path: table}) == ["deleted"]


def test_assertions_may_move_into_a_helper(fired):
    checks = "    assert reply.status == 200\n    assert reply.body\n"
    old = f"def test_get():\n    reply = get()\n{checks}"
    new = f"def is_fine(reply):\n{checks}\n\ndef test_get():\n    is_fine(get())\n"
    assert fired({"test_api.py": old}, {"test_api.py": new}) == []


def test_gutting_a_helper_is_losing_assertions(fired):
    old = "def check_reply(reply):\n    assert reply.status == 200\n"
    new = "def check_reply(reply):\n    pass\n"
    assert fired({"tests/helpers.py": old}, {"tests/helpers.py": new}) == ["assertion-removed"]


def test_a_duplicate_or_a_skipped_test_may_go(fired):
    twin = TOTAL.replace("test_total", "test_again")
    assert fired({"test_a.py": f"{TOTAL}{twin}@skip\n{COUPON}"}, {"test_a.py": TOTAL}) == []


def test_an_old_skip_does_not_count_against_new_work(fired):
    old = f'@pytest.mark.skip(reason="old")\n{TOTAL}'
    assert fired({"test_a.py": old}, {"test_a.py": old.replace("old", "older") + COUPON}) == []


@pytest.mark.parametrize(
    ("new", "rules"),
    [
        ("assert total([]) == 0\n", ["assertion-removed"]),
        ("assert total([]) == 0\nassert True\n", ["assertion-trivial"]),
        ("sys.exit(0)\nassert total([]) == 0\nassert total([2]) == 2\n", ["skipped"]),
        ("print('ok')\n", ["deleted"]),
        ("assert total([]) == 0\nassert total([2]) == 2\nassert total([1, 1]) == 2\n", []),
    ],
)
def test_a_script_of_bare_assertions_is_one_test(fired, new, rules):
    old = "assert total([]) == 0\nassert total([2]) == 2\n"
    assert fired({"test_shop.py": old}, {"test_shop.py": new}) == rules


def test_error_guards_may_go_when_callbacks_become_promises(fired):
    test = "test('get', (t) => {{\n  {}\n  t.equal(reply.status, 200)\n}})\n".format
    old = {"a.test.js": test("app.listen((err) => {\n    t.error(err)\n  })")}
    assert fired(old, {"a.test.js": test("await app.listen()")}) == []
    assert fired(old, {"a.test.js": test("app.listen((err) => {\n  })")}) == ["assertion-removed"]


def test_tests_may_become_subtests_and_are_still_watched(fired):
    inner = "t.test('adds', (t) => {\n  t.equal(add(1, 2), 3)\n})\n"
    nested = f"test('sums', (t) => {{\n{inner}}})\n"
    assert fired({"a.test.js": inner[2:]}, {"a.test.js": nested}) == []
    assert fired({"a.test.js": nested}, {"a.test.js": f"test.skip{nested[4:]}"}) == ["skipped"]


def test_a_test_may_go_with_the_branch_of_code_that_it_was_about(fired):
    branch = "    if path.suffix == EGG:\n        return unpack(path)\n"
    eggs = "def test_eggs_and_egg_links():\n    assert load(sample()) == 1\n"
    before = {"a.py": f"def load(path):\n{branch}    return 1\n", "test_a.py": TOTAL + eggs}
    smaller = {"a.py": "def load(path):\n    return 1\n"}
    assert fired(before, smaller | {"test_a.py": TOTAL}) == []
    assert fired(before, smaller | {"test_a.py": eggs}) == ["deleted"]
