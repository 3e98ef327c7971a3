"""How work grows with its input: each case at one size and at ten times that, in CPU time.

    python -m benchmarks.growth [CASE]... [--repository PATH]

With a repository, the first push of its whole history is measured too.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import Command, git, interleaved, program
from p8git.checks.decisions import seal
from p8git.core.chain.parsing import EMPTY_CHAIN, Chain, parse_entry
from p8git.core.chain.store import DEFAULT_PATH

LAW = {".p8.yaml": "version: 1\n"}
MOST_MEGABYTES = 200
_SOURCE = Path(sysconfig.get_path("stdlib"), "argparse.py").read_text("utf-8")[:30_000]
_PEAK = (
    "import resource, subprocess, sys; done = subprocess.run(sys.argv[1:], stdout=sys.stderr); "
    "print(done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def history(folder: Path, commits: Iterable[tuple[str, dict[str, str]]]) -> Path:
    """A repository whose first commit is published, in an `origin` that is never contacted."""
    stream = []
    for number, (message, files) in enumerate(commits):
        stream += [f"commit refs/heads/main\ncommitter A <a@example.com> {10**9 + number} +0000\n"]
        stream += [f"data {len(message.encode())}\n{message}\n"]
        stream += [
            f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n"
            for path, text in files.items()
        ]
    folder.mkdir()
    git(folder, "init", "-q")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode())
    git(folder, "reset", "-q", "--hard")
    git(folder, "remote", "add", "origin", folder / "nowhere")
    first = git(folder, "rev-list", "--max-parents=0", "HEAD")
    git(folder, "update-ref", "refs/remotes/origin/main", first)
    return folder


def work(count: int) -> list[tuple[str, dict[str, str]]]:
    """The law, then commits that each edit a 30 KB file and say so, which wakes the claims."""
    commits = [("Adopt p8", LAW)]
    for n in range(count):
        path, function = f"src/part_{n % 20}.py", f"def step_{n}():\n    return {n}\n\n\n"
        commits.append((f"Add `step_{n}` to {path}", {path: function + _SOURCE}))
    return commits


def push(folder: Path, refs: Iterable[str], published: str | None = "origin/main") -> Command:
    zero = "0" * 40
    lines = []
    for ref in refs:
        old = git(folder, "rev-parse", published) if published and ref.endswith("/main") else zero
        lines.append(f"{ref} {git(folder, 'rev-parse', ref)} {ref} {old}\n")
    hook = [program("p8"), "hook", "pre-push", "origin"]
    return Command(hook, folder, "".join(lines).encode(), ok=(0,) if published else (0, 1))


def commits(folder: Path, size: int) -> Command:
    return push(history(folder, work(size)), ["refs/heads/main"])


def tags(folder: Path, size: int) -> Command:
    """Every commit has a tag, and the remote has as many other branches."""
    ids = git(history(folder, work(size)), "rev-list", "HEAD").split()
    lines = [
        f"create refs/tags/v{n} {commit}\ncreate refs/remotes/origin/topic-{n} {ids[-1]}\n"
        for n, commit in enumerate(ids[:-1])
    ]
    subprocess.run(["git", "update-ref", "--stdin"], cwd=folder, input="".join(lines).encode())
    return push(folder, ["refs/heads/main", *(f"refs/tags/v{n}" for n in range(size))])


def governs(folder: Path, size: int) -> Command:
    """Each decision governs a folder, and ten files are staged in each."""
    entry = (
        "## D-{0:03}: Cache service {0} [Accepted]\n- Context: It is slow.\n- Decision: Cache it.\n"
        "- Rationale: Most requests repeat.\n- Governs: services/s{0}/**"
    )
    entries = [parse_entry(entry.format(n + 1)) for n in range(size)]
    chain = Chain(EMPTY_CHAIN, seal.extend([], entries)).text()
    history(folder, [("Adopt p8", LAW | {DEFAULT_PATH: chain})])
    write(folder, {f"services/s{n // 10 + 1}/m{n}.py": f"N = {n}\n" for n in range(size * 10)})
    git(folder, "add", "-A")
    return Command([program("p8"), "check", "--staged", "--only", "decisions"], folder)


def skills(folder: Path, size: int) -> Command:
    """One skill is edited, and each has a rule."""
    files = dict(LAW)
    for name in (f"skill-{n}" for n in range(size)):
        files[f"skills/{name}/SKILL.md"] = f"---\nname: {name}\ndescription: Does {name}.\n---\n"
        files[f"skills/{name}/references/guidelines.yaml"] = (
            f"rules:\n  - {{rule: Names it, type: regex_match, pattern: {name}}}\n"
        )
    history(folder, [("Adopt p8", files)])
    write(folder, {"skills/skill-1/SKILL.md": files["skills/skill-1/SKILL.md"] + "Be brief.\n"})
    git(folder, "add", "-A")
    return Command([program("p8"), "hook", "pre-commit"], folder)


def packages(folder: Path, size: int) -> Command:
    """A `node_modules` that git neither tracks nor ignores."""
    history(folder, work(1))
    names = (f"node_modules/package-{n // 20}/lib/file-{n}.js" for n in range(size))
    write(folder, {name: f"// {name}\n{_SOURCE[:5000]}" for name in names})
    return Command([program("p8"), "check"], folder)


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


class Case(NamedTuple):
    build: Callable[[Path, int], Command]
    size: int  # the smaller
    goal: float


CASES = {
    "commits": Case(commits, 100, 10),
    "tags": Case(tags, 20, 10),
    "governs": Case(governs, 80, 10),
    "skills": Case(skills, 200, 3),
    "packages": Case(packages, 2000, 3),
}


def megabytes(command: Command) -> float:
    """The peak memory of the largest process that a command starts, be it p8 or git."""
    args = [sys.executable, "-c", _PEAK, *command.args]
    done = subprocess.run(args, cwd=command.cwd, input=command.stdin, capture_output=True)
    status, peak = map(int, done.stdout.split())
    if status not in command.ok:
        raise SystemExit(f"{command.args} exited {status}: {done.stderr.decode()}")
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def fetches(folder: Path, size: int, without: str) -> int:
    """How often git goes to the remote, while p8 judges `size` commits of a partial clone."""
    source, clone = history(folder, work(size)), Path(f"{folder}-clone")
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source, "clone", "-q", f"--filter={without}", source.as_uri(), clone)
    trace = clone / ".git" / "trace"
    check = [program("p8"), "check", "--base", f"HEAD~{size}"]
    env = os.environ | {"GIT_TRACE": str(trace)}
    subprocess.run(check, cwd=clone, env=env, check=True, capture_output=True)
    return trace.read_text("utf-8").count("built-in: git upload-pack")


def first_push(folder: Path, repository: Path) -> Command:
    git(folder.parent, "clone", "-q", "--no-tags", repository.resolve(), folder)
    git(folder, "branch", "-M", "main")
    git(folder, "remote", "remove", "origin")
    return push(folder, ["refs/heads/main"], published=None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=[*CASES, "fetches"], metavar="CASE")
    parser.add_argument("--repository", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, case in ((n, case) for n, case in CASES.items() if n in options.cases):
            sizes = (case.size, case.size * 10)
            timed = {f"{n:,}": case.build(Path(scratch, f"{name}-{n}"), n) for n in sizes}
            small, large = interleaved(timed, options.rounds, cpu=True).values()
            met.append(large / small <= case.goal)
            print(
                f"{name}, {' and '.join(timed)}: {small:.2f} s and {large:.2f} s, "
                f"{large / small:.1f} times (goal: at most {case.goal})"
            )
            if name == "commits":
                small, large = map(megabytes, timed.values())
                met.append(large / small <= 1.5)
                print(f"  memory: {small:.0f} MB and {large:.0f} MB (goal: at most 1.5 times)")
        for without in ("blob:none", "tree:0") if "fetches" in options.cases else ():
            few, many = (fetches(Path(scratch, f"{without[:4]}{n}"), n, without) for n in (30, 300))
            met.append(0 < many <= few)
            print(f"fetches with {without}, 30 and 300 commits: {few} and {many} (goal: no more)")
        if options.repository:
            peak = megabytes(first_push(Path(scratch, "real"), options.repository))
            met.append(peak < MOST_MEGABYTES)
            print(f"first push of {options.repository}: {peak:.0f} MB (goal: {MOST_MEGABYTES})")
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
