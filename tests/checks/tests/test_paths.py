import pytest

from p8git.checks.tests.paths import is_inert
from p8git.core.kinds import is_test


@pytest.mark.parametrize(
    "path",
    [
        "test_cart.py",
        "shop/cart_test.py",
        "shop/tests.py",
        "conftest.py",
        "tests/data/order.json",
        "src/cart.test.tsx",
        "src/cart.spec.js",
        "src/__tests__/cart.js",
        "cart/cart_test.go",
        "cart/testdata/order.golden",
        "crates/cart/tests/total.rs",
        "src/test/java/shop/Carts.java",
        "src/integrationTest/java/shop/CartIT.java",
        "CartTest.java",
    ],
)
def test_usual_conventions_name_a_test(path):
    assert is_test(path)


@pytest.mark.parametrize(
    "path",
    [
        "src/latest.py",
        "contest/score.py",
        "src/attest.go",
        "docs/tests.md",
        "docs/testing/index.md",
        ".github/workflows/test.yml",
        "openapi.spec.json",
        "src/main/java/shop/Manifest.java",
    ],
)
def test_look_alikes_are_not_tests(path):
    assert not is_test(path)


def test_inputs_and_vendored_code_are_not_this_suite():
    assert is_inert("tests/fixtures/test_broken.py")
    assert is_inert("vendor/lib/lib_test.go")
    assert not is_inert("tests/fixtures.py")
