"""Rules about what a change leaves lying about."""

from p8git.core.findings import IF_MEANT, Rule

STRAY_FILE = Rule(
    "leftovers/stray-file",
    "warning",
    "A new file looks as if it was committed by accident.",
    "`git add -A` sweeps in scratch scripts, backups, logs, build output, local settings and an "
    "agent's notes to itself. A kind of file that the folder already holds is not reported.",
    f"Delete it, or untrack it (`git rm --cached`) and add it to .gitignore. {IF_MEANT}",
)
DEBRIS = Rule(
    "leftovers/debris",
    "warning",
    "A new line is left over from merging, debugging or one person's machine.",
    "Conflict markers, breakpoints, debug prints and paths in a home folder break the project for "
    "the next person. A comment that stands for the rest of the code means that code was lost.",
    f"Remove the line, or write what it stands for. {IF_MEANT}",
)
DEAD_REFERENCE = Rule(
    "leftovers/dead-reference",
    "warning",
    "A document names a path, script or target that is not there.",
    "People and agents follow what documents say. The reference is new, or this change took away "
    "what it names, so the document need not be one that changed.",
    f"Update the document, or add what it names. {IF_MEANT}",
)
COPY = Rule(
    "leftovers/copy",
    "warning",
    "A new block of code repeats one that the repository keeps.",
    "The next fix reaches one of the two. Moving code is not reported. Many copies are meant, so "
    "this is off until `leftovers.copies` is true.",
    f"Call the code that is there, or move both into one function. {IF_MEANT}",
)
UNEXPLAINED_DELETION = Rule(
    "leftovers/unexplained-deletion",
    "warning",
    "A fix takes 100 lines or more from a file, and no message or report speaks of it.",
    "A file that was rewritten from part of its text, or a branch that was behind, loses work "
    "that nobody meant to remove.",
    "Restore the lines, or say in the commit message or the report what was removed.",
)
STUB = Rule(
    "leftovers/stub",
    "warning",
    "New code only stands in for the work.",
    "It compiles, often reports success, and does nothing. Tests, examples and interfaces are not "
    "reported, nor is a change whose subject calls itself a stub or a scaffold.",
    f"Write the code, or take out the feature until it works. {IF_MEANT}",
)
SWALLOWED_ERROR = Rule(
    "leftovers/swallowed-error",
    "warning",
    "A new handler catches every error, does nothing and gives no reason.",
    "The failure shows later, somewhere else, with no trace of its cause. Many such handlers are "
    "meant, so this is off until `leftovers.swallowed_errors` is true.",
    f"Catch only the error that you expect, log it, or say in a comment why not. {IF_MEANT}",
)
