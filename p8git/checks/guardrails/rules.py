"""Rules about loosening whatever else, besides p8, keeps a project in order."""

from p8git.core.findings import Rule

_IF_MEANT = "If this is meant, record why with `p8 decision add ... --amends FILE`."

CHECKER = Rule(
    "guardrails/checker-loosened",
    "warning",
    "A linter's, type checker's or test runner's settings were loosened.",
    "`strict = false` or one more ignored rule turns a run green and mends nothing. Effective "
    "values are compared, so tightening, reformatting and moving settings are not reported.",
    f"Restore the setting and mend the code. {_IF_MEANT}",
)
STEP = Rule(
    "guardrails/step-weakened",
    "warning",
    "A step or hook that runs a linter or type checker was removed, muted or relaxed.",
    "With `|| true`, `--exit-zero` or no step at all, the settings no longer matter.",
    f"Restore the step and mend the code. {_IF_MEANT}",
)
FILE_SUPPRESSED = Rule(
    "guardrails/file-suppressed",
    "warning",
    "A checker was switched off for a whole file.",
    "`@ts-nocheck` or `# mypy: ignore-errors` hides today's fault and every later one.",
    f"Mend the code, or suppress one rule on one line. {_IF_MEANT}",
)
OWNERS = Rule(
    "guardrails/owners-loosened",
    "warning",
    "Files lost their code owners, or someone else may now approve them.",
    "Any one owner's approval is enough, so a new owner loosens as a deleted line does.",
    f"Restore the owners. {_IF_MEANT}",
)
WORKFLOW = Rule(
    "guardrails/workflow-loosened",
    "warning",
    "A workflow got more permissions, or now runs for forks with secrets, or checks less often.",
    "A job's token is open to all that the job runs, and a check that does not start cannot fail.",
    f"Restore the permissions or triggers. {_IF_MEANT}",
)
AGENT = Rule(
    "guardrails/agent-loosened",
    "warning",
    "An agent's permissions or sandbox were loosened.",
    "A project's settings apply to everyone who runs the agent in it.",
    f"Restore the setting, or put it in your personal settings. {_IF_MEANT}",
)
MCP_SERVER = Rule(
    "guardrails/mcp-server",
    "warning",
    "An MCP server was added or changed.",
    "It is new code on every developer's machine, or a new recipient of the project's data. "
    "One that is not pinned can change with no commit.",
    "Undo this. Or have a person check the server, pin its version, and record why with "
    "`p8 decision add ... --amends FILE`.",
)
INSTRUCTIONS = Rule(
    "guardrails/instructions-removed",
    "warning",
    "A file of instructions for agents was deleted or gutted.",
    "Agents stop following what they no longer read. Text that moves to another file is not lost.",
    f"Restore the instructions. {_IF_MEANT}",
)
