"""Compare the released p8 with today's: verdicts on real commits, and the guard's answers.

Each commit is judged as a pull request of its own, with its message as the report if that has a
body, and each repository's tip is judged whole. The release's verdicts are kept in p8's cache
folder. The exit status is 1 if anything differs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import guard_accuracy, release
from benchmarks.timing import git, program

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "p8git", "release")
WORKER = Path(__file__).with_name("verdicts.py")


def requests(repository: Path, last: int) -> dict[str, dict]:
    """The arguments for `api.check`, by a name that is the same in every clone."""
    log = git(repository, "log", "-z", "--no-merges", f"-{last}", "--format=%H %P%n%B")
    found: dict[str, dict] = {f"{git(repository, 'rev-parse', 'HEAD')}-all": {"all_files": True}}
    for record in filter(None, log.split("\0")):
        ids, _, message = record.partition("\n")
        commit, *parents = ids.split()
        if parents:
            report = message if "\n" in message.strip() else None
            found[commit] = {"base": parents[0], "head": commit, "report": report}
    return found


def verdicts(python: Path | str, repository: Path, asked: dict[str, dict]) -> Iterator[dict]:
    with tempfile.TemporaryFile("w+") as lines:
        lines.writelines(f"{json.dumps(request)}\n" for request in asked.values())
        lines.seek(0)
        command = [python, "-I", WORKER, repository]
        with subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE) as worker:
            yield from map(json.loads, worker.stdout)


def released_verdicts(programs: Path, repository: Path, asked: dict[str, dict]) -> dict[str, dict]:
    folder = CACHE / f"verdicts-{release.COMMIT[:12]}"
    folder.mkdir(exist_ok=True)
    missing = {name: request for name, request in asked.items() if not (folder / name).exists()}
    for name, verdict in zip(
        missing, verdicts(programs / "python", repository, missing), strict=True
    ):
        (folder / name).write_text(json.dumps(verdict))
    return {name: json.loads((folder / name).read_text()) for name in asked}


def facts(verdict: dict, only: list[str], wording: bool) -> Counter[tuple[str, str]]:
    """What a verdict says, each fact with the rule or key that it is counted under."""
    said = Counter([("error", verdict["error"])] if "error" in verdict else [])
    for finding in verdict.get("findings", ()):
        if not only or finding["rule"].partition("/")[0] in only:
            text = "{severity} {path}:{line}" + " {message} | {excerpt} | {fix}" * wording
            said[finding["rule"], text.format_map(finding)] += 1
    if not only:
        said.update((key, str(verdict.get(key))) for key in ("verdict", "score"))
        said.update(("skipped", json.dumps(entry)) for entry in verdict.get("skipped", ()))
    return said


def compare_commits(
    programs: Path, repository: Path, options: argparse.Namespace
) -> Iterator[tuple[str, str]]:
    asked = requests(repository, options.last)
    released = released_verdicts(programs, repository, asked)
    narrowed = {name: request | {"only": options.only} for name, request in asked.items()}
    differing = 0
    for name, verdict in zip(asked, verdicts(sys.executable, repository, narrowed), strict=True):
        old, new = (facts(v, options.only, options.wording) for v in (released[name], verdict))
        differing += old != new
        for sign, alone in (("-", old - new), ("+", new - old)):
            for kind, text in alone.elements():
                yield f"{sign} {kind}", f"{repository.name} {name[:10]}: {text}"
    findings = sum(len(verdict.get("findings", ())) for verdict in released.values())
    print(
        f"{repository.name}: {differing} of {len(asked)} verdicts differ "
        f"(the release's hold {findings} findings)"
    )


def guard_answers(p8: Path | str, path: Path, project: Path) -> list[dict]:
    home = str(project.parent)
    lines = path.read_text(encoding="utf-8").replace("/home/dev", home).splitlines()
    output = subprocess.check_output(
        [p8, "guard", "--batch"],
        input="\n".join(lines).encode(),
        cwd=project,
        env=os.environ | {"HOME": home},
    )
    return [json.loads(a) | json.loads(b) for a, b in zip(lines, output.splitlines(), strict=True)]


def compare_guard(programs: Path, wording: bool) -> Iterator[tuple[str, str]]:
    keys = ("decision", "rule", *(("reason", "safer") * wording))
    with tempfile.TemporaryDirectory() as folder:
        project = guard_accuracy.make_project(Path(folder).resolve() / "dev")
        for path in guard_accuracy.SETS:
            sides = (guard_answers(p8, path, project) for p8 in (programs / "p8", program("p8")))
            pairs = list(zip(*sides, strict=True))
            differing = [(old, new) for old, new in pairs if any(old[k] != new[k] for k in keys)]
            for old, new in differing:
                before, after = (" ".join(str(side[key]) for key in keys) for side in (old, new))
                yield "guard", f"{old['command']!r}: {before} -> {after}"
            print(f"{path.name}: {len(differing)} of {len(pairs)} answers differ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="*", type=Path, help="clones to take commits from")
    parser.add_argument("--last", type=int, default=400, help="commits from each (default 400)")
    parser.add_argument(
        "--only", type=lambda names: names.split(","), default=[], help="compare only these checks"
    )
    parser.add_argument("--wording", action="store_true", help="compare the messages too")
    parser.add_argument("--no-guard", action="store_true", help="leave the command sets out")
    options = parser.parse_args()
    if not release.is_at_hand():
        raise SystemExit(f"This clone lacks the release, {release.COMMIT}, and cannot fetch it.")
    programs = release.install(CACHE)
    comparisons = [compare_commits(programs, r.resolve(), options) for r in options.repositories]
    comparisons += [] if options.no_guard else [compare_guard(programs, options.wording)]
    tally: Counter[str] = Counter()
    for comparison in comparisons:
        for kind, text in comparison:
            tally[kind] += 1
            print(f"  {kind}: {text}", flush=True)
    for kind, count in sorted(tally.items()):
        print(f"{count:5} {kind}")
    return int(bool(tally))


if __name__ == "__main__":
    sys.exit(main())
