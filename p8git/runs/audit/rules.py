"""Rules about model audits."""

from p8git.core.findings import Rule

IF_WRONG = (
    "If the auditor is wrong, say why with `p8 decision add`, which it reads, and audit again."
)

BLOCKER = Rule(
    "audit/blocker",
    "error",
    "An auditor found a fault that must be mended, and quoted the changed line that shows it.",
    "Static checks cannot tell whether the work is right, or is what the user asked for.",
    f"Mend it. {IF_WRONG}",
)
CONCERN = Rule(
    "audit/concern",
    "warning",
    "An auditor doubts a changed line.",
    "It may be a fault, or a lesser one. A person should look.",
    f"Look at the line, and mend it if the doubt holds. {IF_WRONG}",
)
REMARK = Rule(
    "audit/remark",
    "note",
    "An auditor's aside, or a finding whose evidence p8 could not find in the change.",
    "Models invent faults. What a model cannot quote is not allowed to block.",
    "Act on it if it holds.",
    informs=True,
)
QUESTION = Rule(
    "audit/question",
    "note",
    "An auditor asked the writer what it meant, at the end of a turn or a loop's round.",
    "Where the intent is unclear, a guess makes a false blocker or a false pass. "
    "With this rule off, no auditor asks.",
    "The writer answers in its next message.",
    informs=True,
)
ANSWER = Rule(
    "audit/answer",
    "note",
    "What the writer answered to an auditor's questions, or that it gave no answer in time.",
    "An answer can sway a verdict, so a person must be able to read it.",
    "Nothing to do, unless the answer is untrue.",
    informs=True,
)
NOT_AUDITED = Rule(
    "audit/not-audited",
    "warning",
    "A model timed out, could not be reached or answered nonsense.",
    "An audit that did not happen must not look like a clean one.",
    "Check the model and its key, then audit again. If its entry under `models:` in .p8.yaml is "
    "wrong, first merge a change that corrects it.",
)
REQUIRED = Rule(
    "audit/required",
    "error",
    "The law requires an audit, and a model timed out, could not be reached or answered nonsense.",
    "A required audit that passes whenever the model is down is not required.",
    NOT_AUDITED.fix,
)
PARTIAL = Rule(
    "audit/partial",
    "warning",
    "Changed source lines, or some of the user's words, did not fit in the auditor's prompt.",
    "An auditor cannot find a fault in lines that it never saw.",
    "Audit a smaller change, or first merge one that raises `audit.budget` in .p8.yaml.",
)
CAPTURED = Rule(
    "audit/captured",
    "note",
    "A decision made in the conversation was appended to the chain.",
    "A writer records the decisions that it remembers to. Capture does not rely on that.",
    "Read the entry and commit it. Until it is published, you can delete it.",
    informs=True,
)
NOT_CAPTURED = Rule(
    "audit/not-captured",
    "warning",
    "Decisions in the conversation may have gone unrecorded.",
    "A capture that failed must not look like a conversation with no decisions in it.",
    "Run `p8 decision capture --transcript FILE` again, or record them with `p8 decision add`.",
)
CONTRADICTION = Rule(
    "audit/contradiction",
    "warning",
    "A model found that decisions in force contradict each other.",
    "An agent that is given both will follow either.",
    "Record which one holds with `p8 decision add --supersedes ID`.",
)
