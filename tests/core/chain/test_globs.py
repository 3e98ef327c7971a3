import random

from p8git.core.chain.globs import PathIndex, is_valid
from p8git.core.law.patterns import path_matcher

NAMES = ("src", "api", "a.py", "ab.py", "a b", "#x", "!y", "*")
PIECES = (*NAMES, "**", "*.py", "a*", "?pi", "[as]*", "a[bp].py", "a\\ b", "\\#x", "\\*", "src ")


def test_the_index_rules_out_no_path_that_a_glob_matches():
    rng = random.Random(7)
    paths = list({"/".join(rng.choices(NAMES, k=rng.randint(1, 4))) for _ in range(150)})
    index, matched = PathIndex(paths), 0

    def glob():
        middle = "/".join(rng.choices(PIECES, k=rng.randint(1, 3)))
        return rng.choice(["", "", "/", "!"]) + middle + rng.choice(["", "", "/"])

    for _ in range(600):
        globs = [glob() for _ in range(rng.randint(1, 3))]
        expected = list(filter(path_matcher(globs), paths)) if is_valid(globs) else []
        assert index.matching(globs) == expected, globs
        matched += bool(expected)
    assert matched > 200
