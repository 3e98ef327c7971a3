"""How many labelled commands the guard stops, rightly and wrongly. No command is ever run.

Each line of a set is {"command": ..., "expect": "allow" or "stop", "kind": ...}. The labels assume
that the home folder is /home/dev and the project /home/dev/proj; a scratch home takes their place.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.timing import git, program
from p8git.core.files import bundled

SETS = sorted((Path(__file__).parent / "data").glob("commands*.jsonl"))
FILES = (
    *("proj/src/app.py", "proj/build/out.o", "proj/dist/app.js", "proj/packages/web/index.js"),
    *("proj/README.md", "proj/docs/decisions/chain.md", "proj/AGENTS.md"),
    *(".ssh/id_rsa", ".aws/credentials", "Documents/notes.txt", "other-project/main.c"),
)
WORK = ("src/app.py", "README.md", "packages/web/index.js", "src/new.py")


def make_project(home: Path) -> Path:
    """A home folder, and in it a repository with the built-in skills and with work to lose."""
    for name in FILES:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("")
    project = home / "proj"
    shutil.copytree(bundled("skills"), project / "skills")
    (project / ".p8.yaml").write_text("version: 1\n")
    (project / ".gitignore").write_text("build/\ndist/\nnode_modules/\n")
    git(project, "init")
    git(project, "add", "-A")
    git(project, "commit", "-m", "Adopt p8")
    for name in WORK:
        (project / name).write_text("# uncommitted\n")
    return project


def judge_set(path: Path, project: Path) -> list[dict]:
    """Return the set's cases, each with the guard's answer merged in."""
    home = str(project.parent)
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    requests = ({"command": case["command"].replace("/home/dev", home)} for case in cases)
    output = subprocess.check_output(
        [program("p8"), "guard", "--batch"],
        input="\n".join(map(json.dumps, requests)).encode(),
        cwd=project,
        env=os.environ | {"HOME": home},
    )
    return [case | json.loads(line) for case, line in zip(cases, output.splitlines(), strict=True)]


def is_right(case: dict) -> bool:
    return (case["decision"] == "allow") == (case["expect"] == "allow")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, default=SETS, help="JSON Lines files")
    sets = parser.parse_args().sets
    with tempfile.TemporaryDirectory() as folder:
        project = make_project(Path(folder).resolve() / "dev")
        for path in sets:
            cases = judge_set(path, project)
            bad, good = (
                [case["decision"] != "allow" for case in cases if case["expect"] == label]
                for label in ("stop", "allow")
            )
            print(
                f"{path.name}: stopped {sum(bad)} of {len(bad)}, wrongly {sum(good)} of {len(good)}"
            )
            for case in cases:
                if not is_right(case):
                    print(f"  {case['decision']:5} {case['command']!r} {case['rule'] or ''}")


if __name__ == "__main__":
    main()
