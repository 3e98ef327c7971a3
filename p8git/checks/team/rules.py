"""Rules about a team's rules. Their ids start with `law/`, as every `team/` name is the team's."""

from p8git.core.findings import Rule

IGNORED_FILE = Rule(
    "law/ignored-file",
    "warning",
    "A .p8.yaml in a folder is ignored",
    "A folder's file can only add team rules. One that holds other settings is not read at all, "
    "so its rules bind nobody.",
    "Keep only `version` and `team` in it, and move the rest to the root's .p8.yaml.",
)
DEAD_RULE = Rule(
    "law/dead-rule",
    "warning",
    "A team rule may never match",
    "A rule that matches nothing looks just like a rule that everyone keeps.",
    "Correct its `paths`, or give it a `bad` example, which `p8 validate` tries.",
)
STALE_SOURCE = Rule(
    "law/stale-source",
    "warning",
    "A team rule has outlived what it comes from",
    "The decision or section in its `from` was superseded or is gone, and the rule still binds.",
    "Point `from` at what holds now, or remove the rule with a decision that amends its file.",
)
