"""p8 review"""

import click

from p8git.checks.report import against_skill, choice
from p8git.core.findings import CheckStatus, Verdict
from p8git.core.git.snapshot import Disk
from p8git.core.law.skills import Skill, built_in_skills, find_skills, look_up, named
from p8git.core.prose.markdown import read
from p8git.core.text import read_document
from p8git.judge import settle
from p8git.judge.force import law_on_disk
from p8git.surfaces.cli.options import format_option, project_root
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("review")
@click.argument("file")
@click.option("--skill", "name", metavar="NAME", required=True, help="The skill to review against.")
@click.option(
    "--lang",
    type=click.Choice(["en", "zh"]),
    help="The language of a built-in skill, or of an unedited copy of one.",
)
@format_option(FORMATS)
def command(file: str, name: str, lang: str | None, form: str) -> int:
    """Review the report in FILE (- for stdin) against a skill. It needs no repository.

    The skill is sought on disk, in this folder and then at the repository's root, and then among
    the built-in ones. To compare a report with the diff as well, use `p8 check --report`.
    """
    root = project_root()
    law = law_on_disk(root)
    text = read_document(file)
    skill = _skill(name, root, text, lang)
    path = None if file == "-" else file
    outcome = against_skill(text, skill, path)
    verdict = Verdict(
        findings=settle(outcome.findings, law),
        checks=[CheckStatus("report", ran=True)],
        score=outcome.score,
        scope=f"{path or 'standard input'} against {skill.folder}",
    )
    return show(verdict, form)


def _skill(name: str, root: str, text: str, language: str | None) -> Skill:
    on_disk = [*find_skills(Disk(".")), *find_skills(Disk(root))]
    skill = named([*on_disk, *built_in_skills()], name)
    if look_up(on_disk, name) and not (language and choice.is_copy_of_built_in(skill)):
        return skill
    return choice.built_in(skill.name, read(text), language)
