"""p8 github"""

import click

from p8git.judge.policy import Asked
from p8git.surfaces.github.action import Inputs, run_action
from p8git.surfaces.github.comment import JOB_TOKEN_LOGIN


@click.command("github", context_settings={"auto_envvar_prefix": "P8"})
@click.option("--comment/--no-comment", default=True, help="Keep a comment on the pull request.")
@click.option(
    "--comment-author", default=JOB_TOKEN_LOGIN, metavar="LOGIN", help="Who the token posts as."
)
@click.option("--advisory", is_flag=True, help="Exit 0 even when the verdict is blocked.")
@click.option("--strict", is_flag=True, help="Let warnings block.")
@click.option("--checks", default="", metavar="CHECK[,CHECK]", help="Run only these checks.")
@click.option("--sarif", metavar="FILE", help="Also write the verdict here, as SARIF.")
@click.option("--gates", is_flag=True, help="Run the law's gates on the checkout.")
@click.option("--audit", is_flag=True, help="Ask the law's auditors.")
def command(
    comment: bool,
    comment_author: str,
    advisory: bool,
    strict: bool,
    checks: str,
    sarif: str | None,
    gates: bool,
    audit: bool,
) -> int:
    """Judge the event that started a GitHub Actions job.

    This is the Action's entry. It reads the runner's GITHUB_* variables, and the token from
    GITHUB_TOKEN. An option can also be set as a variable: P8_STRICT=true for --strict.
    """
    asked = Asked(checks.replace(",", " ").split(), strict, gates, audit)
    return run_action(Inputs(asked, comment, comment_author, advisory, sarif))
