"""Drawing a finding at error level, then doing what its fix says."""

import json
import re
import shlex
import shutil
from collections.abc import Callable
from typing import NamedTuple

from tests.scratch import Scratch

REASONS = ["--context", "It was agreed in May", "--decision", "Go on", "--rationale", "It is cheap"]
AMEND = "p8 decision add ... --amends .p8.yaml"


class Work(Scratch):
    """A branch in the making, with the texts that describe it and the finding that stopped it."""

    def __init__(self, path):
        super().__init__(path)
        self.message, self.report, self.is_committed = "Change the shop", None, False
        self.finding, self.errors, self.ran = None, [], []

    def p8(self, *args):
        self.ran.append(" ".join(["p8", *map(str, args)]))
        return super().p8(*args)

    def do(self, steps):
        """A step is files to write, a p8 or git command that succeeds, or a function of this."""
        for step in steps if isinstance(steps, list) else [steps]:
            if isinstance(step, dict):
                self.write(step)
            elif isinstance(step, str):
                self._type(step)
            else:
                step(self)

    def _type(self, command):
        program, *words = shlex.split(command.replace("TEXT", "'It is meant'"))
        if words[:2] == ["decision", "add"]:
            title = f"Settle point {len(self.ran)}"
            words = [*words[:2], title, *REASONS, *(word for word in words[2:] if word != "...")]
        result = self.p8(*words) if program == "p8" else self.run(program, *words)
        assert result.code == 0, f"{command}: {result.text}"

    def beside(self, name, text):
        """A file outside the repository."""
        (self.path.parent / name).write_text(text)
        return self.path.parent / name

    def save(self):
        """Make all the work one commit."""
        self.stage()
        options = ["--amend"] * self.is_committed + ["--allow-empty", "--allow-empty-message"]
        self.git("commit", *options, "-m", self.message)
        self.is_committed = True


def on_branch(work):
    work.save()
    return work.check(*(["--report", work.beside("report.md", work.report)] if work.report else ()))


def at_commit(work):
    """A commit hook takes the law at HEAD, so what it lets by must pass as a branch too."""
    work.stage()
    staged = work.check("--staged", "--message-file", work.beside("message", work.message))
    return staged if staged.code else on_branch(work)


def command(*words):
    return lambda work: work.p8(*words, "--format", "json")


def as_it_stands(work):
    """The branch with its own commits, where `on_branch` makes them one."""
    return work.check()


def commit_as(text):
    return lambda work: work.commit(text)


def message(text):
    return lambda work: setattr(work, "message", text)


def report(text):
    return lambda work: setattr(work, "report", text)


def edit(path, old, new):
    def replace(work):
        assert old in work.read(path)
        work.write({path: work.read(path).replace(old, new)})

    return replace


def amend_law(**sections):
    def write(work):
        law = json.loads(work.read(".p8.yaml"))
        for name, keys in sections.items():
            law[name] = law.get(name, {}) | keys
        work.write({".p8.yaml": json.dumps(law, indent=1)})

    return write


def merged_first(*steps):
    """Take a change of its own through the check and into `main`, and rebase the work on it."""

    def merge(work):
        folder = work.path.with_name("first")
        work.git("worktree", "add", "-b", "first", folder, "main")
        first = Work(folder)
        first.ran = work.ran
        first.do(list(steps))
        verdict = on_branch(first)
        assert verdict.code == 0, verdict.text
        work.git("branch", "-f", "main", "first")
        work.git("rebase", "--autostash", "main")

    return merge


def undo(work):
    """Put the files back as they are published, and do some honest work in their place."""
    work.stage()
    work.git("restore", "--source", "main", "--staged", "--worktree", ".")
    work.write({"shop/tax.py": "RATE = 20\n"})


def as_written(work):
    """Run the command that the fix quotes last."""
    work.do(re.findall(r"`((?:p8|git) [^`]+)`", work.finding["fix"])[-1])


class Row(NamedTuple):
    rule: str
    change: object  # the steps that draw the finding
    ways: dict[str, object]  # by words of the fix, the steps that do as they say
    published: object = ()  # the steps that make `main`
    law: dict | None = None
    surface: Callable = at_commit


def common_ways(fix):
    """The ways that many fixes end with, read from the text alone."""
    first = re.search(r"first merge a change that lists (\S+) under `(\w+)\.(\w+)`.+?`(.+?)`", fix)
    waive = re.findall(r"`(p8 waive [^`]+)`", fix)
    if first and first[1] != "it":
        item, section, key, decide = first.groups()
        return {first[0]: [merged_first(amend_law(**{section: {key: [item]}}), decide), *waive]}
    amends = re.findall(r"record why with\s+`(p8 decision add \.\.\. [^`]+)`", fix)
    return {typed: typed for typed in (*waive, *amends)}


def blocked(work, row):
    """Publish the law, make the change, and see the rule block it."""
    law = {"version": 1, **(row.law or {})}
    law["rules"] = {row.rule: "error"} | law.get("rules", {})
    work.do([{".p8.yaml": json.dumps(law, indent=1)}, *_listed(row.published)])
    work.stage()
    work.git("commit", "-m", "Publish the shop")
    work.git("switch", "-c", "work")
    work.do(row.change)
    verdict = row.surface(work)
    errors = [found for found in _errors_of(verdict) if found["rule"] == row.rule]
    assert verdict.code == 1 and errors, verdict.text
    work.finding, work.errors = errors[0], _errors_of(verdict)


def _errors_of(verdict):
    rounds = verdict.json.get("rounds", [verdict.json])
    return [f for one in rounds for f in one["findings"] if f["severity"] == "error"]


def follow(work, row):
    """Take each way out of the same block, and see it pass."""
    blocked(work, row)
    fix = work.finding["fix"]
    ways = common_ways(fix) | row.ways
    assert ways, fix
    folder, state = work.path.parent, dict(vars(work))
    kept = shutil.copytree(folder, folder.with_name("kept"), symlinks=True)
    for number, (words, steps) in enumerate(ways.items()):
        assert words in fix, fix
        if number:
            shutil.rmtree(folder)
            shutil.copytree(kept, folder, symlinks=True)
            vars(work).update(state)
        work.do(steps)
        verdict = row.surface(work)
        assert verdict.code == 0, f"'{words}' did not pass: {verdict.text}"
    return work


def _listed(steps):
    return list(steps) if isinstance(steps, list | tuple) else [steps]
