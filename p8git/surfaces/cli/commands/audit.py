"""p8 audit"""

import click

from p8git.core.errors import CannotJudge
from p8git.core.findings import Verdict
from p8git.core.git.repo import Repo
from p8git.core.text import printable, read_document, to_stderr
from p8git.judge.force import law_in_force
from p8git.judge.request import Request, change_for
from p8git.runs.audit.auditing import audit, choose, prepare
from p8git.runs.audit.prompt import brief_from
from p8git.surfaces.cli.options import format_option, timeout_option, transcript_option
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import PASSED, show


@click.command("audit")
@click.option("--deep", is_flag=True, help="Run the correctness, goal and security auditors.")
@click.option("--auditor", "names", metavar="NAME", multiple=True, help="Run only this auditor.")
@click.option("--goal", metavar="TEXT", multiple=True, help="What the user asked for.")
@transcript_option
@click.option("--intent", metavar="TEXT", default="", help="What the writer says the change does.")
@click.option("--report", metavar="FILE", help="The same, from a file (- for stdin).")
@click.option("--staged", is_flag=True, help="Audit the index against HEAD.")
@click.option("--base", metavar="REF", help="Audit as a pull request into REF.")
@click.option("--head", metavar="REF", help="With --base: the branch to audit.  [default: HEAD]")
@click.option("--model", metavar="NAME", help="Use this entry of `models` for every auditor.")
@timeout_option("Give up sooner than the model's own time-out.")
@click.option("--print-prompt", is_flag=True, help="Show what would be sent, and send nothing.")
@click.option("--strict", is_flag=True, help="Let warnings block.")
@format_option(FORMATS)
def command(
    deep: bool,
    names: tuple[str, ...],
    goal: tuple[str, ...],
    transcript: str | None,
    intent: str,
    report: str | None,
    staged: bool,
    base: str | None,
    head: str | None,
    model: str | None,
    timeout: float | None,
    print_prompt: bool,
    strict: bool,
    form: str,
) -> int:
    """Have a model read a change against the user's goal.

    With no option, the change is all that this branch would bring. Models and auditors come from
    the law in force. A blocker must quote a changed line; otherwise it is only a note.
    """
    account = "" if report is None else read_document(report)
    brief = brief_from(goal, transcript, f"{intent}\n\n{account}".strip())
    with Repo() as repo:
        change = change_for(repo, Request(staged, base, head))
        law = law_in_force(change)
        if law.snapshot is change.head and change.head.commit not in (None, repo.head):
            raise CannotJudge(
                f"only {head} has a .p8.yaml, and p8 runs no command that a change names for "
                "itself. Read it, then check it out to audit it."
            )
        if print_prompt:
            chosen, _ = choose(change, law, deep=deep, names=names)
            for prompt in prepare(change, law, brief, chosen)[1].values():
                print("\n".join(map(printable, prompt.text.split("\n"))))
            return PASSED
        outcome = audit(
            change,
            law,
            brief,
            deep=deep,
            names=names,
            model=model,
            timeout=timeout,
            progress=lambda line: to_stderr(printable(line)),
        )
        empty = Verdict((), (), (), None, change.base.commit, change.head.commit, strict=strict)
        verdict = empty._replace(scope=f"audit of {change.scope}", law=law.origin)
        return show(verdict.extended("audit", outcome), form)
