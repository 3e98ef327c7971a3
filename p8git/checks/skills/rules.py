"""Rules about the files of a skill."""

from p8git.core.findings import Rule

YAML = Rule(
    "skills/yaml",
    "error",
    "A skill's file cannot be read",
    "An agent skips a skill that it cannot parse, and none of its rules apply.",
    "Mend the YAML at this line. `p8 validate` checks it again.",
)
DUPLICATE_KEY = Rule(
    "skills/duplicate-key",
    "error",
    "A key appears twice in one map",
    "YAML keeps only the last one, so the rules under the first vanish in silence.",
    "Merge the two into one key.",
)
SCHEMA = Rule(
    "skills/schema",
    "error",
    "A skill's file has the wrong keys or values",
    "A misspelt key or a value of the wrong type is a rule that never applies.",
    "Correct it. `p8 schema` prints the form of each file.",
)
RULE_TYPE = Rule(
    "skills/rule-type",
    "error",
    "A review rule has an unknown type",
    "No text could be checked against it.",
    "Use regex_match, regex_exclude, contains, length_limit or format_verify.",
)
PATTERN = Rule(
    "skills/pattern",
    "error",
    "A pattern does not compile",
    "No text could be checked against it.",
    "Correct the pattern. In YAML, single quotes keep backslashes as they are.",
)
FRONT_MATTER = Rule(
    "skills/front-matter",
    "error",
    "SKILL.md has no front matter or no description",
    "Agents choose a skill by its description, and skip one that has none.",
    "Start SKILL.md with `name:` and `description:` between two lines of `---`.",
)
MISSING_FILE = Rule(
    "skills/missing-file",
    "error",
    "A file that a skill needs is not there",
    "The agent would work without the checklist, template or rules that the skill promises.",
    "Add the file (and `git add` it), or remove the reference.",
)
BROKEN_LINK = Rule(
    "skills/broken-link",
    "error",
    "A link in a skill leads to no file",
    "An agent follows links for the details, and guesses when one is broken.",
    "Correct the link or add the file. If it is only an example, put it in backticks.",
)
SPEC = Rule(
    "skills/spec",
    "warning",
    "A skill departs from the Agent Skills specification",
    "Most agents load it all the same, but strict ones refuse it.",
    "Follow the specification at agentskills.io.",
)
UNUSED_KEY = Rule(
    "skills/unused-key",
    "warning",
    "A skill's file has a top-level key that p8 does not read",
    "If it is meant as a rule or a fence, it has no effect.",
    "Rename or remove the key. `p8 schema` prints the form of each file.",
)
SHADOWED = Rule(
    "skills/shadowed",
    "warning",
    "Two different skills have one name",
    "A name finds only the first, so the other's rules never apply.",
    "Rename one of the two folders.",
)
IDLE_RULE = Rule(
    "skills/idle-rule",
    "warning",
    "A review rule can never fail",
    "`format_verify` with no format takes its headings from the template, and there are none.",
    "Give the skill a template with headings, or give the rule a `format`.",
)
NOT_LOADED = Rule(
    "skills/not-loaded",
    "warning",
    "Some agents would not find or load a skill",
    "They skip it without a word, and work as if the team had no such skill.",
    "Keep it as NAME/SKILL.md straight under the skills folder, in UTF-8 with no byte order mark.",
)
CUT_SHORT = Rule(
    "skills/cut-short",
    "warning",
    "An unquoted # cuts a skill's name or description short",
    "Agents choose a skill by its description, and never see what follows the #.",
    "Put the value in quotes.",
)
WRONG_CASE = Rule(
    "skills/wrong-case",
    "warning",
    "SKILL.md names one of the skill's files in the wrong case",
    "The agent finds the file on macOS and Windows, and not on Linux.",
    "Write the name as the file has it.",
)
