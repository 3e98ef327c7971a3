"""Run p8 or its tests from this checkout. It needs only Python and git: the rest goes in .venv.

python3 dev.py check [REPOSITORY [OPTION]...]   p8 check, with --all unless options are given
python3 dev.py demo                             see bad commits blocked in a scratch repository
python3 dev.py test [PYTEST OPTION]...          the tests
python3 dev.py lint                             ruff, mypy, import-linter and the workflow linters
python3 dev.py bench NAME [OPTION]...           benchmarks/NAME.py
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *args: str, cwd: "str | Path" = ROOT) -> None:
    env = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # else each start of p8 would compile it again
    if status := subprocess.run([PROGRAMS / program, *args], cwd=cwd, env=env).returncode:
        raise SystemExit(status)


def install(extras: str = "") -> None:
    """Install p8git in .venv, unless that was done for this pyproject.toml."""
    stamp = PROGRAMS.parent / f"installed{extras}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing p8git{extras} in .venv ...", file=sys.stderr)
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True, symlinks=os.name != "nt")
    run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}")
    for name in ("installed", stamp.name):
        stamp.with_name(name).write_bytes(wanted)


def lint() -> None:
    workflows = [str(path.relative_to(ROOT)) for path in ROOT.glob(".github/workflows/*.yml")]
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("mypy")
    run("lint-imports")
    run("zizmor", "--offline", "action.yml", *workflows)
    run("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml")
    run("check-jsonschema", "--builtin-schema", "vendor.github-workflows", *workflows)


def main(task: str = "", *args: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (whichever Python the user has runs this)
        raise SystemExit("p8 needs Python 3.11 or later.")
    if task not in ("check", "demo", "test", "lint", "bench") or (task == "bench" and not args):
        raise SystemExit(__doc__)
    install("" if task in ("check", "demo") else "[dev]")
    if task == "check":
        folder, *options = args if args and args[0][:1] != "-" else (".", *args)
        if not os.path.isdir(folder):
            raise SystemExit(f"{folder} is not a folder.")
        run("p8", "check", *(options or ["--all"]), cwd=folder)
    elif task == "demo":
        run("python", "docs/demo.py")
    elif task == "test":
        run("pytest", "-q", "-n", "auto", *args)
    elif task == "bench":
        run("python", "-m", f"benchmarks.{args[0]}", *args[1:])
    else:
        lint()


if __name__ == "__main__":
    main(*sys.argv[1:])
