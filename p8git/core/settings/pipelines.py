"""The scripts that CI files and task runners hold, each with the shell that would run it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from p8git.core import settings
from p8git.core.settings.document import Document, Location, as_list, as_map, children, leaves
from p8git.core.settings.scripts import Shell

_COMMAND_KEY = r"run|(?:.*_)?script|commands?|cmds?|bash|pwsh|sh|entry"
_TRUE = r"(?:\$\{\{ *)?[\"']?(?i:true|yes|always\(\))"
_FORGIVING = ("continue-on-error", "continueOnError", "allow_failure", "soft_fail", "ignore_error")
_MUTING_VALUES = {
    **dict.fromkeys((*_FORGIVING, "ignore_outcome"), _TRUE),
    **dict.fromkeys(("if", "condition"), r"(?:\$\{\{ *)?[\"']?[fF]alse\b|.*&& *false[ }]*$"),
    "when": r"manual|never",
}
_STRICT = Shell(errexit=True, pipefail=True)
# By a part of the file's path. Other services stop at the first failure, but not inside a pipe.
_SHELLS = {"gitlab": _STRICT, ".circleci": _STRICT, "Taskfile": _STRICT, "azure": Shell()}
_RULE = r"@?[^\s#=:][^=:]*:(?!=)"  # the line that opens a recipe
_VARIABLE = r"(?m)^(?:export +)?([\w.]+) *(?:(\+)|[:?]*)= *([^#\n]*)"
_JENKINS_STEP = r"""\b(?:sh|bat)[ (]+(?:script: *)?('''|\"""|'|")((?s:.*?))(?<!\\)\1(.*)"""


class Script(NamedTuple):
    text: str
    lines: tuple[int, ...]  # where each of its lines stands in the file
    shell: Shell
    muted_at: int | None = None  # the line of a setting that makes its status moot
    name: str = ""  # of a step
    task: str = ""  # its name in `package.json`
    is_action: bool = False  # its text only names a GitHub action or a pre-commit hook

    def line(self, offset: int) -> int:
        return self.lines[self.text.count("\n", 0, offset)]


def scripts(path: str, text: str) -> list[Script]:
    """Raise InvalidFile for a settings file that does not parse."""
    name = path.rpartition("/")[2].lower()
    if name.endswith(("makefile", "justfile")):
        return list(_recipes(text))
    if name == "jenkinsfile":
        return list(_jenkins_steps(text))
    if settings.format_of(path) is None:
        shebang = text.partition("\n")[0] if text.startswith("#!") else ""
        return [_script(enumerate(text.split("\n"), 1), Shell().given(shebang))]
    document = settings.read(path, text)
    if name == "package.json":
        runs = as_map(as_map(document.data).get("scripts")).items()
        return [
            _script([(document.line(("scripts", task)), str(run))], Shell())._replace(task=task)
            for task, run in runs
        ]
    shell = next((shell for part, shell in _SHELLS.items() if part in path), Shell(errexit=True))
    by_hand = list(triggers(document.data)) == ["workflow_dispatch"]
    found = list(_walk(document, (), shell, document.line(("on",)) if by_hand else None))
    if name == "tox.ini":
        return [line for script in found for line in _tox_commands(script)]
    return _without_idle_jobs(document, found) if name == ".gitlab-ci.yml" else found


def triggers(workflow: Any) -> dict[str, Any]:
    """A GitHub workflow's events, each with its filters."""
    on = as_map(workflow).get("on")
    return on if isinstance(on, dict) else dict.fromkeys(map(str, as_list(on)))


def _script(numbered: Iterable[tuple[int, str]], shell: Shell) -> Script:
    lines = [(number, line) for number, text in numbered for line in text.split("\n")]
    # The shell never sees a template's braces.
    text = re.sub(r"\$?\{\{ *([^\n]*?) *\}\}", _placeholder, "\n".join(line for _, line in lines))
    return Script(text, tuple(number for number, _ in lines), shell)


def _placeholder(template: re.Match[str]) -> str:
    return "$" + re.sub(r"\W+", "_", template[1])


def _walk(document: Document, at: Location, shell: Shell, muted_at: int | None) -> Iterator[Script]:
    value = document.data
    for key in at:
        value = value[key]
    own = as_map(value)
    for key, pattern in _MUTING_VALUES.items():
        # GitLab's `rules` hold only under their own conditions.
        if key in own and re.match(pattern, str(own[key])) and "rules" not in at:
            muted_at = document.line((*at, key))
    if action := own.get("uses") or (at[-2:-1] == ("hooks",) and own.get("id")):
        if own.get("stages") == ["manual"]:
            muted_at = document.line((*at, "stages"))
        words = [str(action).partition("@")[0], *map(str, as_list(own.get("args")))]
        named = _script([(document.line(at), " ".join(" ".join(words).split()))], shell)
        yield named._replace(muted_at=muted_at, is_action=True)
    shell = _shell_of(own, shell)
    for key, child in children(value):
        if re.fullmatch(_COMMAND_KEY, str(key)):
            # Of a list of commands, each is checked.
            runner = shell._replace(errexit=True) if isinstance(child, list) else shell
            script = _script(_numbered(document, child, (*at, key)), runner)
            name = str(own.get("name", "")) if key == "run" else ""
            yield script._replace(muted_at=muted_at, name=name)
        if isinstance(child, dict | list):
            yield from _walk(document, (*at, key), shell, muted_at)


def _shell_of(part: dict[str, Any], outer: Shell) -> Shell:
    named = part.get("shell") or as_map(as_map(part.get("defaults")).get("run")).get("shell")
    if named == "sh":
        return Shell(errexit=True)
    if re.match(r"\S*\b(?:ba|z)?sh ", str(named)):
        return Shell().given(str(named))
    # GitHub's `bash` is strict. PowerShell is not, but keeps a program's status through a pipe.
    return _STRICT if named or str(part.get("runs-on")).startswith("windows") else outer


def _numbered(document: Document, script: Any, at: Location) -> Iterator[tuple[int, str]]:
    """The lines of a script that is text, or a list of texts, each with its place in the file."""
    for location, text in leaves(script, at):
        if isinstance(text, str) and all(isinstance(key, int) for key in location[len(at) :]):
            for line in text.split("\n"):
                yield document.line(location, line.strip() if "\n" in text else ""), line


def _recipes(text: str) -> Iterator[Script]:
    """Make and just give each line a shell of its own, unless they are told otherwise."""
    variables = _variables(text)
    options = [variables.get(name, "") for name in ("SHELL", ".SHELLFLAGS")]
    options += re.findall(r"(?m)^set shell(.*)", re.sub(r"[\"',]", " ", text))
    shell = Shell().given(" ".join(options))
    shell = shell._replace(pipefail=shell.pipefail or "pipefail" in variables.get("SHELLOPTS", ""))
    ignores = re.search(r"(?m)^\.IGNORE *: *$|^MAKEFLAGS\b.*(?:\s-i\b|--ignore-errors)", text)
    muted_at = text.count("\n", 0, ignores.start()) + 1 if ignores else None
    for body in _bodies(text):
        lines = [(number, _expanded(line, variables)) for number, line in body]
        if lines[0][1].startswith("#!"):
            yield _script(lines, Shell().given(lines[0][1]))
        elif re.search(r"(?m)^\.ONESHELL", text):
            yield _script([(n, line.lstrip("@")) for n, line in lines], shell)
        else:
            for script in (_prefixed(n, line, shell) for n, line in lines):
                yield script._replace(muted_at=script.muted_at or muted_at)


def _variables(text: str) -> dict[str, str]:
    variables: dict[str, str] = {}
    for name, adds, value in re.findall(_VARIABLE, text.replace("\\\n", " ")):
        variables[name] = f"{variables.get(name, '') if adds else ''} {value}".strip()
    return variables


def _bodies(text: str) -> list[list[tuple[int, str]]]:
    bodies: list[list[tuple[int, str]]] = []
    in_rule = False
    for number, line in _joined(enumerate(text.split("\n"), 1)):
        if line[:1] in ("\t", " ") and in_rule and line.strip():
            bodies[-1].append((number, line.strip()))
        elif re.match(_RULE, line):
            in_rule = True
            inline = line.partition(";")[2].strip() if "#" not in line else ""
            bodies.append([(number, inline)] if inline else [])
    return [body for body in bodies if body]


def _joined(numbered: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    lines: list[tuple[int, str]] = []
    for number, line in numbered:
        if lines and lines[-1][1].endswith("\\"):
            lines[-1] = lines[-1][0], f"{lines[-1][1][:-1]} {line.strip()}"
        else:
            lines.append((number, line))
    return lines


def _expanded(line: str, variables: dict[str, str]) -> str:
    def value(use: re.Match[str]) -> str:
        return "make" if use[1] == "MAKE" else variables.get(use[1], f"${use[1]}")

    for _ in range(3):  # a variable may name another
        line = re.sub(r"(?<!\$)\$[({]([\w.]+)[)}]", value, line[:10_000])
    return line.replace("$$", "$")


def _prefixed(number: int, line: str, shell: Shell) -> Script:
    """To make, just and tox, a dash before a command means that it may fail."""
    command = line.lstrip("@+- \t")
    is_ignored = "-" in line.removesuffix(command)
    return _script([(number, command)], shell)._replace(muted_at=number if is_ignored else None)


def _tox_commands(script: Script) -> Iterator[Script]:
    for number, line in _joined(zip(script.lines, script.text.split("\n"), strict=False)):
        command = _prefixed(number, re.sub(r"^[\w!,{}.-]+: ", "", line), script.shell)
        yield command._replace(muted_at=command.muted_at or script.muted_at)


def _jenkins_steps(text: str) -> Iterator[Script]:
    code = re.sub(r"(?m)^\s*?//.*", lambda comment: "\n" * comment[0].count("\n"), text)
    for step in re.finditer(_JENKINS_STEP, code):
        first = code.count("\n", 0, step.start(2)) + 1
        script = _script(enumerate(step[2].split("\n"), first), Shell(errexit=True))
        is_ignored = "returnStatus: true" in step[3]
        yield script._replace(muted_at=script.lines[-1] if is_ignored else None)


def _without_idle_jobs(document: Document, found: list[Script]) -> list[Script]:
    """GitLab runs no job whose name starts with a dot, unless another job builds on it."""
    mentioned = {value for _, value in leaves(document.data)}
    for name in as_map(document.data):
        if name.startswith(".") and name not in mentioned:
            for idle in _walk(document, (name,), _STRICT, None):
                found.remove(next(script for script in found if script[:2] == idle[:2]))
                if all(other.text != idle.text for other in found):  # else an alias runs it
                    found.append(idle._replace(muted_at=document.line((name,))))
    return found
