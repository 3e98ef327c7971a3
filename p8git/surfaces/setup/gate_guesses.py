"""Guessing a project's gates from its files, for `p8 init` to suggest."""

import json
import re
from contextlib import suppress

from p8git.core.git.snapshot import Disk
from p8git.core.text import MAX_TEXT_BYTES

_KINDS = ("build", "lint", "types", "test")
_SCRIPTS = {
    "build": ("build",),
    "lint": ("lint",),
    "types": ("typecheck", "type-check", "check-types", "types"),
    "test": ("test", "tests"),
}
_NODE_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_PYTHON_LOCKS = {"uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "}
_PYTHON_SETTINGS = ("pyproject.toml", "setup.cfg", "tox.ini", "requirements-dev.txt")
# Each tool's kind, its command, and the files that only it reads.
_PYTHON_TOOLS = {
    "flake8": ("lint", "flake8", (".flake8",)),
    "ruff": ("lint", "ruff check", ("ruff.toml", ".ruff.toml")),
    "pyright": ("types", "pyright", ("pyrightconfig.json",)),
    "mypy": ("types", "mypy .", ("mypy.ini", ".mypy.ini")),
    "pytest": ("test", "pytest -q", ("pytest.ini", "conftest.py", "tests/conftest.py")),
}
_BY_MARKER = {
    "Cargo.toml": {"lint": "cargo clippy", "test": "cargo test"},
    "go.mod": {"build": "go build ./...", "lint": "go vet ./...", "test": "go test ./..."},
    "mvnw": {"test": "./mvnw -q test"},
    "pom.xml": {"test": "mvn -q test"},
    "gradlew": {"test": "./gradlew test"},
    "mix.exs": {"test": "mix test"},
    "Package.swift": {"test": "swift test"},
    ".rspec": {"test": "bundle exec rspec"},
    "phpunit.xml.dist": {"test": "vendor/bin/phpunit"},
}


def suggest_gates(root: str) -> dict[str, str]:
    """A command for each kind of gate that the files at `root` point to, quickest first."""
    disk = Disk(root)
    marked = [gates for marker, gates in _BY_MARKER.items() if disk.blob(marker)]
    # What a project wrote for itself comes before what its language usually does.
    sources = [_make(disk), _node(disk), _python(disk), *marked]
    commands = {kind: [gates[kind] for gates in sources if kind in gates] for kind in _KINDS}
    return {kind: found[0] for kind, found in commands.items() if found}


def _text(disk: Disk, path: str) -> str:
    blob = disk.blob(path)
    return (blob and blob.text(MAX_TEXT_BYTES)) or ""


def _scripts(runner: str, names: list[str]) -> dict[str, str]:
    return {
        kind: f"{runner} {name}"
        for kind, usual in _SCRIPTS.items()
        for name in reversed(usual)
        if name in names
    }


def _make(disk: Disk) -> dict[str, str]:
    return _scripts("make", re.findall(r"(?m)^([\w-]+) *:(?!:?=)", _text(disk, "Makefile")))


def _node(disk: Disk) -> dict[str, str]:
    names = []
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        scripts = json.loads(_text(disk, "package.json"))["scripts"]
        names = [name for name, line in scripts.items() if "no test specified" not in line]
    manager = next((tool for lock, tool in _NODE_LOCKS.items() if disk.blob(lock)), "npm")
    return _scripts(f"{manager} run", names)


def _python(disk: Disk) -> dict[str, str]:
    settings = "\n".join(_text(disk, name) for name in _PYTHON_SETTINGS)
    prefix = next((runner for lock, runner in _PYTHON_LOCKS.items() if disk.blob(lock)), "")
    return {
        kind: prefix + command
        for tool, (kind, command, files) in _PYTHON_TOOLS.items()
        if re.search(rf"(?m)^[^#\n]*\b{tool}\b(?!-)", settings) or any(map(disk.blob, files))
    }
