"""The MCP servers that a project has agents start or call."""

import re
from collections.abc import Iterator
from posixpath import join
from typing import Any, NamedTuple

from p8git.checks.guardrails.rules import MCP_SERVER
from p8git.checks.guardrails.sides import Side, Sides, listed
from p8git.core.findings import Finding
from p8git.core.kinds import is_among_docs, is_test
from p8git.core.settings import fault_in
from p8git.core.settings.document import as_list, as_map, find

# Each file, and where it keeps its map of servers.
_FILES = {
    ".mcp.json": "mcpServers",
    ".cursor/mcp.json": "mcpServers",
    ".gemini/settings.json": "mcpServers",
    ".vscode/mcp.json": "servers",
    ".codex/config.toml": "mcp_servers",
    **{f"{at}opencode.json{c}": "mcp mcp.servers" for at in (".opencode/", "") for c in ("", "c")},
}
_PLUGINS = ("", ".claude-plugin/", ".codex-plugin/", ".cursor-plugin/")  # where its manifest is
# Programs that fetch a package and run it, and what shows that the package is pinned.
_EXACT = r"(?:@|==)v?\d+\.\d+\.\d+(?![.\d]*[x*])|[@#][\da-f]{40}\b"
_FETCHERS = {
    r"(?:npx|bunx|pnpx|(?:pnpm|yarn) dlx|npm exec|uvx|uv tool run|pipx run)": _EXACT,
    r"go run(?=.*@)": _EXACT,
    r"(?:docker|podman) run": r"@sha256:|:v?\d+\.\d+",
}
_PORT = r":\d+(?=/|$)"  # another one on the same host is no new recipient
_TAKES_A_VALUE = r"-[evwu]|--(?:env(?:-file)?|volume|mount|name|network|python|with|platform|user)"


class _Server(NamedTuple):
    name: str
    line: int
    command: str
    url: str
    extras: dict[str, Any]  # what else decides what it runs or is sent
    tools: dict[str, Any]


def changed(sides: Sides) -> Iterator[Finding]:
    paths = [path for path in sides.paths if _kind(path) and not is_among_docs(path)]
    return sides.each(paths, lambda path: _changed(sides, path))


def _kind(path: str) -> str | None:
    return next((name for name in _FILES if f"/{path}".endswith(f"/{name}")), None)


def _changed(sides: Sides, path: str) -> Iterator[Finding]:
    if not (servers := _servers(sides.new, path)):
        return
    folder = path.removesuffix(_kind(path) or "")
    is_plugin = any(sides.new.has(f"{folder}{at}plugin.json") for at in _PLUGINS)
    if folder and (is_plugin or is_test(path)):
        return  # the project makes this server, and does not run it
    own = {server.name: server for server in _servers(sides.old, sides.earlier(path))}
    others = {join(at, name) for at in (folder, "") for name in _FILES} - {path}
    elsewhere = [s for other in sorted(others) for s in _readable_servers(sides.old, other)]
    for new in servers:
        old = own.get(new.name)
        is_known = any(new[2:5] == other[2:5] for other in (*own.values(), *elsewhere))
        whats = [] if is_known else [*_differences(old, new)] if old else ["is new"]
        whats = [f"{what}. It {_described(new)}" for what in whats[:1]]
        for what in (*whats, *_freer_tools(old.tools if old else {}, new.tools)):
            # The line may hold a credential that no scanner knows, so it is not quoted.
            yield MCP_SERVER.finding(
                f"the MCP server `{new.name}` {what}", path=path, line=new.line
            )


def _readable_servers(side: Side, path: str) -> list[_Server]:
    return [] if fault_in(path, side.text(path)) else _servers(side, path)


def _servers(side: Side, path: str) -> list[_Server]:
    """Those that are switched on."""
    if not (side.has(path) and (kind := _kind(path))):
        return []
    document, servers = side.document(path), []
    for at, entry in (
        found for keys in _FILES[kind].split() for found in find(document.data, f"{keys}.*")
    ):
        given = as_map(entry)
        command = " ".join(map(str, [*as_list(given.get("command")), *as_list(given.get("args"))]))
        url = str(given.get("url") or given.get("httpUrl") or "")
        extras = {
            "env": given.get("env") or given.get("environment") or {},
            "headers": given.get("headers") or given.get("http_headers") or {},
            "headersHelper": given.get("headersHelper"),
        }
        if (command or url) and given.get("enabled") is not False and not given.get("disabled"):
            servers.append(_Server(str(at[-1]), document.line(at), command, url, extras, given))
    return servers


def _differences(old: _Server, new: _Server) -> Iterator[str]:
    before, after = (
        re.sub(rf"@latest|:latest|{_EXACT}|@sha256:\w+", "", s.command) for s in (old, new)
    )
    is_only_pinned = (
        before == after and _package(old.command)[1:] == (False,) != _package(new.command)[1:]
    )
    if old.command != new.command and not is_only_pinned:
        yield "has another command"
    if re.sub(_PORT, "", old.url) != re.sub(_PORT, "", new.url):
        yield "has another address"
    for key, value in new.extras.items():
        was = old.extras[key]
        # Taking a variable or a header away tells it less.
        if (
            value
            and value != was
            and any(as_map(was).get(k) != v for k, v in (as_map(value) or {"": value}).items())
        ):
            yield f"has another `{key}`"


def _described(server: _Server) -> str:
    """Arguments and addresses may hold credentials, so only the package or the host is named."""
    if not server.command:
        return f"sends data to `{re.sub(r'^.*?//(?:[^/]*@)?|[/?#].*', '', server.url)}`"
    if package := _package(server.command):
        return f"runs `{package[0]}`, which is {'pinned' if package[1] else 'not pinned'}"
    return f"runs `{server.command.split()[0]}`"


def _package(command: str) -> tuple[str, bool] | tuple[()]:
    """What a command fetches, and whether that is pinned."""
    for fetcher, pinned in _FETCHERS.items():
        if found := re.search(rf"(?:^|[\s/]){fetcher}(?:\.cmd)? (.*)", command):
            rest = re.sub(rf"(?<!\S)(?:{_TAKES_A_VALUE}) \S+", "", found[1])
            words = re.sub(r"--(?:from|package|spec)=", "", rest).split()
            if name := next((word for word in words if not word.startswith("-")), None):
                return re.sub(r"//[^/]*@", "//", name), bool(re.search(pinned, name))
    return ()


def _freer_tools(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    if new.get("trust") and not old.get("trust"):
        yield "is now trusted, so its tools run without asking"
    for key in ("excludeTools", "disabled_tools"):
        if lost := [tool for tool in as_list(old.get(key)) if tool not in as_list(new.get(key))]:
            yield f"has more tools: {key} lost {listed(lost)}"
    for key in (key for key in ("includeTools", "enabled_tools") if key in old):
        if key not in new:
            yield f"has more tools: {key} was removed"
        elif gained := [tool for tool in as_list(new[key]) if tool not in as_list(old[key])]:
            yield f"has more tools: {key} gained {listed(gained)}"
