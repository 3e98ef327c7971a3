"""Time a commit under 50 mixed team rules: against none, in a large repository, and Semgrep.

The commit adds a function to each of five Python files of about 9 KB, cut from the standard
library, which hold old matches. Semgrep gets the 38 rules that it can express and scans with
`--baseline-commit`; there the change also breaks three of them, and both tools must say the same.
"""

import argparse
import ast
import compileall
import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import yaml

import p8git
from benchmarks.commit_hook import MODULES
from benchmarks.timing import Command, git, interleaved, program

RULES = yaml.safe_load((Path(__file__).parent / "data/team_rules.yaml").read_text())
ADDED = '''

def summarise_{0}(items, limit=10):
    """Return the longest names among `items`, with how often each occurs."""
    counts = {{}}
    for item in items:
        name = os.path.basename(str(item))
        counts[name] = counts.get(name, 0) + 1
    if type(limit) is not int or limit < 0:
        raise ValueError("the limit must be a whole number")
    return sorted(counts.items(), key=lambda pair: -len(pair[0]))[:limit]
'''
SIZE = 9000  # of each file, in bytes
BROKEN = "\n\nimport pdb\nprint(summarise_shutil([]))  # FIXME\n"
NONE, FIFTY, LARGE = "no rules", "50 rules", "50 rules, 50,000 files"
OURS, THEIRS = "p8 check --base", "semgrep --baseline-commit"
GOALS = ((FIFTY, NONE, 2), (LARGE, FIFTY, 1.25), (OURS, THEIRS, 0.1))


def team(*, mixed: bool) -> dict[str, dict]:
    rules = [{"forbid": {"code": code, "language": "python"}} for code in RULES["code"]]
    rules += [{"forbid": {kind: value}} for kind in ("text", "import") for value in RULES[kind]]
    rules += RULES["others"] if mixed else []
    return {f"rule-{n}": {"why": "The team said so.", **rule} for n, rule in enumerate(rules)}


def semgrep_rules() -> dict[str, list]:
    bodies = [{"pattern": re.sub(r"\$\$\$A", "...", code)} for code in RULES["code"]]
    bodies += [{"pattern-regex": pattern} for pattern in RULES["text"]]
    bodies += [{"pattern": f"import {name}"} for name in RULES["import"]]
    shared = {"message": "The team said so.", "severity": "ERROR", "languages": ["python"]}
    return {"rules": [{"id": f"rule-{n}", **shared, **body} for n, body in enumerate(bodies)]}


def source_of(module: str, size: int) -> str:
    """Its last statements, so that it still parses."""
    text = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text(encoding="utf-8")
    lines, kept = text.splitlines(keepends=True), ""
    for node in reversed(ast.parse(text).body):
        piece = "".join(lines[node.lineno - 1 : node.end_lineno]) + "\n"
        kept = piece + kept if len(kept + piece) < size else kept
    return kept


def build(folder: Path, rules: dict[str, dict], tracked: int, size: int = SIZE) -> Path:
    for number in range(tracked):
        path = folder / f"lib/{number // 2500}/{number // 50}/module_{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"NUMBER = {number}\n")
    git(folder, "init")
    subprocess.run([program("p8"), "init"], cwd=folder, check=True, capture_output=True)
    with open(folder / ".p8.yaml", "a") as law:
        law.write(yaml.safe_dump({"team": rules}) if rules else "")
    (folder / "src").mkdir()
    for addition in ("", ADDED):
        for module in MODULES:
            (folder / f"src/{module}.py").write_text(
                source_of(module, size) + addition.format(module)
            )
        git(folder, "add", "-A")
        if not addition:
            git(folder, "commit", "--no-verify", "-m", "Start the project")
    return folder


def beside_semgrep(scratch: Path, semgrep: str) -> dict[str, Command]:
    folder = build(scratch / "peer", team(mixed=False), 500)
    with open(folder / "src/shutil.py", "a") as file:
        file.write(BROKEN)
    git(folder, "commit", "--no-verify", "-am", "Add the summaries")
    (scratch / "semgrep.yaml").write_text(yaml.safe_dump(semgrep_rules()))
    quiet = ("--metrics=off", "--disable-version-check", "--quiet", "--json")
    theirs = [semgrep, "scan", *quiet, "--config", scratch / "semgrep.yaml"]
    theirs += ["--baseline-commit", git(folder, "rev-parse", "HEAD^")]
    ours = [program("p8"), "check", "--base", "HEAD^", "--only", "team", "--format", "json"]
    found, results = (
        json.loads(subprocess.run(args, cwd=folder, capture_output=True).stdout)
        for args in (ours, theirs)
    )
    own = {(f["rule"].partition("/")[2], f["path"], f["line"]) for f in found["findings"]}
    peers = {
        (r["check_id"].rpartition(".")[2], r["path"], r["start"]["line"])
        for r in results["results"]
    }
    if own != peers or len(own) != 3:
        raise SystemExit(f"The findings differ. p8: {own}; Semgrep: {peers}")
    return {OURS: Command(ours, folder, ok=(1,)), THEIRS: Command(theirs, folder)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--semgrep", default=shutil.which("semgrep"), help="its path")
    parser.add_argument("--quick", action="store_true", help="leave the large repository out")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--size", type=int, default=SIZE, help="of each edited file, in bytes")
    options = parser.parse_args()
    compileall.compile_dir(Path(p8git.__file__).parent, quiet=1)  # as an installer does
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    settings = {NONE: ({}, 500), FIFTY: (team(mixed=True), 500)}
    settings |= {} if options.quick else {LARGE: (team(mixed=True), 50_000)}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        hook = [program("p8"), "hook", "pre-commit"]
        timed = {
            name: Command(hook, build(Path(scratch, str(number)), *setting, options.size))
            for number, (name, setting) in enumerate(settings.items())
        }
        seconds = interleaved(timed, options.rounds, cpu=options.cpu)
        if options.semgrep:
            peers = beside_semgrep(Path(scratch), options.semgrep)
            seconds |= interleaved(peers, 3, warm_up=0, cpu=options.cpu)
    for name, median in seconds.items():
        print(f"{name:<28}{median * 1000:7.0f} ms")
    missed = False
    for name, peer, goal in GOALS:
        if name in seconds and peer in seconds:
            ratio = seconds[name] / seconds[peer]
            missed |= ratio > goal
            print(f"{name} / {peer}: {ratio:.3f} (goal: at most {goal})")
        else:
            print(f"{name} / {peer}: not measured")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
