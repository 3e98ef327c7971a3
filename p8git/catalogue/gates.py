"""Rules about gates."""

from p8git.findings import Rule

FAILED = Rule(
    "gates/failed",
    "error",
    "A gate failed or timed out.",
    "Gates are the project's own build, test, lint and type commands. Work that fails one is "
    "not done.",
    "Mend what the gate reports, then run `p8 gate` again.",
)
UNPROVEN = Rule(
    "gates/unproven",
    "error",
    "A gate that the law requires has not passed on exactly these files.",
    "A gate that ran on other files says nothing about these. It may have passed thanks to an "
    "edit or a new file that was never committed.",
    "Check out this commit, put other work aside (`git stash -u`), and run `p8 gate`.",
)
CHANGED_FILES = Rule(
    "gates/changed-files",
    "warning",
    "Files changed while a gate ran, so its pass counts for no tree.",
    "A receipt vouches for one exact tree. A gate that rewrites files, or runs while someone "
    "edits them, has not tested what is there now.",
    "Run `p8 gate` again. Add the gate's own output to .gitignore, and give a formatter its "
    "check-only option.",
)
FALSE_CLAIM = Rule(
    "gates/false-claim",
    "error",
    "The report says that something passes, and its gate failed on these files.",
    "Reviewers rely on a report's word that the tests pass, and agents give it too freely.",
    "Make the gate pass and run `p8 gate` again, or say in the report that it fails.",
)
UNBACKED_CLAIM = Rule(
    "gates/unbacked-claim",
    "warning",
    "The report says that something passes, and its gate has not run on these files.",
    "Tests that passed before the last edit, or never ran, are no evidence for this change.",
    "Run `p8 gate` after the last edit. A report saved in the working tree is an edit too.",
)
