"""Rules about gates."""

from p8git.core.findings import Rule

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
