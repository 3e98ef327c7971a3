"""Having the law's model draft rules from an instruction file. Their own examples judge them."""

import os
import re
from contextlib import suppress
from importlib.resources import files
from typing import Any, NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.checks.team import rulebook, sources
from p8git.core.errors import CannotJudge
from p8git.core.git.listing import project_paths
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.problems import InvalidFile
from p8git.core.settings import yamlfile
from p8git.core.text import read_document
from p8git.runs.models import answers, asking
from p8git.runs.team import proposals

_MOST_PATHS = 300


class Drafted(NamedTuple):
    kept: dict[str, Any]
    dropped: dict[str, str]  # the reason, by name


def prompt(repo: Repo, law: Law, file: str) -> str:
    """`file` is from the root."""
    text = read_document(os.path.join(repo.root, file))
    if not text.strip():
        raise CannotJudge(f"{file} is empty, so there is nothing to draft rules from.")
    paths = project_paths(repo.root)
    forms = law.vocabulary.schema["properties"]["team"]["additionalProperties"]["properties"]
    keys = [
        f"- `{part}.{key}`: {schema['description']}"
        for part in ("forbid", "unless")
        for key, schema in forms[part]["properties"].items()
    ]
    # One file of each kind in each folder, the shallowest first, shows what `paths` can name.
    kinds = {(os.path.dirname(path), os.path.splitext(path)[1]): path for path in paths}
    samples = sorted(kinds.values(), key=lambda path: path.count("/"))[:_MOST_PATHS]
    material = {
        "instructions": text,
        "sections": "\n".join(s.source for s in sources.sections(law.snapshot, file)) or file,
        "existing_rules": "\n".join(f"{r.name}: {r.why}" for r in rulebook.every(law, paths)),
        "some_files": "\n".join(sorted(samples)),
    }
    task = files(__package__).joinpath("drafting.md").read_text(encoding="utf-8")
    parts = [task.replace("KEYS", "\n".join(keys)), answers.DATA_NOTICE, answers.fenced(material)]
    return mask("\n".join(parts), law)


def draft(repo: Repo, law: Law, file: str, model: str | None = None) -> Drafted:
    if not (model or law.config["models"]):
        raise CannotJudge(
            "the law names no model. Add one under `models:` in .p8.yaml, or run "
            "`p8 rule draft --print-prompt` and give that to any assistant."
        )
    name = model or asking.for_role(law, "rules")
    answer = asking.ask(law, name, prompt(repo, law, file), cwd=repo.root)
    if answer.problem:
        raise CannotJudge(f"{answer.problem}.")
    specs = _rules_in(answer.text)
    if specs is None:
        raise CannotJudge(f"model '{name}' gave no YAML mapping of names to rules.")
    taken = {rule.name: rule for rule in rulebook.every(law, project_paths(repo.root))}
    drafted = Drafted({}, {})
    for rule, spec in specs.items():
        spec = {**spec, "from": spec.get("from") or file} if isinstance(spec, dict) else spec
        if fault := next(proposals.faults(rule, spec, law, repo, taken), None):
            drafted.dropped[rule] = fault[1]
        else:
            drafted.kept[rule] = spec
    return drafted


def _rules_in(text: str) -> dict[str, Any] | None:
    """The last mapping of rules in an answer: fenced, bare, or inside an agent CLI's own JSON."""
    text = answers.without_asides(text)
    fenced = [found[2] for found in re.finditer(r"(?ms)^(`{3,})[^\n]*\n(.*?)^\1", text)]
    values: list[Any] = []
    for candidate in (*reversed(fenced), text):
        with suppress(InvalidFile):
            values.append(yamlfile.parse(candidate, "the answer").data)
    for value in (*values, *answers.objects(text)):
        if not isinstance(value, dict):
            continue
        value = next(
            (value[key] for key in ("team", "rules", *answers.WRAPPERS) if key in value), value
        )
        if isinstance(value, str):
            return _rules_in(value)
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            value = {str(item.pop("name", number)): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict) and (not value or any(map(_is_rule, value.values()))):
            return value
    return None


def _is_rule(value: Any) -> bool:
    return isinstance(value, dict) and ("forbid" in value or "why" in value)
