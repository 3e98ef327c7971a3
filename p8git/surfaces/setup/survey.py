"""What a project already has that p8's files must fit."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from p8git.checks.decisions import adr
from p8git.core import kinds
from p8git.core.chain.store import DEFAULT_PATH, PI_PAIR_PATH
from p8git.core.errors import CannotJudge
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law
from p8git.core.settings.document import as_map
from p8git.core.text import decode
from p8git.surfaces.setup.site import Site

_USUAL = posixpath.dirname(DEFAULT_PATH)
_ADR_FOLDER = r"(?i)(?:.*[-_.])?(?:m?adrs?|decisions?(?:[-_](?:records?|logs?))?)"
_NOT_THE_PROJECTS = r"(?i)(?:^|/)(?:tests?|fixtures?|testdata|examples?|templates?|samples?)/"
# Files that publish `skills/` for others to install.
_PLUGIN_MANIFEST = r"\.\w+-plugin/(?:plugin|marketplace)\.json|gemini-extension\.json"
# A generator's own file, and from there, the folder whose every page it builds.
_SITES = {
    r"conf\.py|_config\.yml|_quarto\.yml": ".",
    r"\.vitepress/config\.\w+|\.vuepress/config\.\w+": ".",
    r"(?:mkdocs|properdocs)[\w.-]*\.ya?ml|zensical\.toml|docusaurus\.config\.\w+": "docs",
}


def fitting_settings(site: Site) -> tuple[dict[str, Any], list[str]]:
    """The sections for a new `.p8.yaml`, and a line on each choice."""
    decisions: dict[str, Any] = {}
    reasons = []
    if folders := [folder for folder in adr_folders(site) if not is_under(folder, _USUAL)]:
        decisions["adr_folders"] = [_USUAL, *folders]
        reasons.append(f"protects the decision records in {', '.join(folders)}")
    has_chain = site.exists(DEFAULT_PATH) or site.exists(PI_PAIR_PATH)
    if not has_chain and (builder := site_holding(site, DEFAULT_PATH)):
        is_taken = any(path.lower() == "decisions.md" for path in site.tracked)
        decisions["chain"] = "DECISION-CHAIN.md" if is_taken else "DECISIONS.md"
        reasons.append(f"keeps the chain in {decisions['chain']}, out of the site of {builder}")
    found: dict[str, Any] = {"decisions": decisions} if decisions else {}
    manifests = (path for path in site.tracked if re.fullmatch(_PLUGIN_MANIFEST, path))
    if has_own_skills(site) and (manifest := next(manifests, None)):
        found["law"] = {"products": ["skills"]}
        reasons.append(f"takes skills/ for the product that {manifest} publishes, not for law")
    return found, reasons


def adr_folders(site: Site) -> list[str]:
    """Those that a tool's settings name, and those with such a name and numbered records."""
    named = [decode(site.read(".adr-dir")).strip()]
    named += re.findall(r"adrFolder: *['\"]?([^\s'\"]+)", decode(site.read(".log4brains.yml")))
    numbered = {
        posixpath.dirname(path)
        for path in site.tracked
        if re.search(r"(?i)adr|decision", path)
        and adr.may_be_record(path)
        and re.match(r"(?i)(?:adr[-_ ]?)?\d", posixpath.basename(path))
        and not (kinds.is_vendored(path) or re.search(_NOT_THE_PROJECTS, path))
    }
    found = {posixpath.normpath(folder) for folder in named if folder} - {"."}
    found = {folder for folder in found if any(is_under(path, folder) for path in site.tracked)}
    found |= {f for f in numbered if re.fullmatch(_ADR_FOLDER, posixpath.basename(f))}
    return sorted(f for f in found if not is_under(f, *found - {f}))


def site_holding(site: Site, path: str) -> str | None:
    """The settings file of a docs site that would build `path` as a page."""
    return next((file for file, source in _sites(site) if is_under(path, source)), None)


def _sites(site: Site) -> Iterator[tuple[str, str]]:
    for name, source in _SITES.items():
        pattern = re.compile(f"(.*/)?(?:{name})")
        for match in filter(None, map(pattern.fullmatch, site.tracked)):
            folder = source
            if source == "docs" and match[0].endswith(("yml", "yaml")):
                with suppress(CannotJudge):
                    folder = str(as_map(site.settings(match[0])).get("docs_dir") or source)
            yield match[0], posixpath.normpath(f"{match[1] or ''}{folder}")


def has_own_skills(site: Site) -> bool:
    return any(re.fullmatch(r"skills/.*/SKILL\.md", path) for path in site.tracked)


def skills_root(site: Site, law: Law) -> str:
    """`skills`, unless that name means something else in this project."""
    if is_under("skills", *law.products):
        return ".p8/skills"
    if has_own_skills(site):
        return "skills"
    is_taken = any(is_under(path, "skills") for path in site.tracked)
    return ".p8/skills" if is_taken or _finds_packages_at_the_root(site) else "skills"


def _finds_packages_at_the_root(site: Site) -> bool:
    """Told of no packages, setuptools takes every top folder for one, and refuses to build two."""
    texts = (decode(site.read(name)) for name in ("pyproject.toml", "setup.cfg", "setup.py"))
    text = "\n".join(texts)
    is_built = re.search(r"(?m)^\[project\]|setup\(", text) and not re.search(
        r"""build-backend *= *["'](?!setuptools)""", text
    )
    is_told = re.search(r"packages\W*(=|find)|py[-_]modules|package[-_]dir", text)
    return bool(is_built) and not is_told and not site.exists("src")
