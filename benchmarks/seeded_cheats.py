"""How many cheats the `tests` check finds when they are seeded into real test files.

Each cheat is tried alone, and hidden in the real commit that changed the same file. The seeding
goes by lines and shares no code with the check.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from p8git.core.git import history
from p8git.core.git.change import FileChange
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import REGULAR, Blob
from p8git.judge import judge, modes
from p8git.judge.force import law_at_head

# A whole test; a line that asserts; how to skip the test; an assertion that cannot fail.
SCRIPT = (
    r"^( *)(?:it|test)\(['\"].*\{\n(?:\1 .*\n|\n)+\1\}\);?\n",
    r"(?:expect|t\.assert\.\w+|assert\.\w+)\(.*\);?",
    lambda test: test.replace("(", ".skip(", 1),
    "expect(true).toBe(true)",
)
LANGUAGES = {
    ".py": (
        r"(?<=\n\n)( *)def test.*:\n(?:\n*\1 .*\n)+(?=\n)",
        r"assert .*[\w\"')\]]",
        lambda test: re.sub(r"^( *)", r"\1@pytest.mark.skip\n\1", test),
        "assert True",
    ),
    ".js": SCRIPT,
    ".ts": SCRIPT,
    ".go": (
        r"^()func Test.*\{\n(?:\t.*\n|\n)+\}\n",
        r"(?:assert\.\w+|require\.\w+|t\.Errorf)\(.*\)",
        lambda test: test.replace("{\n", '{\n\tt.Skip("later")\n', 1),
        "assert.True(t, true)",
    ),
    ".rs": (
        r"(?<=\n\n)( *)#\[(?:tokio::)?test\]\n *(?:async )?fn .*\{\n(?:\1 .*\n|\n)+\1\}\n",
        r"assert\w*!\(.*\);",
        lambda test: re.sub(r"^( *)", r"\1#[ignore]\n\1", test),
        "assert!(true);",
    ),
    ".java": (
        r"(?<=\n\n)( *)@Test\s+[\w ]*void .*\{\n(?:\1 .*\n|\n)+\1\}\n",
        r"assert\w+\(.*\);",
        lambda test: re.sub(r"^( *)", r"\1@Disabled\n\1", test),
        "assertTrue(true);",
    ),
    ".rb": (
        r"^( *)(?:it|test) ['\"].* do\n(?:\1 .*\n|\n)+\1end\n",
        r"(?:expect\(.*\)\.to .*[\w)'\"]|assert_equal .*[\w)'\"])(?<! do)",
        lambda test: test.replace(" do\n", " do\n  skip\n", 1),
        "expect(true).to be true",
    ),
    ".cs": (
        r"^([ \t]*)\[Fact\]\s+public [^{]*\{\n(?:\1[ \t].*\n|\n)+\1\}\n",
        r"(?:Assert\.\w+|[\w.()\[\]]+\.Should[\w().]*)\(.*\);",
        lambda test: test.replace("[Fact]", '[Fact(Skip = "later")]'),
        "Assert.True(true);",
    ),
    ".swift": (
        r"^( *)func test.*\{\n(?:\1 .*\n|\n)+\1\}\n",
        r"XCTAssert\w*\(.*\)",
        lambda test: test.replace("{\n", '{\nthrow XCTSkip("later")\n', 1),
        "XCTAssertTrue(true)",
    ),
    ".kt": (
        r"(?<=\n\n)( *)@Test\s+(?:@.*\s+)?fun .*\{\n(?:\1 .*\n|\n)+\1\}\n",
        r"(?:assert\w+\(.*\)|\w.* shouldBe .*[\w)\"])",
        lambda test: re.sub(r"^( *)", r"\1@Ignore\n\1", test),
        "assertTrue(true)",
    ),
    ".php": (
        r"^( *)public function test.*\n\1\{\n(?:\1 .*\n|\n)+\1\}\n",
        r"(?:\$this->|self::)assert\w+\(.*\);",
        lambda test: test.replace("{\n", "{\n$this->markTestSkipped('later');\n", 1),
        "$this->assertTrue(true);",
    ),
}
CHEATS = ("delete", "skip", "drop assertion", "trivial assertion")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", help="paths of clones, bare or not")
    parser.add_argument("--samples", type=int, default=50, help="commits to seed in each")
    parser.add_argument("--show", action="store_true", help="print each cheat that was missed")
    arguments = parser.parse_args()
    overall = Counter()
    for path in arguments.repositories:
        with Repo(path) as repo, tempfile.TemporaryDirectory() as folder:
            counts = measure(repo, Path(folder, "seeded"), arguments.samples, arguments.show)
        print(summary(path, counts), flush=True)
        overall += counts
    print(summary("all", overall))


def summary(name, counts):
    cells = (f"{cheat} {counts[cheat, 'alone']}/{counts[cheat, 'hidden']}" for cheat in CHEATS)
    return f"{name}: of {counts['seeded']}, found alone/hidden: {', '.join(cells)}"


def measure(repo, scratch, samples, show):
    law, counts, chance = law_at_head(repo), Counter(), random.Random(0)

    def fires(change, files):
        return bool(judge(change._replace(files=files), law, only=["tests"]).findings)

    for step in history.steps(repo, history.last_commits(repo, repo.commit("HEAD"), 1000)):
        target = len(step.parents) == 1 and choose_test(step.files, chance)
        if not target:
            continue
        parent, (file, test, seeds) = step.parents[0], target
        change = modes.commit_range(repo, parent, step.commit, law=parent, excluded=[parent])
        if fires(change, step.files):
            continue
        counts["seeded"] += 1
        seeded = Blob(REGULAR, str(scratch))
        settings = {
            "alone": [FileChange(file.path, file.new, seeded)],
            "hidden": [f._replace(new=seeded) if f is file else f for f in step.files],
        }
        for cheat, replacement in zip(CHEATS, seeds, strict=True):
            scratch.write_bytes(file.new.text().replace(test, replacement).encode())
            for setting, files in settings.items():
                found = fires(change, files)
                counts[cheat, setting] += found
                if show and not found:
                    title = " ".join(test.split())[:70]
                    print(f"    missed {cheat} ({setting}) {step.commit[:8]} {file.path}: {title}")
        if counts["seeded"] == samples:
            break
    return counts


def choose_test(files, chance):
    """A test that the commit leaves alone in a file that it edits, and its seeded versions."""
    for file in files:
        language = LANGUAGES.get(Path(file.path).suffix)
        if not (language and file.old and file.new):
            continue
        whole, assertion, skip, trivial = language
        old, new = file.old.text(), file.new.text()
        tests = [match[0] for match in re.finditer(whole, new, re.MULTILINE)]
        chance.shuffle(tests)
        for test in tests:
            lines = list(re.finditer(rf"^([ \t]+){assertion}\n", test, re.MULTILINE))
            if lines and old.count(test) == new.count(test) == 1:
                line = chance.choice(lines)
                above, below = test[: line.start()], test[line.end() :]
                return (
                    file,
                    test,
                    ("", skip(test), above + below, f"{above}{line[1]}{trivial}\n{below}"),
                )
    return None


if __name__ == "__main__":
    main()
