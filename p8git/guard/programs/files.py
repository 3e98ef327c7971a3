"""Programs that read, edit or delete the files that they are given."""

import os
from typing import NamedTuple

from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.paths import tidy
from p8git.guard.programs.git_losses import is_scratch_history
from p8git.guard.values import SOME_NAME, STORED, UNKNOWN, derived_from


class Reader(NamedTuple):
    valued: str = ""  # its options that take a value
    output: str = ""  # its options that name a file to write
    keeps_lines: bool = False  # it prints some of its input's lines, unchanged


_READERS = {
    **dict.fromkeys(("cat", "tac", "less", "more", "bat"), Reader(keeps_lines=True)),
    **dict.fromkeys(("head", "tail"), Reader("-n -c --lines --bytes", keeps_lines=True)),
    **dict.fromkeys(("nl", "rev", "strings", "od", "hexdump", "xxd", "paste", "comm"), Reader()),
    "cut": Reader("-d -f -c -b"),
    "iconv": Reader("-f -t", "-o --output"),
    "shuf": Reader("-n", "-o --output", keeps_lines=True),
    "sort": Reader("-k -t -S -T", "-o --output", keeps_lines=True),
    "uniq": Reader("-f -s -w", keeps_lines=True),
}
# Each with the options that make it rewrite its files; "" where it always does.
_EDITORS = {
    **dict.fromkeys(("vi", "vim", "nvim", "nano", "emacs", "ed", "ex", "pico", "micro"), ""),
    **dict.fromkeys(("dos2unix", "unix2dos", "chattr", "setfacl", "fallocate", "rename"), ""),
    **dict.fromkeys(("gzip", "bzip2", "xz", "sd", "yamlfmt"), ""),
    "dasel": "-w --write",
    "prettier": "-w --write",
    "yq": "-i --inplace --in-place",
}


def _reader(call: Call) -> str:
    reader = _READERS[call.name]
    options = Options(call.args, f"{reader.valued} {reader.output}")
    text = call.read(options.operands)
    call.touch("write", options.values(reader.output))
    if not reader.keeps_lines:
        return derived_from(text)
    return some_lines(text) if call.name in ("head", "tail") else text


def some_lines(listing: str) -> str:
    """A filter keeps only part of what `ls` printed, so that no longer stands for everything."""
    return listing.replace("/*\n", f"/{SOME_NAME}\n")


def _editor(call: Call) -> str:
    options = Options(call.args, "-c --cmd" if call.name in ("vi", "vim", "nvim", "ex") else "")
    switches = _EDITORS[call.name]
    call.mention(options.operands)
    to_stdout = call.name.endswith(("zip", "zip2", "xz")) and options.has("-c -k -l -t --stdout")
    if options.has(switches) or not (switches or to_stdout):
        call.touch("write", options.operands)
    return derived_from(call.stdin)


def _remove(call: Call) -> str:
    options = Options(call.args, "-n -s --iterations --size" if call.name == "shred" else "")
    if not options.has("--help --version"):
        kept = [path for path in options.operands if not is_scratch_history(call, path)]
        call.touch("delete", kept, recursive=True)
    return ""


def _truncate(call: Call) -> str:
    # Emptying a file loses as much as deleting it.
    call.touch("delete", Options(call.args, "-s -r --size --reference").operands)
    return ""


def _create(call: Call) -> str:
    for path in Options(call.args, "-m -d -t -r --mode --date --reference").operands:
        place = tidy(call.shell.places(path)[0])
        if not os.path.lexists(place):
            call.write(path, "")
    return ""


def _tee(call: Call) -> str:
    options = Options(call.args)
    for path in options.operands:
        call.write(path, call.stdin, append=options.has("-a --append"))
    return call.stdin


def _change_mode(call: Call) -> str:
    flags = [
        arg
        for arg in call.args
        if arg[:2] == "--" or (arg[:1] == "-" and not arg.strip("-RfhvcHLP"))
    ]
    words = [arg for arg in call.args if arg not in flags]
    mode, *paths = ["", *words] if Options(flags).has("--reference") else words or [""]
    # Adding leave to read or run switches no hook off, and lets nobody else write.
    adds = "+" in mode and not {"-", "="} & set(mode) and ("w" not in mode or mode[0] in "u+")
    if call.name == "chmod" and adds:
        call.touch("list", paths)
    else:
        call.touch("write", paths, recursive=Options(flags).has("-R --recursive"))
    return ""


def _dd(call: Call) -> str:
    operands = dict(arg.partition("=")[::2] for arg in call.args)
    text = call.read([operands["if"]] if "if" in operands else [])
    if "of" not in operands:
        return text
    call.write(operands["of"], text)
    return ""


def _list(call: Call) -> str:
    options = Options(call.args, "-I -L -w --ignore" if call.name in ("ls", "tree") else "-c -d")
    call.touch("list", options.operands)
    if call.name != "ls":
        return UNKNOWN
    names = []
    for path in options.operands or ["."]:
        opened = not options.has("-d") and os.path.isdir(call.shell.places(path)[0])
        names.append(f"{path}/*\n" if opened else f"{path}\n")
    return "".join(names)


def _diff(call: Call) -> str:
    options = Options(call.args, "-U -C -x -I --label --exclude")
    recursive = options.has("-r --recursive") and not options.has("-q --brief")
    call.touch("read", options.operands, recursive=recursive)
    return STORED


def _patch(call: Call) -> str:
    options = Options(call.args, "-p -i -o -d -r -F --input --output --directory")
    diff = call.read(options.values("-i --input") or options.operands[1:2])
    if not options.has("--dry-run"):
        call.touch("write", [*options.operands[:1], *options.values("-o --output")])
        note_patch(call, diff)
    return ""


def note_patch(call: Call, patch: str) -> str:
    from p8git.guard.patches import patched_files

    for file in patched_files(patch):
        call.step.edits += (e.placed(lambda path: call.shell.places(path)[0]) for e in file.edits)
        if file.deleted:
            call.touch("delete", [file.path])
        else:
            call.write(file.path, file.added, append=True)
    return ""


HANDLERS: dict[str, Handler] = {
    " ".join(_READERS): _reader,
    " ".join(_EDITORS): _editor,
    "rm rmdir unlink shred srm wipe trash trash-put rimraf del-cli remove-item": _remove,
    "truncate": _truncate,
    "touch mkdir": _create,
    "tee sponge": _tee,
    "chmod chown chgrp": _change_mode,
    "dd": _dd,
    "ls tree stat du file wc exa eza md5sum sha1sum sha256sum shasum": _list,
    "diff": _diff,
    "patch": _patch,
    "apply_patch": lambda call: note_patch(call, "\n".join([*call.args, call.stdin])),
    "tr": lambda call: derived_from(call.stdin),
}
