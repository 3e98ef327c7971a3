"""Rules about a report and the skill that it follows."""

from p8git.core.findings import Rule

SKILL_RULE = Rule(
    "report/rule",
    "error",
    "The report breaks a review rule of its skill.",
    "A skill's rules say what a reader needs from this kind of work. They are kept from the "
    "author, so that the report is written for the reader and not for the pattern.",
    "Mend the report as the finding says; the skill's SKILL.md and template show what it wants.",
)
UNFILLED = Rule(
    "report/unfilled",
    "error",
    "The report still has blanks of its skill's template.",
    "An untouched template has every heading and says nothing.",
    "Replace each blank with what is true of this change, or say why it does not apply.",
)
EMPTY_SECTION = Rule(
    "report/empty-section",
    "error",
    "A section that the skill asks for has nothing under it.",
    "A reader cannot tell whether there was nothing to say or the step was skipped.",
    "Write under the heading, outside any comment. If it does not apply, say why.",
)
PADDING = Rule(
    "report/padding",
    "error",
    "The report repeats itself.",
    "Repeating a line makes a report look complete without telling the reader more.",
    "Say it once, and answer each section in its own words.",
)
NO_SKILL = Rule(
    "report/no-skill",
    "error",
    "The law requires a skill, and the report follows none that has rules.",
    "With `report.require_skill`, leaving the skill out must not be a way around its rules.",
    "Add a line `Skill: NAME` to the report and fill in that skill's template (see `p8 list`).",
)
UNKNOWN_SKILL = Rule(
    "report/unknown-skill",
    "warning",
    "The report names a skill that is not in force.",
    "No rules ran, though the report looks as if it followed some.",
    "Correct the `Skill:` line (`p8 list` shows the skills), or remove it.",
)
NO_RULES = Rule(
    "report/no-rules",
    "note",
    "The report's skill has no review rules.",
    "A pass says little when there was nothing to fail.",
    "Follow a skill that has rules, or first merge a change that adds some to this one's "
    "references/guidelines.yaml.",
)
