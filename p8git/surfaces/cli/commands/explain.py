"""p8 explain"""

import click

from p8git.core.errors import CannotJudge, nearest
from p8git.core.law.extending import preset_text
from p8git.judge.catalogue import VOCABULARY
from p8git.surfaces.output.rules import describe_rule, list_rules, rules_page


@click.command("explain")
@click.argument("rule", required=False)
@click.option("--markdown", is_flag=True, help="Print every rule as one Markdown page.")
def command(rule: str | None, markdown: bool) -> None:
    """Say why a rule exists and how to comply.

    With a check's name, or nothing, list the rules. With a preset, such as p8:strict, print it.
    """
    rules = VOCABULARY.rules
    if markdown:
        print(rules_page(), end="")
    elif rule and rule.partition("/")[0] == "team":
        from p8git.surfaces.cli.commands.rule import explain

        explain(rule)
    elif rule and rule.startswith("p8:"):
        print(preset_text(rule), end="")
    elif rule in rules:
        print(describe_rule(rules[rule]))
    elif rule is None or rule in VOCABULARY.prefixes:
        print(list_rules(r for r in rules.values() if rule is None or r.id.startswith(f"{rule}/")))
    else:
        hint = nearest(rule, list(rules)) or " `p8 explain` lists the rules."
        raise CannotJudge(f"unknown rule '{rule}'.{hint}")
