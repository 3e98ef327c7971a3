"""`min_version`, as a p8 that is too old meets it."""

from itertools import pairwise

import pytest

from p8git import __version__
from p8git.core.law import versions

FUTURE = "version: 2\nmin_version: 99.10\nnovelty: 1\nrules: {later/rule: error}\n"


def test_an_older_p8_says_upgrade_before_it_complains_of_any_key(governed):
    governed.git("switch", "main")
    governed.commit(files={".p8.yaml": FUTURE})
    governed.stage({"a.py": "x = 1\n"})
    said = f"upgrade p8: this law needs 99.10 or later, and this is {__version__}."
    for command in (["check", "--staged"], ["init"], ["update"]):
        refused = governed.p8(*command)
        assert (refused.code, refused.err) == (2, f"p8: error: .p8.yaml:2: {said}\n")
    assert [f["message"] for f in governed.p8("validate", "--format", "json").findings()] == [said]


@pytest.mark.parametrize("version", [__version__, "0", "'0.0.9'", f"v{__version__}.0"])
def test_a_version_that_is_met_changes_nothing(governed, version):
    governed.write({".p8.yaml": f"version: 1\nmin_version: {version}\n"})
    assert governed.p8("validate").code == 0


def test_versions_compare_as_numbers():
    ordered = ["0.2", "0.2.1", "0.9", "0.10", "1", "10.0"]
    assert all(versions.release(a) < versions.release(b) for a, b in pairwise(ordered))
    assert versions.release("1.2.0.dev3") == versions.release("v1.2")


@pytest.mark.parametrize("line", ["rules: {later/rule: error}", "novelty: 1"])
def test_without_it_an_unknown_name_still_hints_at_an_upgrade(governed, line):
    governed.write({".p8.yaml": f"version: 1\n{line}\n"})
    assert "upgrade" in governed.p8("validate").out


def test_a_version_of_another_form_is_a_fault(governed):
    governed.write({".p8.yaml": "version: 1\nmin_version: '>=0.1'\n"})
    assert "min_version has the wrong form" in governed.p8("validate").out


def test_lowering_it_weakens_the_law_and_raising_it_does_not(repo):
    repo.commit(files={".p8.yaml": "version: 1\nmin_version: 0.0.5\n"})
    for version, is_weaker in (("0.0.4", True), ("0.0.10", False)):
        repo.stage({".p8.yaml": f"version: 1\nmin_version: {version}\n"})
        assert ("law/weakened" in repo.check("--staged").rules()) == is_weaker
