"""Finding what runs p8 in a pre-commit config, a workflow, an agent's settings or a script."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from p8git.checks.law.callers import Caller, option_powers, scope, script_callers
from p8git.core import settings
from p8git.core.git.snapshot import Blob
from p8git.core.law.agents import KnownAgent, switched_off
from p8git.core.law.paths import (
    LEFTHOOK_CONFIGS,
    PRE_COMMIT_CONFIG,
    SIMPLE_HOOKS_CONFIGS,
    WORKFLOWS,
)
from p8git.core.problems import InvalidFile
from p8git.core.settings import yamlfile
from p8git.core.text import MAX_TEXT_BYTES

_COMMIT = ("pre-commit", "pre-merge-commit")
# Each hook id of `.pre-commit-hooks.yaml`: its stages, and the option that narrows it.
_HOOK_IDS = {
    "p8": (_COMMIT, ""),
    "p8-commit-msg": (("commit-msg",), ""),
    "p8-pre-push": (("pre-push",), ""),
    "p8-skills": (_COMMIT, "--only=skills"),
    "p8-secrets": (_COMMIT, "--only=secrets"),
    "p8-team": (_COMMIT, "--only=team"),
    "p8-decisions": (_COMMIT, "--only=decisions"),
}
_EVENTS = ("pull_request", "pull_request_target", "pull_request_review", "merge_group", "push")
_USUAL_TYPES = ("opened", "synchronize", "reopened")


def find_callers(path: str, blob: Blob | None, agents: Sequence[KnownAgent] = ()) -> list[Caller]:
    """A file that its tool cannot parse runs nothing, so it has no callers."""
    text = (blob.text(MAX_TEXT_BYTES) if blob else None) or ""
    if "p8" not in text.lower():
        return []
    try:
        if path == PRE_COMMIT_CONFIG:
            return list(_pre_commit_hooks(path, _map(yamlfile.parse(text, path).data)))
        if path.startswith(f"{WORKFLOWS}/"):
            return list(_workflow_steps(path, _map(yamlfile.parse(text, path).data)))
        if path in LEFTHOOK_CONFIGS:
            return [*_lefthook_scripts(path, text), *_line_callers(path, text)]
        if path in SIMPLE_HOOKS_CONFIGS and path.endswith(".json"):
            return list(_simple_hooks(path, text))
        if agent := next((a for a in agents if path.startswith(a.hooks_place)), None):
            if agent.has_script:
                return list(_script_events(path, text))
            data = _map(json.loads(re.sub(r"(?m)^ *//.*", "", text)))
            return list(_agent_hooks(path, data, set(switched_off(agent, [path], lambda _: data))))
    except (InvalidFile, ValueError, RecursionError):
        return []
    return _line_callers(path, text)


def _line_callers(path: str, text: str) -> list[Caller]:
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


def _lefthook_scripts(path: str, text: str) -> Iterator[Caller]:
    config = _map(settings.read(path, text).data)
    for event, hook in config.items():
        script = _map(_map(hook).get("scripts")).get("p8")
        if isinstance(script, dict):
            powers = _switched_on(script, "use_stdin")
            limits = _switched_on(script, "skip", "only", "args") | _switched_on(
                hook, "skip", "only"
            )
            limits |= _switched_on(script, "runner") | _switched_on(config, "source_dir")
            caller = Caller(path, f"lefthook's {event} script", f"lefthook {event}", frozenset())
            yield caller.extended(powers, limits, sorted(script.items()))


def _simple_hooks(path: str, text: str) -> Iterator[Caller]:
    data = _map(settings.read(path, text).data)
    for event, script in _map(
        data.get("simple-git-hooks") if path == "package.json" else data
    ).items():
        for caller in script_callers(path, str(script), f"the {event} hook's"):
            yield caller._replace(job=f"simple-git-hooks {event} {caller.job}")


def _pre_commit_hooks(path: str, config: dict[str, Any]) -> Iterator[Caller]:
    for repository in map(_map, _list(config.get("repos"))):
        source = str(repository.get("repo")).removesuffix("/").removesuffix(".git")
        for hook in map(_map, _list(repository.get("hooks"))):
            hook_id, args = str(hook.get("id")), " ".join(map(str, _list(hook.get("args"))))
            limits = _switched_on(hook, "files", "exclude", "types", "types_or", "exclude_types")
            if source == "local":
                found = list(script_callers(path, f"{hook.get('entry')} {args}", ""))
            elif hook_id in _HOOK_IDS:
                powers = frozenset(option_powers(f"{_HOOK_IDS[hook_id][1]} {args}"))
                found = [Caller(path, "", "pre-commit", powers)]
                limits |= _switched_on(hook, "entry", "language", "additional_dependencies")
                others = re.sub(r"--strict|--only[= ]\S+", "", args).split()
                limits |= {f"the argument {word}" for word in others}
            else:
                continue
            limits |= {
                f"`{k}: false`" for k in ("always_run", "pass_filenames") if hook.get(k) is False
            }
            if hook_id in _list(_map(config.get("ci")).get("skip")):
                limits.add("`ci.skip`")
            reach = _stages(hook, config) | (
                _switched_on(hook, "always_run") if source == "local" else set()
            )
            detail = (
                repository.get("rev"),
                config.get("files"),
                config.get("exclude"),
                sorted(hook.items()),
            )
            for caller in found:
                named = caller._replace(name=f"the pre-commit hook '{hook_id}'", source=source)
                yield named.extended(reach, limits, detail)


def _stages(hook: dict[str, Any], config: dict[str, Any]) -> set[str]:
    """The stages at which a hook runs, as powers."""
    own = _HOOK_IDS.get(str(hook.get("id")), ((), ""))[0]
    listed = _list(hook.get("stages", list(own))) or _list(config.get("default_stages")) or _COMMIT
    # pre-commit still takes the old names.
    stages = {re.sub("^(?=commit$|merge-commit$|push$)", "pre-", str(stage)) for stage in listed}
    installed = _list(config.get("default_install_hook_types")) or ["pre-commit"]
    return {f"the stage {stage}" for stage in stages - {"manual", "pre-merge-commit"}} | {
        f"the installed stage {stage}" for stage in stages if stage in installed
    }


def _triggers(on: Any) -> tuple[set[str], set[str]]:
    """Return the powers and the limits in a workflow's `on`."""
    powers, limits = set(), set()
    events = on if isinstance(on, dict) else dict.fromkeys(map(str, _list(on)))
    for event in filter(events.__contains__, _EVENTS):
        kind, filters = event.removesuffix("_target"), _map(events[event])
        if filters.keys() & {"tags", "tags-ignore"} and not filters.keys() & {
            "branches",
            "branches-ignore",
        }:
            continue  # GitHub then runs it for no branch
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
    jobs = _map(workflow.get("jobs"))
    for job in map(_map, jobs.values()):
        steps = list(map(_map, _list(job.get("steps"))))
        scripts = " ".join(str(step.get("run")) for step in steps)
        installs = sorted(url for url in re.findall(r"git\+https://\S+", scripts) if "p8" in url)
        source = " ".join(url.split("@")[0] for url in installs)
        for step in steps:
            limits = filters | _conditions(step) | _own_shell(step, job, workflow)
            limits = limits.union(*map(_conditions, _with_needs(job, jobs)))
            calls = script_callers(path, str(step.get("run", "")), "the workflow's")
            found = [call._replace(source=source) for call in calls]
            for caller in [*found, *_action(path, step)]:
                yield caller.extended(triggers, limits, (sorted(step.items()), installs))


def _with_needs(job: dict[str, Any], jobs: dict[str, Any]) -> list[dict[str, Any]]:
    """A job is skipped, which counts as success, when any job before it is."""
    found = [job]
    for earlier in found:
        needed = (_map(jobs.get(str(name))) for name in _list(earlier.get("needs")))
        found += [other for other in needed if other not in found]
    return found


def _own_shell(step: dict[str, Any], *above: dict[str, Any]) -> set[str]:
    """A shell given as a command line need not run the script at all."""
    places = (step, *(_map(_map(item.get("defaults")).get("run")) for item in above))
    shell = next((str(place["shell"]) for place in places if "shell" in place), "")
    return {f"`shell: {shell}`"} if "run" in step and "{0}" in shell else set()


def _action(path: str, step: dict[str, Any]) -> Iterator[Caller]:
    source, inputs = str(step.get("uses", "")).partition("@")[0].lower(), _map(step.get("with"))
    is_placeholder = str(step.get("uses")).endswith("@" + "0" * 40)  # from `p8 init --github`
    if re.search(r"[/-]p8(git)?\b", source) and not is_placeholder:
        powers = scope("check", re.findall(r"\w+", str(inputs.get("checks") or "")))
        powers |= _switched_on(inputs, "strict", "gates", "audit")
        limits = frozenset(_switched_on(inputs, "advisory"))
        yield Caller(path, "the p8 workflow step", "action", frozenset(powers), limits, source)


def _script_events(path: str, text: str) -> Iterator[Caller]:
    """The events that the script which p8 wrote for an agent hands on."""
    code = re.sub(r"(?m)^\s*//.*", "", text)
    command = re.search(r'"([^"\n]*p8[^"\n]* hook [^"\n]*)"', code)
    for event in re.findall(r'hook_event_name: "(\w+)"', code) if command else ():
        for caller in script_callers(path, command[1] if command else "", f"the {event} hook"):
            yield caller._replace(job=f"{event} {caller.job}", detail=code)


def _agent_hooks(path: str, data: dict[str, Any], off: set[str]) -> Iterator[Caller]:
    for event, groups in _map(data.get("hooks")).items():
        for group in map(_map, _list(groups)):
            tools = [
                t for t in str(group.get("matcher") or "").split("|") if t not in ("", "*", ".*")
            ]
            for hook in map(_map, _list(group.get("hooks")) or [group]):
                command = str(hook.get("command") or hook.get("bash"))
                powers = scope("tool", tools) | _switched_on(hook, "onFailure", "failClosed")
                powers |= {"`|| exit 2`"} if "|| exit 2" in command else set()
                limits = off | _switched_on(hook, "async", "if")
                for caller in script_callers(path, command, f"the {event} hook"):
                    program = command.partition(" hook ")[0]
                    caller = caller._replace(job=f"{event} {caller.job}", source=program)
                    yield caller.extended(powers, limits, sorted(hook.items()))
