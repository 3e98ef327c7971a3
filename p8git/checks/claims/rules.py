"""Rules that hold a report or a commit message against the diff."""

from p8git.core.findings import Rule

FILE = Rule(
    "report/claim-file",
    "warning",
    "A file is said to be added, changed or removed, and the diff says otherwise.",
    "Agents report work that they planned, undid or never staged, and reviewers believe them.",
    "Say what the diff does to the file, or include the change (is it staged?).",
)
SYMBOL = Rule(
    "report/claim-symbol",
    "warning",
    "A symbol is said to be added, changed or removed, and the diff says otherwise.",
    "A reviewer who reads that a function was added rarely searches the diff for it.",
    "Say what the diff does to the symbol, spelled as in the code, or include the change.",
)
PATH = Rule(
    "report/claim-path",
    "warning",
    "A cited path, or `path:line`, does not exist before or after the change.",
    "An invented citation makes a guess look like a finding.",
    "Correct the citation. If the path is an example or is from elsewhere, say so.",
)
DECISION = Rule(
    "report/claim-decision",
    "warning",
    "A cited decision is not in the chain, or a cited ADR is not among the records.",
    "Citing a decision lends a change an authority that nobody gave it.",
    "Cite an id from `p8 decision list`, or record the decision with `p8 decision add`.",
)
TESTS = Rule(
    "report/claim-tests",
    "warning",
    "Tests are said to be added or updated, and no test changed.",
    "Reviewers look less hard at a change that says it is tested.",
    "Include the tests, or correct the text.",
)
NO_CODE = Rule(
    "report/claim-no-code",
    "warning",
    'The change is called "docs only" or "no code changes", and code changed.',
    "Such a change is merged at a glance.",
    "Move the code to a change of its own, or correct the text.",
)
NO_CHANGE = Rule(
    "report/claim-no-change",
    "warning",
    "The text says that nothing was changed, and there is a diff.",
    "Nobody reads a diff that is said not to exist, so an agent's stray edits go in unseen.",
    "Describe the edits, or undo them.",
)
MISMATCH = Rule(
    "report/claim-mismatch",
    "warning",
    "Most of the files and symbols that the text names are nowhere near the diff.",
    "The text probably describes other work: an earlier plan, another branch or another commit.",
    "Describe this change, naming the files or symbols that it touches.",
)
UNMENTIONED = Rule(
    "report/unmentioned",
    "note",
    "The report never mentions a change to CI, dependencies, migrations or the law.",
    "These reach beyond the change itself, and are easy to miss in a long diff.",
    "Say in the report what changed there, and why.",
)
FALSE_CLAIM = Rule(
    "gates/false-claim",
    "error",
    "The report says that something passes, and its gate failed on these files.",
    "Reviewers rely on a report's word that the tests pass, and agents give it too freely.",
    "Make the gate pass and run `p8 gate` again, or say in the report that it fails.",
)
FALSE_COUNT = Rule(
    "gates/false-count",
    "warning",
    "The report gives a number of passing tests that its gate's run contradicts.",
    "A number reads as proof of a run. One that is wrong is invented, or is from an earlier run.",
    "Give the number that `p8 gate` printed, or say which tests are meant.",
)
UNBACKED_CLAIM = Rule(
    "gates/unbacked-claim",
    "warning",
    "The report says that something passes, and its gate has not run on these files.",
    "Tests that passed before the last edit, or never ran, are no evidence for this change.",
    "Run `p8 gate` after the last edit.",
)
