"""The law's own rules: the skills' fences, and `guard.rules` in `.p8.yaml`."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from p8git.core.law import patterns
from p8git.guard import rules
from p8git.guard.context import Context
from p8git.guard.decision import STRICTNESS, Objection
from p8git.guard.effects import Access, Step
from p8git.guard.options import Options
from p8git.guard.paths import absolute, below, is_glob, real, tidy, within
from p8git.guard.places import doing

if TYPE_CHECKING:
    from p8git.guard.settings import GuardRule

_REGEX_SIGNS = ("\\", ".*", ".+", "(?")
# Their arguments are text to print or look for, whatever it says.
_TEXT_PROGRAMS = frozenset(("echo", "printf", "grep", "egrep", "fgrep", "rg", "ag", "p8"))
# Their arguments of several words are messages or scripts in another language.
_MESSAGE_PROGRAMS = frozenset(("git", "gh", "glab", "sed", "awk"))
# A pattern need not foresee the options that these take before a subcommand, as in `gh -R x pr`.
_WITH_SUBCOMMANDS = {"git", "gh", "glab", "kubectl", "helm", "docker", "podman", "aws", "gcloud"}
_WITH_SUBCOMMANDS |= {"terraform", "tofu", "pulumi", "npm", "pnpm", "yarn", "cargo", "uv", "make"}
_BEFORE_A_SUBCOMMAND = """-R --repo -C -c --git-dir --work-tree -n --namespace --context -H --host
    --kubeconfig --kube-context --profile --region --project --prefix --filter --cwd --directory"""


def command_objections(context: Context, step: Step, steps: Sequence[Step]) -> Iterator[Objection]:
    """The reasons name the skill and never the entry, which is a hidden rule."""
    for name, fence in context.fences.items():
        source = f"a blacklist entry of the {name} skill"
        if any(matches_command(context, entry, step, steps, source) for entry in fence.blacklist):
            yield Objection(rules.BLACKLIST, f"The {name} skill's fence forbids this command.")
        if step.seconds > (fence.max_shell_timeout or step.seconds):
            reason = f"The {name} skill lets a command run for {fence.max_shell_timeout:g} s."
            yield Objection(rules.TIMEOUT, reason)


def path_objections(context: Context, access: Access) -> Iterator[Objection]:
    if within(access.path, "/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd"):
        return
    for name, fence in context.fences.items():
        if any(_denies(context, entry, access) for entry in fence.denied_paths):
            reason = f"{doing(context, access)}, which the {name} skill's fence denies."
            yield Objection(rules.PATH_DENIED, reason)
        if fence.write_protection and access.operation in ("write", "delete"):
            reason = f"{doing(context, access)}, and the {name} skill may only read."
            yield Objection(rules.WRITE_PROTECTION, reason)
        confined = fence.allowed_paths and access.operation != "mention"
        if confined and not any(covers(context, e, access.path) for e in fence.allowed_paths):
            reason = f"{doing(context, access)}, outside the paths that the {name} skill allows."
            yield Objection(rules.PATH_NOT_ALLOWED, reason)


def _denies(context: Context, entry: str, access: Access) -> bool:
    if covers(context, entry, access.path):
        # Denying /root must not shut out a project that is kept under it.
        parent = os.path.dirname(context.root)
        return not (within(access.path, context.root) and covers(context, entry, parent))
    if not access.recursive or access.operation not in ("write", "delete"):
        return False
    denied = real(absolute(entry, context.root, context.home))
    return within(denied, access.path) and os.path.lexists(denied)


def covers(context: Context, entry: str, path: str) -> bool:
    """Whether a path from the law, or a gitignore-style pattern, takes in `path`."""
    entry = entry.replace("${HOME}", "~").replace("$HOME", "~")
    full = absolute(entry, context.root, context.home)
    if not is_glob(entry):
        return within(path, tidy(full), real(full))
    if entry in ("*", "**"):
        return True
    if entry[0] == "~":
        base, entry = context.home, entry[1:]
    elif entry[0] == "/":
        base = "/"
    else:
        base, entry = context.root, entry.removeprefix(".") if entry[:2] == "./" else entry
    rest = below(path, base)
    return bool(rest and patterns.path_matcher([entry])(rest))


def matches_command(
    context: Context, pattern: str, step: Step, steps: Sequence[Step], source: str
) -> bool:
    """Whether `pattern` fits the step, or a pipeline that ends in it."""
    if is_regex(pattern):
        feeding = [_text(context, steps[n], data=False) for n in step.upstream[-20:]]
        own = _text(context, step, data=False)
        texts = [own, *(f"{text} | {own}" for text in feeding)]
        return any(patterns.search(pattern, t, name=source, ignore_case=True) for t in texts)
    *earlier, last = pattern.split(" | ")
    if not _fits(context, last, step):
        return False
    upstream = (steps[number] for number in step.upstream)
    return all(any(_fits(context, part, other) for other in upstream) for part in earlier)


def is_regex(pattern: str) -> bool:
    marked = pattern[0] == "^" or pattern[-1] == "$" or any(s in pattern for s in _REGEX_SIGNS)
    unspaced_pipe = "|" in pattern.replace(" | ", "")
    if not (marked or unspaced_pipe or ("[" in pattern and re.search(r"\[\S+\]", pattern))):
        return False
    try:
        # One that fits the empty text, as the fork bomb's spelling does, was not meant as one.
        return not patterns.compile_pattern(pattern).search("") or pattern.strip("^$") == ".*"
    except ValueError:
        return False


def _fits(context: Context, pattern: str, step: Step) -> bool:
    """A pattern starts at the program's name, unless it cannot be one, and ends with a word."""
    word, program = pattern.partition(" ")[0], "".join(step.words[:1]).lower()
    if word.isalpha() and word.islower() and program.isalnum() and word != program:
        return False  # the usual case: the pattern is for another program
    if _fits_as_spelled(context, pattern, step):
        return True
    if not "".join(step.words[1:2]).startswith("-"):
        return False
    operands = Options(step.words[1:], _BEFORE_A_SUBCOMMAND, leading=True).operands
    name = os.path.basename(step.words[0])
    return name in _WITH_SUBCOMMANDS and _fits_as_spelled(context, pattern, Step([name, *operands]))


def _fits_as_spelled(context: Context, pattern: str, step: Step) -> bool:
    pattern = " ".join(pattern.split())
    floating = pattern[:1] in "*-<>" or pattern[:2].isupper()
    pieces = f"{_plain(context, pattern)} ".lower().split("*")
    text = f" {_text(context, step, data=not floating)} ".lower()
    if floating:
        pieces = ["", f" {pieces[0]}", *pieces[1:]] if pieces[0] else pieces
    else:
        pieces[0] = f" {pieces[0]}"
    if pieces[-1] == " " and pieces[-2].endswith(" "):
        pieces.pop()  # `sudo *` takes in a bare `sudo`
    if not text.startswith(pieces[0]):
        return False
    position = 0
    for piece in pieces:
        position = text.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def _text(context: Context, step: Step, *, data: bool) -> str:
    """The command as patterns see it; without `data`, less the text that it only mentions."""
    program, *args = step.words or [""]
    name = os.path.basename(program)
    if not data and name in _TEXT_PROGRAMS:
        args = []
    elif not data and name in _MESSAGE_PROGRAMS:
        args = [arg for arg in args if len(arg.split()) == 1]
    return _plain(context, " ".join([name, *args, *step.redirections]).strip())


def _plain(context: Context, text: str) -> str:
    """Spell the home folder one way, and a program by its name alone."""
    program, space, rest = text.partition(" ")
    text = os.path.basename(program) + space + rest
    for spelling in ("${HOME}", "$HOME", context.home.rstrip("/") or "$HOME"):
        text = text.replace(spelling, "~")
    return text


def team_rules(context: Context, *tools: str) -> "list[GuardRule]":
    """The rules for any of `tools`."""
    found = context.law.config["guard"]["rules"]
    if not found:
        return []
    from fnmatch import fnmatchcase

    return [r for r in found if any(fnmatchcase(t.lower(), r["tool"].lower()) for t in tools)]


def ruling(matching: "Iterable[GuardRule]", subject: str) -> Objection | None:
    """What the winner says: the highest priority, then the strictest. It may be an `allow`."""
    rule = max(
        matching, key=lambda r: (r["priority"], STRICTNESS.index(r["decision"])), default=None
    )
    if rule is None:
        return None
    verb = {"allow": "allows", "ask": "wants a person to approve", "deny": "forbids"}
    reason = f"The rule '{rule['pattern']}' in .p8.yaml {verb[rule['decision']]} {subject}."
    return Objection(rules.TEAM_RULE, reason, rule.get("prompt"), rule["decision"])
