"""Rules by which `p8 loop` refuses work whose gates and checks pass."""

from p8git.core.findings import Rule

AGENT_FAILED = Rule(
    "loop/agent-failed",
    "error",
    "The agent timed out or exited with an error.",
    "Its work may be half done, and gates that were green before it began prove nothing.",
    "Carry on from the work that is there. A model's `timeout` in .p8.yaml allows it more time.",
)
NO_CHANGE = Rule(
    "loop/no-change",
    "error",
    "The agent changed no file.",
    "Gates that pass on untouched code do not show that a task was done.",
    "Edit the files in the current folder. An agent CLI may need a flag that lets it write.",
)
NO_STORIES = Rule(
    "loop/no-stories",
    "error",
    "The agent's answer holds no stories.",
    "The loop works through a PRD story by story, so it must be able to tell them apart.",
    "Answer in Markdown, with a heading `## Stories` and a `###` heading for each story.",
)
GATE_EDITED = Rule(
    "loop/gate-edited",
    "error",
    "The agent changed what a gate runs.",
    "The law fixes a gate's command, but not the script that it names, nor a runner's settings "
    "in a file that git ignores.",
    "Undo that edit, and make the gate pass as it was.",
)
ONLY_TESTS = Rule(
    "loop/only-tests-changed",
    "error",
    "A failing gate was made to pass by editing nothing but tests.",
    "An expected value can be changed to match a bug, which no check of the test alone can see.",
    "Restore the tests, and mend the code that they test.",
)
