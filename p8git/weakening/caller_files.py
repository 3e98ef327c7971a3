"""Finding what runs p8 in a pre-commit config, a workflow, an agent's settings or a script."""

import json
import re
from collections.abc import Iterator
from typing import Any

from p8git.git.snapshot import Blob
from p8git.law import yamlfile
from p8git.law.paths import AGENT_SETTINGS, PRE_COMMIT_CONFIG, WORKFLOWS
from p8git.law.problems import InvalidFile
from p8git.text import MAX_TEXT_BYTES
from p8git.weakening.callers import Caller, option_powers, scope, script_callers

# Each hook id of `.pre-commit-hooks.yaml`: its stage, and the one check that it runs, if so.
_HOOK_IDS = {
    "p8": ("pre-commit", ""),
    "p8-commit-msg": ("commit-msg", ""),
    "p8-pre-push": ("pre-push", ""),
    "p8-skills": ("pre-commit", "--only=skills"),
    "p8-secrets": ("pre-commit", "--only=secrets"),
    "p8-decisions": ("pre-commit", "--only=decisions"),
}
_EVENTS = ("pull_request", "pull_request_target", "pull_request_review", "merge_group", "push")
_USUAL_TYPES = ("opened", "synchronize", "reopened")


def find_callers(path: str, blob: Blob | None) -> list[Caller]:
    """A file that its tool cannot parse runs nothing, so it has no callers."""
    text = (blob.text(MAX_TEXT_BYTES) if blob else None) or ""
    if "p8" not in text.lower():
        return []
    try:
        if path == PRE_COMMIT_CONFIG:
            return list(_pre_commit_hooks(path, _map(yamlfile.parse(text, path).data)))
        if path.startswith(f"{WORKFLOWS}/"):
            return list(_workflow_steps(path, _map(yamlfile.parse(text, path).data)))
        if path.startswith(AGENT_SETTINGS):
            return list(_agent_hooks(path, _map(json.loads(re.sub(r"(?m)^ *//.*", "", text)))))
    except (InvalidFile, ValueError, RecursionError):
        return []
    allowed_to_fail = re.findall(r"allow_failure: *true|when: *(?:manual|never)", text)
    callers = script_callers(path, text, "the call of")
    return [
        c._replace(job=f"{path} {c.job}").extended((), allowed_to_fail, c.detail) for c in callers
    ]


def _map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _switched_on(values: dict[str, Any], *keys: str) -> set[str]:
    on = {
        key: values.get(key)
        for key in keys
        if values.get(key) not in (None, False, "false", "", [])
    }
    return {f"`{key}: {'true' if value is True else value}`" for key, value in on.items()}


def _conditions(item: dict[str, Any]) -> set[str]:
    """What lets a workflow's job or step be skipped, or fail unnoticed."""
    condition = re.sub(r"[\s${}]", "", str(item.get("if", True))).lower()
    always = condition in ("true", "always()", "!cancelled()", "success()")
    return _switched_on(item, "continue-on-error") | (set() if always else {f"`if: {condition}`"})


def _pre_commit_hooks(path: str, config: dict[str, Any]) -> Iterator[Caller]:
    installed = _list(config.get("default_install_hook_types")) or ["pre-commit"]
    skipped_in_ci = _list(_map(config.get("ci")).get("skip"))
    for repository in map(_map, _list(config.get("repos"))):
        source = str(repository.get("repo")).removesuffix("/").removesuffix(".git")
        for hook in map(_map, _list(repository.get("hooks"))):
            hook_id, args = str(hook.get("id")), " ".join(map(str, _list(hook.get("args"))))
            name = f"the pre-commit hook '{hook_id}'"
            limits = _switched_on(hook, "files", "exclude", "types", "types_or", "exclude_types")
            stage, options = _HOOK_IDS.get(hook_id, ("pre-commit", ""))
            if source == "local":
                found = list(script_callers(path, f"{hook.get('entry')} {args}", ""))
            elif hook_id in _HOOK_IDS:
                powers = frozenset(option_powers(args if "--only" in args else f"{options} {args}"))
                found = [Caller(path, name, "pre-commit", powers)]
                limits |= _switched_on(hook, "entry", "language", "additional_dependencies")
                limits |= set(re.findall(r"--help|(?<!\S)-h\b", args))
            else:
                continue
            if not hook.get("always_run", source != "local"):
                limits.add("`always_run: false`")
            if hook_id in skipped_in_ci:
                limits.add("`ci.skip`")
            # pre-commit still takes the old names, "commit" and "push".
            stages = [
                re.sub("^(?=commit$|push$)", "pre-", str(s)) for s in _list(hook.get("stages"))
            ]
            runs = {f"the stage {s}" for s in stages or [stage] if s != "manual"}
            runs |= {f"the installed hook type {s}" for s in stages or [stage] if s in installed}
            for caller in found:
                detail = repository.get("rev"), sorted(hook.items())
                yield caller._replace(name=name, source=source).extended(runs, limits, detail)


def _triggers(on: Any) -> tuple[set[str], set[str]]:
    """Return the powers and the limits in a workflow's `on`."""
    powers, limits = set(), set()
    events = on if isinstance(on, dict) else dict.fromkeys(map(str, _list(on)))
    for event in filter(events.__contains__, _EVENTS):
        kind, filters = event.removesuffix("_target"), _map(events[event])
        types = _list(filters.get("types")) or (_USUAL_TYPES if kind == "pull_request" else ())
        powers |= {f"the trigger {event}", f"the trigger {kind}"} | scope(f"{kind} type", types)
        for key, noun in (("branches", "branch"), ("paths", "path")):
            patterns = list(map(str, _list(filters.get(key))))
            powers |= scope(f"{kind} {noun}", (p for p in patterns if p[:1] != "!"))
            ignored = [
                *_list(filters.get(f"{key}-ignore")),
                *(p[1:] for p in patterns if p[:1] == "!"),
            ]
            limits |= {f"`{key}-ignore: {pattern}` on {kind}" for pattern in ignored}
    return powers, limits


def _workflow_steps(path: str, workflow: dict[str, Any]) -> Iterator[Caller]:
    triggers, filters = _triggers(workflow.get("on"))
    for job in map(_map, _map(workflow.get("jobs")).values()):
        steps = list(map(_map, _list(job.get("steps"))))
        scripts = " ".join(str(step.get("run")) for step in steps)
        installs = sorted(url for url in re.findall(r"git\+https://\S+", scripts) if "p8" in url)
        source = " ".join(url.split("@")[0] for url in installs)
        for step in steps:
            limits = filters | _conditions(job) | _conditions(step)
            calls = script_callers(path, str(step.get("run", "")), "the workflow's")
            found = [call._replace(source=source) for call in calls]
            for caller in [*found, *_action(path, step)]:
                yield caller.extended(triggers, limits, (sorted(step.items()), installs))


def _action(path: str, step: dict[str, Any]) -> Iterator[Caller]:
    source, inputs = str(step.get("uses", "")).partition("@")[0].lower(), _map(step.get("with"))
    is_placeholder = str(step.get("uses")).endswith("@" + "0" * 40)  # from `p8 init --github`
    if re.search(r"[/-]p8(git)?\b", source) and not is_placeholder:
        powers = scope("check", re.findall(r"\w+", str(inputs.get("checks") or "")))
        powers |= _switched_on(inputs, "strict", "gates", "audit")
        limits = frozenset(_switched_on(inputs, "advisory"))
        yield Caller(path, "the p8 workflow step", "action", frozenset(powers), limits, source)


def _agent_hooks(path: str, settings: dict[str, Any]) -> Iterator[Caller]:
    gemini = _map(settings.get("hooksConfig"))
    off = _switched_on(settings, "disableAllHooks") | _switched_on(gemini, "disabled")
    if gemini.get("enabled") is False:
        off.add("`enabled: false`")
    for event, groups in _map(settings.get("hooks")).items():
        for group in map(_map, _list(groups)):
            tools = [
                t for t in str(group.get("matcher") or "").split("|") if t not in ("", "*", ".*")
            ]
            for hook in map(_map, _list(group.get("hooks")) or [group]):
                command = str(hook.get("command") or hook.get("bash"))
                powers = scope("tool", tools) | _switched_on(hook, "onFailure", "failClosed")
                limits = off | _switched_on(hook, "async", "if")
                for caller in script_callers(path, command, f"the {event} hook"):
                    program = command.partition(" hook ")[0]
                    caller = caller._replace(job=f"{event} {caller.job}", source=program)
                    yield caller.extended(powers, limits, sorted(hook.items()))
