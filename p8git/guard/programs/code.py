"""Inline code in another language: the calls in it that touch files or run commands.

These languages share the shape `name(arguments)` and their quoting, so one pass over tokens serves
them all. A string that is no argument of such a call is data.
"""

import re
from collections.abc import Sequence

from p8git.guard import rules
from p8git.guard.call import Call
from p8git.guard.values import DOWNLOADED, SOME_NAME, UNKNOWN

# A closing quote is optional, so that an unclosed string is scanned once, not once a quote.
_TOKEN = re.compile(
    r"""(?sx) [rbfu]{0,2} (?: "{3} .*? (?:"{3}|\Z) | '{3} .*? (?:'{3}|\Z) )
    | [rbfu]{0,2} (?: "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? ) | `[^`]*+`?
    | (?<!\S) (?:\#|//)[ ] [^\n]* | [$\w]+ | == | => | [^ \t]"""
)
_MAX_ARGUMENT_TOKENS = 200
_MAX_VALUE = 4096
_SCRATCH = f"/tmp/{SOME_NAME}"

_DELETING = {
    *("rmtree", "removedirs", "rmdir", "unlink", "remove_tree", "rm_rf", "rm_r", "rm_f"),
    *("rmSync", "rmdirSync", "unlinkSync", "removeSync", "emptyDirSync", "remove_dir", "rimraf"),
}
_MOVING = {"rename", "renameSync"}
_WRITING = {
    *("write_text", "write_bytes", "writeFile", "writeFileSync", "appendFile", "appendFileSync"),
    *("writeTextFile", "file_put_contents", "createWriteStream", "chmod", "chmodSync"),
}
_READING = {
    *("read_text", "read_bytes", "readFile", "readFileSync", "readTextFile", "file_get_contents"),
    *("createReadStream", "readfile", "load_file", "listdir", "readdirSync"),
}
_COPYING = {"copyfile", "copy2", "copytree", "copyFile", "copyFileSync", "cpSync"}
_RUNNING = {
    *("system", "popen", "Popen", "check_call", "check_output", "getoutput", "execute"),
    *("execSync", "execFile", "execFileSync", "spawn", "spawnSync", "shell_exec", "passthru"),
}
_FETCHING = {"urlopen", "fetch", "requests", "httpx", "URI"}
# Names too common to trust alone, as `items.remove(x)` shows, with what they are after a module.
_MODULES = {
    "os",
    "shutil",
    "subprocess",
    "fs",
    "promises",
    "File",
    "FileUtils",
    "IO",
    "Dir",
    "Deno",
}
_IN_MODULES = {
    **dict.fromkeys(("remove", "rm", "delete"), "unlink"),
    **dict.fromkeys(("move", "mv", "replace"), "rename"),
    **dict.fromkeys(("copy", "cp"), "copyfile"),
    **dict.fromkeys(("read", "readlines"), "readFile"),
    **dict.fromkeys(("write", "truncate"), "writeFile"),
    **dict.fromkeys(("run", "call"), "system"),
}
_PLACES = {
    **dict.fromkeys(("home", "homedir", "HOME"), "~"),
    **dict.fromkeys(("cwd", "getcwd", "pwd", "PWD", "__dirname"), "."),
    **dict.fromkeys(("mkdtemp", "mkdtempSync", "mkstemp", "mktemp", "mktmpdir"), _SCRATCH),
    **dict.fromkeys(("TemporaryDirectory", "NamedTemporaryFile"), _SCRATCH),
    **dict.fromkeys(("gettempdir", "tmpdir"), "/tmp"),
}
_PATH_METHODS = ("write_text", "write_bytes", "read_text", "read_bytes", "unlink", "rmdir")
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


def scan(call: Call, code: str) -> None:
    if code.startswith(("rm ", "git ", "find ", "sudo ")):  # shell, given to the wrong program
        call.script(code)
    _Scan(call, _TOKEN.findall(code)).run()


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[-1] in "\"'`"


class _Scan:
    def __init__(self, call: Call, tokens: list[str]) -> None:
        self.call = call
        self.tokens = tokens
        self.variables: dict[str, list[str]] = {}
        self.modules = set(_MODULES)  # with the names that they are imported under
        self.imported: set[str] = set()  # the functions imported from them

    def run(self) -> None:
        self._look_ahead()
        for index, token in enumerate(self.tokens):
            following = "".join(self.tokens[index + 1 : index + 2])
            if token[0] == "`" and self.call.name in ("ruby", "perl", "php"):
                self.call.script(token[1:-1])
            elif following in ("=", "in", "of"):
                self.variables[token] = self._strings(self._arguments(index + 2)[0])
            elif following == "(":
                self._note(self._name(index), index, self._arguments(index + 2))
            elif _is_string(following) or following[:1] == "$" or following in ("glob", "File"):
                self._note(self._name(index), index, self._arguments(index + 1))  # `unlink "a"`

    def _look_ahead(self) -> None:
        """Note imports, and the names that are bound after their use or to their right."""
        for index, (left, word, right) in enumerate(
            zip(self.tokens, self.tokens[1:], self.tokens[2:], strict=False)
        ):
            if word == "as" and left in _MODULES:
                self.modules.add(right)
            elif word == "as":
                self.variables[right] = self._strings(self._receiver(index + 2))
            elif word == "import" and left in _MODULES:
                self.imported.update(*self._arguments(index + 2))
            elif left == "for" and right == "in":
                self.variables[word] = self._strings(self._arguments(index + 3)[0])
            elif word == "=" and right == "require":
                self.modules.add(left)

    def _name(self, index: int) -> str:
        name, before = self.tokens[index], self.tokens[max(index - 4, 0) : index]
        if name == "exec" and self.call.name != "python":
            is_regex = before[-1:] == ["."] and "child_process" not in "".join(self.tokens[:200])
            return "" if is_regex else "system"
        if name == "execute" and "os" not in before:
            return ""
        if before[-1:] == ["."]:
            in_module = not self.modules.isdisjoint(token.strip("'\"") for token in before)
        else:
            in_module = name in self.imported
        return _IN_MODULES.get(name, name) if in_module else name

    def _arguments(self, start: int) -> list[list[str]]:
        """The tokens from `start` to the end of the call or statement, split at commas."""
        self.call.walker.spend(0)
        arguments: list[list[str]] = [[]]
        depth, bracketed = 0, self.tokens[start - 1] == "("
        for token in self.tokens[start : start + _MAX_ARGUMENT_TOKENS]:
            depth += (token in _OPENING) - (token in _CLOSING)
            if depth < 0 or (depth == 0 and not bracketed and token in (";", "\n", ":")):
                break
            if depth == 0 and token == ",":
                arguments.append([])
            else:
                arguments[-1].append(token)
        return arguments

    def _receiver(self, index: int) -> list[str]:
        """The tokens of `Path("a")` in `Path("a").unlink()`."""
        depth, start = 0, index - 1
        while start > max(index - _MAX_ARGUMENT_TOKENS, 0):
            token = self.tokens[start - 1]
            depth += (token in _CLOSING) - (token in _OPENING)
            if depth < 0 or (depth == 0 and token in (";", "\n", "=", ",", ":")):
                break
            start -= 1
        return self.tokens[max(start, 0) : index]

    def _strings(self, tokens: Sequence[str]) -> list[str]:
        """The known parts of an expression, in order."""
        parts = []
        for token in tokens:
            bare = token.lstrip("rbfu").strip(token[-1]) if _is_string(token) else token
            if bare in _PLACES and (bare.isupper() or not _is_string(token)):
                parts.append(_PLACES[bare])
            elif _is_string(token):
                parts.append(
                    self._filled(bare) if token[0] in "f`" else re.sub(r"\\(\W)", r"\1", bare)
                )
            else:
                parts += self.variables.get(token, ())
        return [part[:_MAX_VALUE] for part in parts[:50] if part not in ("os", "path", "fs")]

    def _filled(self, template: str) -> str:
        return re.sub(r"\$?\{([^{}]*)\}", lambda match: self._path([match[1] or "?"]), template)

    def _path(self, tokens: Sequence[str]) -> str:
        return "/".join(self._strings(tokens)) or UNKNOWN

    def _note(self, name: str, index: int, arguments: list[list[str]]) -> None:
        call = self.call
        dotted = index > 1 and self.tokens[index - 1] == "."
        if (
            call.name == "python"
            and dotted
            and name in _PATH_METHODS
            and self.tokens[index - 2] != "os"
        ):
            arguments = [self._receiver(index)]
        first, second = (arguments[n] if n < len(arguments) else [] for n in (0, 1))
        if name in _DELETING:
            many = first[:1] == ["["] and "/".join(first).count(",")
            call.touch(
                "delete", self._strings(first) if many else [self._path(first)], recursive=True
            )
        elif name in _MOVING | _COPYING and self._strings(first):
            call.run(
                ["mv" if name in _MOVING else "cp", "--", self._path(first), self._path(second)]
            )
        elif name in _WRITING | _READING:
            call.touch("write" if name in _WRITING else "read", [self._path(first)])
        elif name in ("open", "fopen", "openSync"):
            self._open(
                self._receiver(index) if dotted and self.tokens[index - 2] == ")" else [], arguments
            )
        elif name in _RUNNING:
            self._command(arguments)
        elif name in ("exec", "eval") and self._is_download(first):
            call.object(rules.RUN_DOWNLOAD, "This code runs a download that nobody has read.")

    def _is_download(self, tokens: Sequence[str]) -> bool:
        piped = DOWNLOADED in self.call.stdin and "stdin" in map(str.lower, tokens)
        urls = (part.startswith(("http://", "https://")) for part in self._strings(tokens))
        return piped or not _FETCHING.isdisjoint(tokens) or any(urls)

    def _open(self, receiver: list[str], arguments: list[list[str]]) -> None:
        values = [self._path(tokens) for tokens in (receiver, *arguments) if self._strings(tokens)]
        modes = [value for value in values if not value.strip("rwaxbt+<>")]
        path = next((value for value in values if value not in modes), UNKNOWN)
        writes = path[0] == ">" or any(mode.strip("rbt<") for mode in modes)
        self.call.touch("write" if writes else "read", [path.lstrip("<> ")])

    def _command(self, arguments: list[list[str]]) -> None:
        positional = [a for a in arguments if a[1:2] != ["="] and a[:1] != ["{"]]
        words = [word for tokens in positional for word in self._strings(tokens)]
        if words and " " in words[0]:
            unfinished = words[0].endswith(" ") and len(words) == 1
            self.call.script("".join(words) + UNKNOWN * unfinished)
        else:
            self.call.run(words)
