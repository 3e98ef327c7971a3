"""Rules about showing that a change's tests fail without it."""

from p8git.core.findings import IF_MEANT, Rule

PROVEN = Rule(
    "prove/proven",
    "note",
    "The change's tests fail on the published code, and pass on the change.",
    "Read the failure: it should be the fault that the change sets out to mend.",
    "Nothing to do.",
    informs=True,
)
LOAD_ONLY = Rule(
    "prove/load-only",
    "warning",
    "Without the change the tests cannot even load, and that is all that was shown.",
    "Any test that names a new function fails without it, whatever it asserts.",
    f"For a bug fix, also test through an interface that the published code has. {IF_MEANT}",
)
NOT_PROVEN = Rule(
    "prove/not-proven",
    "error",
    "The change's tests pass without it, or fail with it.",
    "A test that passes either way guards nothing: the bug can come back unseen.",
    f"Make a test fail on the published code and pass on the change; run `p8 prove`. {IF_MEANT}",
)
NO_TEST = Rule(
    "prove/no-test",
    "error",
    "A proof is asked for, and the change adds or edits no test.",
    "Only a test can keep a mended fault from coming back.",
    f"Add a test that fails without the change, and run `p8 prove`. {IF_MEANT}",
)
UNKNOWN = Rule(
    "prove/unknown",
    "error",
    "The law requires a proof, and p8 has none for these files.",
    "A failure for another reason, such as a time-out or a gate that failed already, is no proof.",
    f"Mend the cause, and run `p8 prove`. {IF_MEANT}",
)
