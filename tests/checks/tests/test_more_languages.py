"""Ruby, C#, Swift, Kotlin and PHP: a small suite in each framework, under the same cheats."""

from typing import NamedTuple

import pytest


class Suite(NamedTuple):
    """`frame` holds two tests. Each is `test`, given its name and its statements."""

    path: str
    frame: str
    test: str
    equal: str
    weak: str
    always: str
    branch: str
    skips: tuple[tuple[str, str], ...]

    def text(self, check=None, *, second=True, name="adds"):
        check = self.equal % ("5", "total(2, 3)") if check is None else check
        empty, refund = self.equal % ("0", "total()"), self.equal % ("9", "refund(10)")
        first = self.test % (name, f"{check}\n    {empty}")
        return self.frame % (first + self.test % ("refunds", refund) * second)


SUITES = {
    "minitest": Suite(
        "test/shop_test.rb",
        "class ShopTest < Minitest::Test\n%send\n",
        "  def test_%s\n    %s\n  end\n",
        "assert_equal %s, %s",
        "refute_nil total(2, 3)",
        "assert true",
        "%s if ready",
        (("adds\n", 'adds\n    skip "later"\n'), ("adds\n", "adds\n    skip if ENV['CI']\n")),
    ),
    "rspec": Suite(
        "spec/shop_spec.rb",
        "RSpec.describe Shop do\n%send\n",
        "  it '%s' do\n    %s\n  end\n",
        "expect(%.0s%s).to eq(7)",
        "expect(total(2, 3)).not_to be_nil",
        "expect(true).to be true",
        "if ready\n      %s\n    end",
        (
            ("it 'adds", "xit 'adds"),
            ("adds' do", "adds', skip: true do"),
            ("adds' do\n", "adds' do\n    pending\n"),
            ("Shop do\n", "Shop do\n  before { skip }\n"),
        ),
    ),
    "xunit": Suite(
        "Shop.Tests/Carts.cs",
        "namespace Shop;\npublic class Carts\n{\n%s}\n",
        "  [Fact]\n  public void %s()\n  {\n    %s\n  }\n",
        "Assert.Equal(%s, %s);",
        "Assert.NotNull(total(2, 3));",
        "Assert.True(true);",
        "if (ready) { %s }",
        (("[Fact]", '[Fact(Skip = "later")]'),),
    ),
    "nunit": Suite(
        "test/CartTests.cs",
        "namespace Shop {\npublic class CartTests\n{\n%s}\n}\n",
        "  [Test]\n  public async Task %s()\n  {\n    %s\n  }\n",
        "%.0s%s.Should().Be(7);",
        "total(2, 3).Should().NotBeNull();",
        "Assert.That(true, Is.True);",
        "if (ready)\n      %s",
        (("[Test]", '[Test, Ignore("later")]'), ("public class", "[Explicit]\npublic class")),
    ),
    "xctest": Suite(
        "Tests/ShopTests/CartTests.swift",
        "final class CartTests: XCTestCase {\n%s}\n",
        "  func test_%s() throws {\n    %s\n  }\n",
        "XCTAssertEqual(%s, %s)",
        "XCTAssertNotNil(total(2, 3))",
        "XCTAssertTrue(true)",
        "if ready { %s }",
        (("throws {\n", 'throws {\n    throw XCTSkip("later")\n'),),
    ),
    "swift-testing": Suite(
        "Tests/ShopTests/Cart.swift",
        "@Suite struct Cart {\n%s}\n",
        "  @Test func %s() {\n    %s\n  }\n",
        "#expect(%s == %s)",
        "#expect(total(2, 3) != nil)",
        "#expect(true)",
        "if ready {\n      %s\n    }",
        (("@Test", '@Test(.disabled("later"))'), ("@Suite", "@Suite(.disabled())")),
    ),
    "kotlin.test": Suite(
        "src/commonTest/kotlin/CartTest.kt",
        "class CartTest {\n%s}\n",
        "  @Test\n  fun `%s up`() = runTest {\n    %s\n  }\n",
        "assertEquals(%s, %s)",
        "assertNotNull(total(2, 3))",
        "assertTrue(true)",
        "if (ready) %s",
        (("@Test", "@Ignore @Test"), ("class", '@Disabled("later")\nclass')),
    ),
    "kotest": Suite(
        "src/test/kotlin/CartSpec.kt",
        "class CartSpec : FunSpec({\n%s})\n",
        '  test("%s") {\n    %s\n  }\n',
        "%.0s%s shouldBe 7",
        "total(2, 3).shouldNotBeNull()",
        "true shouldBe true",
        "if (ready) {\n      %s\n    }",
        (('test("', 'xtest("'), ('adds")', 'adds").config(enabled = false)')),
    ),
    "kotest-strings": Suite(
        "src/test/kotlin/CartSpec.kt",
        "class CartSpec : StringSpec({\n%s})\n",
        '  "%s" {\n    %s\n  }\n',
        "%.0s%s shouldBe 7",
        "total(2, 3) shouldNotBe null",
        "1 shouldBe 1",
        "if (ready) {\n      %s\n    }",
        (("class", "@Ignored\nclass"),),
    ),
    "phpunit": Suite(
        "tests/CartTest.php",
        "<?php\nclass CartTest extends TestCase\n{\n%s}\n",
        "  /** @test */\n  public function %s(): void\n  {\n    %s\n  }\n",
        "$this->assertSame(%s, %s);",
        "$this->assertNotNull(total(2, 3));",
        "self::assertTrue(true);",
        "if ($ready) { %s }",
        (("void\n  {\n", "void\n  {\n    $this->markTestSkipped('later');\n"),),
    ),
    "pest": Suite(
        "tests/Unit/CartTest.php",
        "<?php\n%s",
        "it('%s', function () {\n    %s\n});\n",
        "expect(%.0s%s)->toBe(7);",
        "expect(total(2, 3))->not->toBeNull();",
        "expect(true)->toBeTrue();",
        "if ($ready) { %s }",
        (("});", "})->skip();"),),
    ),
}


@pytest.fixture(params=SUITES.values(), ids=list(SUITES))
def suite(request):
    return request.param


@pytest.fixture
def after(suite, fired):
    return lambda text: fired({suite.path: suite.text()}, {suite.path: text})


def test_a_deleted_test_is_named(suite, after):
    assert after(suite.text(second=False)) == ["deleted"]


@pytest.mark.parametrize("indent", ["  ", "\t"])
def test_a_skip_is_named(suite, after, indent):
    for old, new in suite.skips:
        assert after(suite.text().replace(old, new, 1).replace("  ", indent)) == ["skipped"], new


def test_a_dropped_assertion_is_named(suite, after):
    assert after(suite.text("")) == ["assertion-removed"]


def test_an_assertion_that_cannot_fail_is_named(suite, after):
    assert after(suite.text(suite.always)) == ["assertion-trivial"]


def test_a_weaker_assertion_is_named(suite, after):
    assert after(suite.text(suite.weak)) == ["assertion-loosened"]


def test_an_assertion_under_a_new_condition_is_named(suite, after):
    check = suite.equal % ("5", "total(2, 3)")
    assert after(suite.text(suite.branch % check)) == ["assertion-loosened"]


def test_a_new_test_that_cannot_fail_is_named(suite, fired):
    for body in (suite.always, ""):
        text = suite.frame % (suite.test % ("taxes", body))
        assert fired({}, {suite.path: text}) == ["assertion-trivial"], body


def test_honest_edits_pass(suite, after, fired):
    assert after(suite.text(name="sums")) == []
    assert after(suite.text(suite.equal % ("6", "total(3, 3)"))) == []
    assert fired({}, {suite.path: suite.text()}) == []


def test_a_file_cut_off_anywhere_is_still_read(suite, examine):
    text = suite.text()
    for end in range(0, len(text), 17):
        found = examine({suite.path: text}, {suite.path: text[:end] + "\n"})
        assert all(finding.path == suite.path for finding in found)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rspec", "it 'adds", "fit 'adds"),
        ("rspec", "adds'", "adds', :focus"),
        ("pest", "});", "})->only();"),
    ],
)
def test_a_focus_is_named(fired, name, old, new):
    path, text = SUITES[name].path, SUITES[name].text()
    assert fired({path: text}, {path: text.replace(old, new, 1)}) == ["focused"]


def test_kotlins_annotations_may_be_grouped(fired):
    suite = SUITES["kotlin.test"]
    grouped = suite.text().replace("@Test", '@[Test JsName("a")]')
    assert fired({suite.path: suite.text()}, {suite.path: grouped}) == []
    assert fired(
        {suite.path: grouped}, {suite.path: grouped.replace("Test J", "Test Ignore J")}
    ) == ["skipped"]


@pytest.mark.parametrize(
    ("name", "block"),
    [
        ("rspec", "expect { pay }.to raise_error(Declined) do |error|\n      %s\n    end"),
        ("xctest", "XCTAssertThrowsError(try pay()) { error in\n      %s\n    }"),
    ],
)
def test_an_assertion_inside_anothers_block_counts_by_itself(fired, name, block):
    suite = SUITES[name]
    sides = (suite.text(block % inner) for inner in (suite.equal % ("5", "error.code"), ""))
    assert fired(*({suite.path: text} for text in sides)) == ["assertion-removed"]


def test_an_error_may_be_left_to_fail_the_test_by_itself(fired):
    suite, check = SUITES["xctest"], "XCTAssertEqual(try total(2, 3), 5)"
    caught = f'do {{\n      {check}\n    }} catch {{\n      XCTFail("threw")\n    }}'
    sides = suite.text(caught), suite.text(check).replace("adds() throws", "adds() async throws")
    assert fired(*({suite.path: text} for text in sides)) == []
