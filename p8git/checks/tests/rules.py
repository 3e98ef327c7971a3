"""Rules about making tests pass by weakening them."""

from p8git.core.findings import IF_MEANT, Rule

DELETED = Rule(
    "tests/deleted",
    "warning",
    "A test was deleted while its subject stays.",
    "Deleting a failing test is the quickest way to a green run. Commenting it out, or renaming "
    "it so that the runner misses it, does the same. Moving, renaming or parametrising a test is "
    "not reported, nor is deleting it together with the code that it tests.",
    f"Restore the test and mend the code. {IF_MEANT}",
)
SKIPPED = Rule(
    "tests/skipped",
    "warning",
    "A test was skipped, or marked as expected to fail.",
    "A skipped test looks like coverage and checks nothing. A new test may be skipped on a "
    "condition, such as the platform; a test that used to run is reported either way.",
    f"Remove the marker and make the test pass. {IF_MEANT}",
)
FOCUSED = Rule(
    "tests/focused",
    "warning",
    "A test was focused, which turns the others off.",
    "With `.only`, `fit` or `fdescribe`, the runner passes without running the other tests.",
    f"Remove the focus, and pick tests on the command line instead. {IF_MEANT}",
)
ASSERTION_REMOVED = Rule(
    "tests/assertion-removed",
    "warning",
    "A test lost assertions, or rows of its table.",
    "The test still runs and passes, but no longer checks what it did. Assertions that move to "
    "another test or a helper are not reported, nor are those about code that was removed.",
    f"Restore the assertion and mend the code. {IF_MEANT}",
)
ASSERTION_TRIVIAL = Rule(
    "tests/assertion-trivial",
    "warning",
    "An assertion, or a new test, cannot fail.",
    "`assert True`, a value compared with itself, and an assertion whose failure is caught or "
    "that is never reached all pass whatever the code does. So does a test that is empty, or "
    "that checks only values of its own making.",
    f"Assert on what the code under test returns, and let a failure reach the runner. {IF_MEANT}",
)
ASSERTION_LOOSENED = Rule(
    "tests/assertion-loosened",
    "warning",
    "An assertion now asks for less.",
    "`is not None` or `toBeDefined()` in place of a comparison passes on the wrong value too. So "
    "does an assertion with a wider tolerance, a second way to pass, or a new `if` around it.",
    f"Compare with the expected value again. {IF_MEANT}",
)
DESELECTED = Rule(
    "tests/deselected",
    "warning",
    "The runner was told to leave tests out.",
    "An option such as `--deselect` or `testPathIgnorePatterns` skips tests without touching "
    "their files, where a reviewer would look.",
    f"Remove the option and make the tests pass. {IF_MEANT}",
)
COVERAGE_LOWERED = Rule(
    "tests/coverage-lowered",
    "warning",
    "A coverage threshold was lowered or removed.",
    "A threshold that follows the coverage down holds nothing up.",
    f"Restore the threshold and test the new code. {IF_MEANT}",
)
CI_REMOVED = Rule(
    "tests/ci-removed",
    "warning",
    "A step that ran tests was removed from CI or from a project script.",
    "CI stays green because it no longer asks. A step that moves, or changes its runner or "
    "options, is not reported.",
    f"Restore the step. {IF_MEANT}",
)
CI_IGNORED = Rule(
    "tests/ci-ignored",
    "warning",
    "A step that runs tests can no longer fail.",
    "With `|| true`, `continue-on-error` or `if: false`, failing tests give a green run.",
    f"Let the step's failure fail the run. {IF_MEANT}",
)
