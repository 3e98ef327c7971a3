"""Finding the two configurations of a tool to compare, and reporting what the new one loosens."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from posixpath import dirname, join

from p8git.checks.guardrails import configs, rules
from p8git.checks.guardrails.configs import Config
from p8git.checks.guardrails.loosenings import Loosening, loosenings
from p8git.checks.guardrails.reach import Reach
from p8git.checks.guardrails.sides import Side, Sides
from p8git.checks.guardrails.table import Source, Tool, Value
from p8git.core.findings import Finding, Skipped
from p8git.core.kinds import is_among_docs
from p8git.core.lines import changed_lines
from p8git.core.settings.pipelines import scripts

Place = tuple[str, tuple[Source, ...]]  # a folder, and the files in it that may configure a tool
# These say what is emitted, and another file what is checked.
_FOR_A_BUILD = r"^tsconfig\W(?:build|prod|dist|esm|cjs|types)\b"
_NOTHING = Config("", {}, {})


def loosened_tools(sides: Sides, tools: Sequence[Tool]) -> Iterator[Finding]:
    paths = [path for path in sides.paths if not is_among_docs(path)]
    for tool in tools:
        places = dict.fromkeys(filter(None, (configs.sources_for(tool, path) for path in paths)))
        yield from sides.each(places, partial(_judge, sides, tools, tool))


def _judge(sides: Sides, tools: Sequence[Tool], tool: Tool, place: Place) -> Iterator[Finding]:
    folder = place[0]
    old, new = (configs.load(tool, side, *place) for side in (sides.old, sides.new))
    if new and not old and (moved := configs.sources_for(tool, sides.earlier(new.path))):
        old = configs.load(tool, sides.old, *moved)
    if old == new or re.search(_FOR_A_BUILD, place[1][0].name):
        return
    if old and new and _only_refers(new):
        return
    if old and not new and _is_given_up(sides, tools, tool, old, place):
        return
    if old and new and _edition(tool, old) != _edition(tool, new):
        sides.skipped.append(Skipped(new.path, "not compared: it has a new version of its format"))
        return
    before = old or _above(tool, sides.old, place)
    after = new or _above(tool, sides.new, place) or _NOTHING
    is_first = not before and tool.rule is rules.CHECKER
    if (is_first and not _ran_unconfigured(sides, tool, folder)) or (
        before and not old and not sides.old.has_folder(folder)
    ):
        return
    before = _with_strict(tool, before, sides.old, folder)
    after = _with_strict(tool, after, sides.new, folder)
    reach = Reach(sides, folder)
    if _has_a_new_twin(sides, tool, folder):
        tool = tool._replace(ways=[way for way in tool.ways if way.entries != "globs"])
    found = loosenings(tool, before, after, reach)
    # A first configuration says what is not checked along with what is.
    if is_first and loosenings(tool, after, before, None):
        return
    path = (new or old or _NOTHING).path
    if found and not new:
        found = [Loosening(Value(None), f"its settings were removed, so {found[0].what}")]
    for value, what in found:
        # What it inherits is reported on the file that has it, if that is what changed.
        if value.path in (path, "") or value.path not in sides.paths:
            line = value.line if value.path == path else None
            yield sides.finding(tool.rule, f"{tool.name} is loosened: {what}", path, line)


def _only_refers(config: Config) -> bool:
    """Whether a `tsconfig.json` leaves every file to the projects that it lists."""
    return "references" in config.values and config.values.get("files", Value(None)).data == []


def _edition(tool: Tool, config: Config) -> list[str]:
    return re.findall(r"\d+", str(config.values.get(tool.edition, Value("")).data))[:1] or ["1"]


def _has_a_new_twin(sides: Sides, tool: Tool, folder: str) -> bool:
    """Whether files may have passed to one more configuration, such as `tsconfig.test.json`."""
    added = (path for path in sides.paths if not sides.old.has(path) and dirname(path) == folder)
    return "*" in tool.sources[0].name and any(configs.sources_for(tool, p) for p in added)


def _above(tool: Tool, side: Side, place: Place) -> Config | None:
    folder, sources = place
    while tool.is_nested and folder:
        if config := configs.load(tool, side, folder := dirname(folder), sources):
            return config
    return None


def _is_given_up(
    sides: Sides, tools: Sequence[Tool], tool: Tool, old: Config, place: Place
) -> bool:
    """Whether settings went with their folder, moved, or gave way to another tool's."""
    if old.path in changed_lines(sides.change.files).renames.values():
        heir = next(p for p in sides.change.files if sides.earlier(p.path) == old.path != p.path)
        if configs.sources_for(tool, heir.path):
            return True
    folder, sources = place
    if sides.is_dissolved(folder):
        return True
    if tool.rule is not rules.CHECKER:
        return False
    if re.search(r"config\.(?!json)[\w.-]+\.json$", old.path):
        return True  # one of several, such as `tsconfig.build.json`, which a command must name
    return any(
        configs.load(other, sides.new, where, sources if other is tool else tuple(other.sources))
        for other in tools
        if other.job == tool.job != "" or other is tool
        for where in {folder, ""} - ({folder} if other is tool else set())
        if not (other is tool and tool.is_nested)
    )


def _ran_unconfigured(sides: Sides, tool: Tool, folder: str) -> bool:
    """Whether the project ran a checker before it had settings, and so with its defaults."""
    names = ("Makefile", "package.json", "justfile", "tox.ini", ".pre-commit-config.yaml")
    paths = [*names, *sides.old.snapshot.files(".github/workflows")]
    named = re.compile(rf"(?i)\b{re.escape(tool.name)}\b")
    found = (script for path in paths for script in scripts(path, sides.old.text(path)))
    return not folder and any(named.search(script.text) for script in found)


def _with_strict(tool: Tool, config: Config | None, side: Side, folder: str) -> Config:
    """TypeScript was not strict by default before version 6."""
    config = config or _NOTHING
    if tool.name != "TypeScript" or "strict" in config.values:
        return config
    manifests = (join(folder, "package.json"), "package.json", "pnpm-workspace.yaml")
    version = re.search(r'(?<![\w/-])typescript"?: *\W*(\d+)', "".join(map(side.text, manifests)))
    is_old = version and int(version[1]) < 6
    return config._replace(values=config.values | {"strict": Value(False)}) if is_old else config
