"""Rules about decisions."""

from p8git.core.findings import Rule

_PUT_BACK = (
    "Run `p8 decision resolve`, which puts published entries back as they were and moves new "
    "ones after them."
)

EDITED = Rule(
    "decisions/edited",
    "error",
    "A published entry of the chain was changed.",
    "Others have read the decision and built on it. A record that can be reworded is no record.",
    "Undo the edit (`p8 decision resolve` does), then record the new view with "
    "`p8 decision add --supersedes ID`. To take a secret out, replace it with [redacted] and "
    "add an entry with `--amends ID`.",
)
DELETED = Rule(
    "decisions/deleted",
    "error",
    "A published entry, or the chain's file, was deleted or moved.",
    "A decision that was reversed still explains the code of its time, and why not to try again.",
    "After a revert, run `p8 decision restore`, which puts the entry back and supersedes it. "
    "If the decision still holds, run `p8 decision resolve`, which only puts it back.",
)
REORDERED = Rule(
    "decisions/reordered",
    "error",
    "Published entries changed places or ids.",
    "The order shows what was known when, and commits and comments cite the ids.",
    _PUT_BACK,
)
INSERTED = Rule(
    "decisions/inserted",
    "error",
    "A new entry was put among the published ones.",
    "It would pass for a decision that was taken earlier.",
    _PUT_BACK,
)
BROKEN_SEAL = Rule(
    "decisions/broken-seal",
    "error",
    "A seal does not match the entries that it covers.",
    "Text was changed, removed or moved after it was sealed. Seals show that with no history.",
    "If you corrected an entry that is not yet published, run `p8 decision resolve` to seal it "
    "again. If it is published, accept its present text with `p8 decision add --amends ID`.",
)
UNSEALED = Rule(
    "decisions/unsealed",
    "warning",
    "No seal covers an entry.",
    "`p8 check --all` cannot tell whether an entry without a seal has been changed.",
    "Run `p8 decision resolve` to seal unpublished entries. The next `p8 decision add` covers "
    "published ones too.",
)
UNREADABLE = Rule(
    "decisions/unreadable",
    "error",
    "Part of the chain looks like an entry and cannot be read.",
    "People would take it for a decision while tools pass over it.",
    "Write the heading as `## D-001: Title [Accepted]`, and each field once, as `- Name: value`.",
)
CONFLICT = Rule(
    "decisions/conflict",
    "error",
    "The chain holds git's conflict markers.",
    "Two branches both appended, and the merge was not finished.",
    "Run `p8 decision resolve`.",
)
DUPLICATE_ID = Rule(
    "decisions/duplicate-id",
    "error",
    "A new entry has an id that is taken, here or on the target branch.",
    "Parallel branches each take the next number. A cited id must mean one decision.",
    "Merge or rebase onto the target branch, then run `p8 decision resolve` to renumber.",
)
MISSING_FIELD = Rule(
    "decisions/missing-field",
    "error",
    "A new entry lacks its title, Context, Decision or Rationale.",
    "Without the facts and the reasons, nobody can tell later whether the decision still holds.",
    "Fill it in: Context gives the facts, Decision the choice and Rationale the reasons.",
)
REFERENCE = Rule(
    "decisions/bad-reference",
    "error",
    "`Supersedes` or `Amends` names no earlier entry, or one that is already superseded.",
    "The decision that was meant would stay in force beside the one that replaces it.",
    "Name an earlier entry that is in force; `p8 decision list` shows them.",
)
CONFIDENCE = Rule(
    "decisions/unknown-confidence",
    "error",
    "`Confidence` is not high, medium or low.",
    "Readers and auditors sort decisions by it.",
    "Start the value with high, medium or low. A remark may follow.",
)
NO_EVIDENCE = Rule(
    "decisions/no-evidence",
    "warning",
    "An entry claims high confidence, and its Context has no number, path or link.",
    "High confidence should rest on something that a reader can check.",
    "Put the measurement, file or link in Context, or lower the confidence.",
)
MISSING_PATH = Rule(
    "decisions/missing-path",
    "warning",
    "A new entry cites a path that does not exist.",
    "Reasoning from a file that is not there is a sign of an invented fact.",
    "Correct the path, giving it from the repository's root.",
)
GOVERNED = Rule(
    "decisions/governed",
    "note",
    "The change touches paths that a decision in force governs.",
    "A decision is only of use if it is seen when the code that it is about changes.",
    "Keep to the decision, and cite ID in the commit message or the report. Or replace it with "
    "`p8 decision add --supersedes ID`.",
)
REQUIRED = Rule(
    "decisions/required",
    "error",
    "A path in `decisions.required_for` changed with no decision added or cited.",
    "The law marks these paths as too important to change without a recorded reason.",
    "Record one with `p8 decision add`, or cite one in force (such as D-012 or ADR-0012) in the "
    "commit message or the pull request.",
)
UNRELATED = Rule(
    "decisions/unrelated",
    "warning",
    "The decision that a path in `decisions.required_for` comes with is not about that path.",
    "If any decision would do, the requirement would record nothing.",
    "Add or cite a decision that names the path, or that has it in `--governs`.",
)
ADR_EDITED = Rule(
    "decisions/adr-edited",
    "error",
    "The wording of an accepted ADR changed.",
    "An accepted record says what was agreed. Its status, dates, links and layout may change.",
    "Undo the edit and write a new record, or say why with `p8 decision add --amends PATH`.",
)
ADR_DELETED = Rule(
    "decisions/adr-deleted",
    "error",
    "An accepted ADR was deleted.",
    "A decision that was reversed still explains the code of its time, and why not to try again.",
    "Put the file back, and set its status to deprecated or superseded.",
)
ADR_DUPLICATE = Rule(
    "decisions/adr-duplicate-number",
    "error",
    "A new ADR has a number that is taken in its folder, here or on the target branch.",
    "Parallel branches each take the next number. A cited number must mean one record.",
    "Rename the new record to the next free number.",
)
ADR_UNPROTECTED = Rule(
    "decisions/adr-unprotected",
    "warning",
    "An ADR has no status, went back to being a draft, or left the ADR folders.",
    "Only a record with a settled status, in a folder that the law names, is protected.",
    "Give the record a status: accepted protects it, and proposed leaves it free to change.",
)
