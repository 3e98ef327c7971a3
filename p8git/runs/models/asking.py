"""Asking a model that the law names: an agent CLI, or an OpenAI-compatible endpoint."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge, nearest
from p8git.core.law.law import Law
from p8git.core.schemas import Schema
from p8git.runs import NESTED_VARIABLE, processes
from p8git.runs.gates.running import child_environment

if TYPE_CHECKING:
    from p8git.runs.models.settings import Model


class Answer(NamedTuple):
    text: str  # all that arrived, even if there was a problem; not masked
    problem: str | None = None  # why it is not whole, such as "model 'x' timed out after 9 s"


def named(law: Law, name: str) -> "Model":
    models: dict[str, Model] = law.config["models"]
    if name not in models:
        hint = nearest(name, list(models)) or " Add it under `models:` in .p8.yaml."
        raise CannotJudge(f"the law in force ({law.origin}) has no model '{name}'.{hint}")
    return models[name]


def for_role(law: Law, role: str, preferred: str | None = None) -> str:
    """The name of the model that serves an auditor, or `capture`."""
    audit, models = law.config["audit"], list(law.config["models"])
    if name := audit["roles"].get(role) or preferred or audit["model"]:
        return str(name)
    if len(models) == 1:
        return str(models[0])
    raise CannotJudge(
        f"the law in force ({law.origin}) names no model to audit with. Add one under `models:` "
        "in .p8.yaml and name it in `audit.model`; it applies once it is on the protected branch."
    )


def ask(
    law: Law,
    name: str,
    prompt: str,
    *,
    cwd: str,
    timeout: float | None = None,
    schema: Schema | None = None,
    on_output: Callable[[str], None] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> Answer:
    """Send a prompt, with its secrets masked. A model's failure is a `problem`, never an error.

    `timeout` can only shorten the model's own. An endpoint is asked to keep to `schema`.
    `on_output` gets a CLI's lines as they come, not masked.
    """
    model = named(law, name)
    limit = model["timeout"] if timeout is None else min(timeout, model["timeout"])
    prompt = mask(prompt, law)
    if "url" in model:
        from p8git.runs.models.endpoint import complete

        text, problem = complete(model, prompt, schema, limit, stop)
    else:
        text, problem = _run(law, model["command"], prompt, cwd, limit, on_output, stop)
    if problem is None and not text.strip():
        problem = "gave an empty answer"
    return Answer(text, problem and mask(f"model '{name}' {problem}", law)[:400])


def _environment(law: Law, cwd: str) -> dict[str, str]:
    """An agent may go by these names for its folder, and so edit the one that p8 was run in."""
    stale = {"OLDPWD", "INIT_CWD", *(agent.project_variable for agent in law.vocabulary.agents)}
    kept = {name: value for name, value in child_environment().items() if name not in stale}
    return kept | {"PWD": cwd, NESTED_VARIABLE: "1"}


def _run(
    law: Law,
    command: list[str],
    prompt: str,
    cwd: str,
    timeout: float,
    on_output: Callable[[str], None] | None,
    stop: Callable[[], bool],
) -> tuple[str, str | None]:
    try:
        done = processes.run(
            command,
            cwd=cwd,
            timeout=timeout,
            env=_environment(law, cwd),
            stdin=prompt.encode(errors="replace"),
            on_output=on_output,
            split_errors=True,
            stop=stop,
        )
    except CannotJudge as error:
        return "", f"did not start: {error}"
    if done.status is None:
        return done.output, "was stopped" if stop() else f"timed out after {round(timeout, 1):g} s"
    if done.status:
        last_words = (done.errors.strip() or done.output.strip()).rpartition("\n")[2]
        return done.output, f"exited with status {done.status}: {last_words}".removesuffix(": ")
    return done.output, None
