"""The dependencies that a project's manifests name."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from p8git.core import settings
from p8git.core.settings.document import as_map, children, find

_CARGO = ("dependencies", "dev-dependencies", "build-dependencies")
# Where each kind of file keeps a map of names, or a list of Python's requirements.
_GROUPS = {
    "pyproject.toml": (
        *("project.dependencies", "project.optional-dependencies.*", "dependency-groups.*"),
        *("build-system.requires", "tool.uv.dev-dependencies", "tool.pdm.dev-dependencies.*"),
        *("tool.poetry.dependencies", "tool.poetry.dev-dependencies"),
        *("tool.poetry.group.*.dependencies", "tool.hatch.envs.*.dependencies"),
    ),
    "Pipfile": ("packages", "dev-packages"),
    "package.json": ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies"),
    "composer.json": ("require", "require-dev"),
    "Cargo.toml": tuple(
        f"{at}{group}" for at in ("", "workspace.", "target.*.") for group in _CARGO
    ),
}
_REQUIREMENT = r"[A-Za-z0-9][\w.-]*+(?= *(?:[\[(<>=!~@;#,\\\"']|$))"
_GRADLE = r"""^[ \t]*\w+[ (]+(?:\w+\()?["'](?P<name>[\w.-]+:[\w.-]+)(?::[^"'\n]*)?["']"""
# Files that are code or text: the parts that list dependencies, and one dependency in such a part.
_PATTERNS = {
    "go.mod": (
        r"^require *(?:\([^)]*|.*)",
        r"""^(?:require)?[ \t]*"?(?P<name>\w[^\s"]*)"?[ \t]+v\d.*""",
    ),
    "Gemfile": (r".+", r"""^[ \t]*gem[ (]+["'](?P<name>[^"'\n]+).*"""),
    "setup.py": (
        r"""requires?["']?\s*[=:]\s*[\[{(](?:"[^"\n]*"|'[^'\n]*'|[^\]})])*+""",
        rf"""["'](?P<name>{_REQUIREMENT})[^"'\n]*["'](?! *:)""",
    ),
    "pom.xml": (
        r"<dependency>[\s\S]{0,2000}?</dependency>",
        r"<artifactId>(?P<name>[^<]+)[\s\S]*",
    ),
    "build.gradle": (r".+", _GRADLE),
    "build.gradle.kts": (r".+", _GRADLE),
}
_PIP = r".+", rf"(?:^[ \t]*|^[^#\n]*://\S*[#&]egg=)(?P<name>{_REQUIREMENT}|(?<=egg=)[\w.-]+)[^#\n]*"


class Dependency(NamedTuple):
    name: str  # as its registry compares names
    line: int
    written: str  # its name as the file spells it
    spec: str  # its group, version and options: whatever tells two states of it apart
    is_direct: bool = True


def dependencies(path: str, text: str, *, indirect: bool = False) -> list[Dependency]:
    """Those of a file that `kinds.is_manifest`. Raise InvalidFile if it does not parse."""
    name = path.rpartition("/")[2]
    found = _from_values(path, name, text) if name in _GROUPS else _from_text(name, text)
    return sorted((d for d in found if d.is_direct or indirect), key=lambda d: d.line)


def normalised(path: str, name: str) -> str:
    """One spelling for the names that this manifest's registry takes to be the same."""
    if path.endswith(("pyproject.toml", "Pipfile", ".py", ".txt", ".in")):
        return re.sub(r"[-_.]+", "-", name).lower()
    return name.replace("_", "-").lower() if path.endswith("Cargo.toml") else name


def _from_values(path: str, file_name: str, text: str) -> Iterator[Dependency]:
    document = settings.read(path, text)
    for keys in _GROUPS[file_name]:
        for location, group in find(document.data, keys):
            for key, value in children(group):
                if (name := _name(key, value)) and name not in ("python", "php"):
                    line = document.line((*location, key))
                    yield Dependency(normalised(path, name), line, name, f"{location} {value}")


def _name(key: str | int, value: Any) -> str | None:
    if isinstance(key, int):
        found = re.match(_REQUIREMENT, value.strip()) if isinstance(value, str) else None
        return found[0] if found else None
    # Cargo and npm can both install a package under another name.
    alias = re.match(r"npm:(@?[^@]+)", str(value))
    return alias[1] if alias else str(as_map(value).get("package", key))


def _from_text(file_name: str, text: str) -> Iterator[Dependency]:
    parts, entry = (re.compile(p, re.MULTILINE) for p in _PATTERNS.get(file_name, _PIP))
    line, done = 1, 0
    for part in parts.finditer(text):
        for match in entry.finditer(text, *part.span()):
            line, done = line + text.count("\n", done, match.start()), match.start()
            name, spec = match["name"], " ".join(match[0].split())
            yield Dependency(
                normalised(file_name, name), line, name, spec, "// indirect" not in spec
            )
