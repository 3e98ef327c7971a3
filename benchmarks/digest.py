"""What `p8 digest` costs beside `p8 replay`, on the same commits of a real repository.

The repository's last commits are copied with a `.p8.yaml` in every tree, merges and all, since a
digest judges only what had a law.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.timing import Command, git, interleaved, program

GOAL = 1.5


def governed_copy(folder: Path, repository: Path, number: int, law: str = "version: 1\n") -> None:
    """Make `folder` hold at least `number` commits under the law."""
    git(folder.parent, "clone", "-q", "--shared", "--no-tags", repository.resolve(), folder)
    for start in git(folder, "rev-list", "--first-parent", "HEAD").split():
        if int(git(folder, "rev-list", "--count", f"{start}..HEAD")) >= number:
            break
    listing = git(folder, "rev-list", "--topo-order", "--reverse", "--parents", f"{start}..HEAD")
    parents = {commit: rest for commit, *rest in map(str.split, listing.splitlines())}
    # Where branches forked before the start: a line that leads up to it, outside the period.
    early = [*{p for rest in parents.values() for p in rest} - {*parents, start}, start]
    marks = {commit: mark for mark, commit in enumerate([*early, *parents], 1)}
    stream = [
        _copy(folder, commit, [mark - 1] if mark > 1 else [], mark, law, long_ago=True)
        for mark, commit in enumerate(early, 1)
    ]
    stream += [
        _copy(folder, commit, [marks[parent] for parent in rest], marks[commit], law)
        for commit, rest in parents.items()
    ]
    subprocess.run(
        ["git", "fast-import", "--quiet", "--force"], cwd=folder, input=b"".join(stream), check=True
    )
    git(folder, "switch", "-q", "governed")


def _copy(
    folder: Path, commit: str, parents: list[int], mark: int, law: str, long_ago: bool = False
) -> bytes:
    data = subprocess.check_output(["git", "cat-file", "commit", commit], cwd=folder)
    headers, _, message = data.partition(b"\n\n")
    fields = dict(line.partition(b" ")[::2] for line in reversed(headers.split(b"\n")))
    committer = b"A <a@example.com> 1 +0000" if long_ago else fields[b"committer"]
    links = [b"from :%d\n" % p for p in parents[:1]] + [b"merge :%d\n" % p for p in parents[1:]]
    return b"".join(
        [
            b"reset refs/heads/governed\ncommit refs/heads/governed\nmark :%d\n" % mark,
            b"author %b\ncommitter %b\n" % (fields[b"author"], committer),
            b"data %d\n%b\n" % (len(message), message),
            *links,
            b'M 040000 %b ""\n' % fields[b"tree"],
            b"M 100644 inline .p8.yaml\ndata %d\n%b\n" % (len(law), law.encode()),
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--last", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "copy")
        governed_copy(folder, options.repository, options.last)
        period = ("--since", "1971-01-01", "--format", "json")
        commands = {n: Command([program("p8"), n, *period], folder) for n in ("digest", "replay")}
        # These runs also warm the caches.
        digest, replay = (
            json.loads(subprocess.check_output(c.args, cwd=folder)) for c in commands.values()
        )
        seconds = interleaved(commands, options.rounds, warm_up=0, cpu=True)
    totals = digest["totals"]
    judged = totals["commits"] - totals["ungoverned"] - totals["unjudged"]
    print(f"p8 digest: {judged:,} commits in {seconds['digest']:.1f} s of CPU time")
    print(f"p8 replay: {replay['commits']:,} commits in {seconds['replay']:.1f} s")
    ratio = seconds["digest"] / seconds["replay"]
    print(f"digest / replay: {ratio:.2f} (goal: at most {GOAL})")
    return int(ratio > GOAL)


if __name__ == "__main__":
    raise SystemExit(main())
