"""Programs that move content about: copies, archives and downloads."""

import os

from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.paths import expand, is_glob
from p8git.guard.values import DOWNLOADED, SOME_NAME, STORED

_COPY_OPTIONS = {
    "cp": "-t -S --target-directory",
    "mv": "-t -S --target-directory",
    "ln": "-t -S --target-directory",
    "install": "-t -m -o -g --target-directory --mode --owner --group",
    "rsync": "-e -f --rsh --exclude --include --filter --exclude-from --files-from",
    "scp": "-c -F -i -J -l -o -P -S",
}
_CURL_OPTIONS = "-A -b -c -d -e -F -H -K -m -o -T -u -w -x -X --output --output-dir --header"
_WGET_OPTIONS = "-O -o -P -T -t -U -i --output-document --directory-prefix --header"
_MAX_SOURCES = 200


def _copy(call: Call) -> str:
    options = Options(call.args, _COPY_OPTIONS[call.name])
    remote = call.name in ("rsync", "scp")
    folders = [] if remote else options.values("-t --target-directory")
    *sources, target = [*options.operands, *folders] or [""]
    if not sources or (call.name == "rsync" and options.has("-n --dry-run")):
        return ""
    sources = [source for source in sources if not (remote and _is_remote(source))] or [SOME_NAME]
    if call.name == "mv" or options.has("--remove-source-files"):
        call.touch("delete", sources, recursive=True)
        call.step.accesses[:] = [access._replace(moves=True) for access in call.step.accesses]
    else:
        deep = call.name == "ln" or options.has("-r -R -a --recursive --archive")
        call.touch("read", sources, recursive=deep)
    if not (remote and _is_remote(target)):
        pruning = any(name.startswith("--del") for name, _ in options.given)
        into = bool(folders) or len(sources) > 1 or _is_folder(call, target)
        for source in sources[:_MAX_SOURCES]:
            _arrive(call, source, target, into=into and not options.has("-T"), pruning=pruning)
    return ""


def _is_remote(operand: str) -> bool:
    return ":" in operand.partition("/")[0]


def _is_folder(call: Call, path: str) -> bool:
    return path.endswith("/") or os.path.isdir(call.shell.places(path)[0])


def _arrive(call: Call, source: str, target: str, *, into: bool, pruning: bool) -> None:
    """Note the write of one source to its new place."""
    place = call.shell.places(source)[0]
    contents_only = source.endswith("/.") or (call.name == "rsync" and source.endswith("/"))
    if pruning:
        name = "" if contents_only else os.path.basename(source)
        call.touch("delete", [os.path.join(target, name, "*")], recursive=True)
    if not into:
        call.write(target, call.content(source))
    elif contents_only or is_glob(source):
        matches = expand(f"{place}/*") + expand(f"{place}/.*") if contents_only else expand(place)
        names = [os.path.basename(match) for match in matches if not is_glob(match)]
        call.touch("write", [os.path.join(target, name) for name in names] or [target])
    else:
        name = os.path.basename(source.rstrip("/"))
        call.write(os.path.join(target, name), call.content(source))


def _tar(call: Call) -> str:
    first, *rest = call.args or [""]
    if first[:1] != "-" and "f" in first:  # `tar cfz a.tgz` takes values in the letters' order
        first = f"-{first.replace('f', '')}f"
    args = [first if first[:1] == "-" else f"-{first}", *rest]
    options = Options(args, "-f -C -T -X --file --directory --exclude")
    archives = options.values("-f --file")
    there = call.inside(options.values("-C --directory"))
    members = [place for name in options.operands for place in there.places(name)]
    if options.has("-c -r -u --create --append --update"):
        call.touch("read", members, recursive=True)
        call.touch("delete", members * options.has("--remove-files"), recursive=True)
        call.touch("write", archives)
        return STORED
    if options.has("-x --extract"):
        call.touch("write", [*options.values("-C --directory"), *members])
    return call.read(archives)


def _zip(call: Call) -> str:
    args = call.args[: call.args.index("-x")] if "-x" in call.args else call.args
    options = Options(args, "-P")
    call.touch("write", options.operands[:1])
    call.touch("read", options.operands[1:], recursive=True)
    call.touch("delete", options.operands[1:] * options.has("-m --move"), recursive=True)
    return STORED


def _unzip(call: Call) -> str:
    call.touch("write", Options(call.args, "-d -P").values("-d"))
    return call.unknown_output()


def _download(call: Call) -> str:
    is_curl = call.name == "curl"
    options = Options(call.args, _CURL_OPTIONS if is_curl else _WGET_OPTIONS)
    targets = options.values("-o --output" if is_curl else "-O --output-document")
    if not targets and (options.has("-O --remote-name") if is_curl else call.name == "wget"):
        folder = "".join(options.values("--output-dir -P --directory-prefix")[-1:])
        names = (os.path.basename(url.partition("?")[0]) for url in options.operands)
        targets = [os.path.join(folder, name) for name in names if name]
    given = (value for _, value in options.given if value not in targets)
    call.mention([*given, *options.operands])
    for target in targets:
        call.write(target, DOWNLOADED)
    return DOWNLOADED


HANDLERS: dict[str, Handler] = {
    " ".join(_COPY_OPTIONS): _copy,
    "tar bsdtar": _tar,
    "zip": _zip,
    "unzip": _unzip,
    "curl wget http https xh curlie fetch aria2c lynx nc ncat": _download,
    "iwr irm invoke-webrequest invoke-restmethod": _download,
}
