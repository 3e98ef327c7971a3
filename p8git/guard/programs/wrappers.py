"""Programs that run another command: prefixes such as `timeout`, project runners, and shells."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.programs.builtins import seconds
from p8git.guard.programs.hooks import check_uninstall
from p8git.guard.syntax import parse
from p8git.guard.values import DOWNLOADED, STORED, UNKNOWN, is_known


class Wrapper(NamedTuple):
    valued: str = ""  # its options that take a value
    own_operands: int = 0  # how many come before the command
    chdir: str = ""  # its options that name the folder to run in
    script: str = ""  # its options whose value is a shell script


_AS_ANOTHER_USER = {
    "sudo": Wrapper("-u -g -h -p -C -r -t -T -U -R --user --group --prompt", chdir="-D --chdir"),
    "doas": Wrapper("-u -C"),
    "pkexec": Wrapper("--user"),
    "run0": Wrapper("-u --user", chdir="-D --chdir"),
    "sudoedit": Wrapper(own_operands=99),
    "su": Wrapper("-s -g", own_operands=99, script="-c --command"),
    "runuser": Wrapper("-u -g -s", script="-c --command"),
}
_PREFIXES = {
    **dict.fromkeys(("nohup", "setsid", "busybox", "toybox", "unbuffer", "chronic"), Wrapper()),
    **dict.fromkeys(("noglob", "nocorrect", "coproc", "valgrind", "bunx", "pnpx"), Wrapper()),
    # After `time`, the grammar takes the shell's keywords for programs.
    **dict.fromkeys(("{", "!", "if", "then", "else", "while", "until", "do"), Wrapper()),
    "caffeinate": Wrapper("-t -w"),
    "chroot": Wrapper(own_operands=1),
    "chrt": Wrapper(own_operands=1),
    "cross-env": Wrapper(),
    "env": Wrapper("-u -P --unset", chdir="-C --chdir", script="-S --split-string"),
    "exec": Wrapper("-a"),
    "fakeroot": Wrapper(),
    "flock": Wrapper("-w -E --timeout", own_operands=1, script="-c --command"),
    "ionice": Wrapper("-c -n"),
    "nice": Wrapper("-n --adjustment"),
    "npx": Wrapper("-p --package", script="-c --call"),
    "script": Wrapper(own_operands=1, script="-c --command"),
    "shx": Wrapper(),
    "stdbuf": Wrapper("-i -o -e"),
    "strace": Wrapper("-e -o -p -s"),
    "taskset": Wrapper(own_operands=1),
    "time": Wrapper("-f -o --format --output"),
    "timeout": Wrapper("-s -k --signal --kill-after", own_operands=1),
    "unshare": Wrapper(),
    "uvx": Wrapper("--from --with -p --python"),
    "xvfb-run": Wrapper("-s -n"),
}
# Each with the subcommands after which a command follows.
_RUNNERS = {
    **dict.fromkeys(("uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "pipx"), "run"),
    **dict.fromkeys(("conda", "mamba", "micromamba", "p8"), "run"),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bundle", "mise", "direnv"), "exec dlx x"),
}
_RUNNER_OPTIONS = "-n -p --name --with --python --extra --group --package --project --skill"
_SSH_OPTIONS = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
_SHELLS = "sh bash zsh dash ash ksh mksh fish csh tcsh"
_CONTAINERS = ("docker", "docker-compose", "podman", "podman-compose", "nerdctl", "oc")


def unknown_program(call: Call) -> str:
    """It may read its arguments, and may be a wrapper, as in `dotenv -- git reset --hard`."""
    call.mention(call.args)
    if call.name not in _CONTAINERS:
        for start, (word, following) in enumerate(pairwise(call.args)):
            if _starts_command(word, following):
                return call.run(call.args[start:]) + call.unknown_output()
    return call.unknown_output()


def _starts_command(word: str, following: str) -> bool:
    """Many programs have an `rm` of their own, and `bash` is often a mere name."""
    if word == "rm":
        return Options([following]).has("-r -R")
    return word in ("git", "find") or (following in ("-c", "-lc") and word in _SHELLS.split())


def _prefix(call: Call) -> str:
    if call.name in _AS_ANOTHER_USER:
        call.object(rules.SUDO, f"This runs a command as another user, through {call.name}.")
    wrapper = (_PREFIXES | _AS_ANOTHER_USER)[call.name]
    valued = f"{wrapper.valued} {wrapper.chdir} {wrapper.script}"
    options = Options(call.args, valued, leading=True)
    own, words = options.operands[: wrapper.own_operands], options.operands[wrapper.own_operands :]
    if call.name == "timeout" and own:
        call.step.seconds = seconds(own[0])
    shell = call.inside(options.values(wrapper.chdir))
    while words and (words[0] in ("-", "--") or "=" in words[0].partition("/")[0]):
        name, _, value = words.pop(0).partition("=")
        shell.export({name: value})
    # `su root -c ...` and `flock file -c ...` have the option after an operand.
    late = wrapper.own_operands and "".join(words[:1] or ["-"]).startswith("-")
    scripts = (Options(call.args, valued) if late else options).values(wrapper.script)
    if scripts:
        import shlex

        return call.script(f"{scripts[0]} {'' if late else shlex.join(words)}", shell)
    return call.run(words, shell)


def _command(call: Call) -> str:
    options = Options(call.args, leading=True)
    if options.has("-v -V") and len(options.operands) == 1:
        return f"{options.operands[0]}\n"
    return call.run(options.operands, call.shell)


def _runner(call: Call) -> str:
    check_uninstall(call)
    outer = Options(call.args, "-C --directory --prefix --cwd --filter -w", leading=True)
    action, *rest = outer.operands or [""]
    shell = call.inside(outer.values("-C --directory --prefix --cwd"))
    if action in _RUNNERS[call.name].split():
        words = Options(rest, _RUNNER_OPTIONS, leading=True).operands
        return call.run(["python", *words] if words[:1] == ["-"] else words, shell)
    if call.name in ("yarn", "pnpm") and action in ("rimraf", "husky", "lefthook"):
        return call.run(outer.operands, shell)
    if (call.name, action) not in (("p8", "validate"), ("p8", "guard"), ("p8", "decision")):
        call.mention(call.args)
    return STORED


def _watch(call: Call) -> str:
    return call.script(" ".join(Options(call.args, "-n --interval", leading=True).operands))


def _launcher(call: Call) -> str:
    """Their command lines are single arguments, among many options of their own."""
    for arg in call.args:
        if " " in arg:
            call.script(arg)
    return UNKNOWN


def _ssh(call: Call) -> str:
    after_host = Options(call.args, _SSH_OPTIONS, leading=True).operands[1:]
    command = Options(after_host, _SSH_OPTIONS, leading=True).operands
    if command:
        call.script(" ".join(command), call.inside([UNKNOWN]).spawn())
    return UNKNOWN


def _shell(call: Call) -> str:
    args = [f"-{arg[1:]}" if arg[:1] == "+" else arg for arg in call.args]
    options = Options(args, "-o -O --rcfile --init-file", leading=True)
    first, *rest = options.operands or ["-"]
    if options.has("-n --version --help"):
        return UNKNOWN
    if options.has("-c --command"):
        call.shell = call.shell.fork()
        call.shell.export({"0": rest[0] if rest else call.name})
        return run_script(call, first, rest[1:]) if options.operands else ""
    if options.has("-s") or first == "-":
        return run_script(call, call.stdin, options.operands, stdin="")
    call.mention(rest)
    return run_script(call, call.read([first]), rest)


def _windows_shell(call: Call) -> str:
    """Its command is read as bash, which is near enough for git and simple deletes."""
    for number, arg in enumerate(call.args, 1):
        if arg.lower() in ("-c", "-command", "/c", "//c", "/k"):
            return _foreign_script(call, " ".join(call.args[number:]))
    return _foreign_script(call, call.read([arg for arg in call.args if arg.endswith(".ps1")]))


def _invoke_expression(call: Call) -> str:
    return _foreign_script(call, call.stdin)


def _foreign_script(call: Call, source: str) -> str:
    """What is not valid bash may well be valid in its own language."""
    return UNKNOWN if parse(source).has_error else call.script(source, stdin="")


def run_script(call: Call, source: str, arguments: Sequence[str], stdin: str | None = None) -> str:
    if source.startswith(DOWNLOADED):  # said here, or a skill's blacklist gives a vaguer reason
        call.object(rules.RUN_DOWNLOAD, f"This hands {call.name} a download that nobody has read.")
    shell = call.shell.spawn()
    shell.set_arguments(list(arguments))
    return call.script(source, shell, stdin)


def is_shell_script(text: str) -> bool:
    first_line = text.partition("\n")[0].strip()
    if first_line.startswith("#!"):
        return first_line.endswith("sh") or "sh " in first_line
    return is_known(first_line)


HANDLERS: dict[str, Handler] = {
    " ".join(_PREFIXES | _AS_ANOTHER_USER): _prefix,
    " ".join(_RUNNERS): _runner,
    "command builtin": _command,
    "watch": _watch,
    "tmux screen concurrently hyperfine nodemon watchexec entr nix-shell": _launcher,
    "ssh": _ssh,
    _SHELLS: _shell,
    "pwsh powershell cmd": _windows_shell,
    "iex invoke-expression": _invoke_expression,
}
