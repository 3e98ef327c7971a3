"""Git: the commands that destroy work, rewrite history, skip hooks or change files."""

import os
from collections.abc import Callable

from p8git.guard import rules
from p8git.guard.call import Call, Handler
from p8git.guard.options import Options
from p8git.guard.programs import git_reading, git_restoring, hooks
from p8git.guard.programs.files import note_patch
from p8git.guard.programs.git_losses import OWN_OPTIONS, in_scratch_repository
from p8git.guard.programs.git_restoring import discards
from p8git.guard.values import SOME_NAME, UNKNOWN, is_known

_MESSAGE = "-m -F --message --file"
_VALUED = {
    "branch": "-u --sort --format --contains --points-at",
    "checkout": "-b -B -U --orphan --conflict --unified --inter-hunk-context --pathspec-from-file",
    "clean": "-e --exclude",
    "clone": "-b -c -o --branch --depth --filter --origin",
    "commit": f"{_MESSAGE} -C -c -t -u? -S? --author --date --fixup --squash --trailer",
    "config": "-f --file --type --default",
    "grep": "-e -f -A -B -C -m",
    "init": "-b --initial-branch",
    "log": "-n -S -G -L --grep --author --since --until",
    "merge": f"{_MESSAGE} -s -X",
    "notes": f"{_MESSAGE} --ref",
    "push": "-o --push-option --repo",
    "rebase": "-x -s -X --exec --onto",
    "restore": "-s --source",
    "stash": _MESSAGE,
    "switch": "-c -C --create --force-create --orphan",
    "tag": _MESSAGE,
    "update-ref": "-m",
}
_RUN_HOOKS = ("commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert")
# Each with the options that make it a dry run.
_DRY_RUNS = {
    **dict.fromkeys(("clean", "mv", "prune", "push", "read-tree", "reflog", "rm"), "-n --dry-run"),
    "commit": "--dry-run",
    "filter-repo": "--dry-run --analyze",
}
# Each with the words that make it discard something, and what that is.
_DISCARDING = {
    "checkout-index": ("-f --force", "uncommitted changes"),
    "read-tree": ("--reset", "uncommitted changes"),
    "stash": ("drop clear", "stashed work"),
    "reflog": ("expire delete drop", "the record that finds lost commits"),
}
_WITHOUT_FORCE = "Leave out --force, so that git checks first."
_SAFER = {
    "stash": "Look first with `git stash list`; `git stash pop` drops an entry once it is applied.",
    "reflog": "Leave it to `git gc`, which keeps recent entries.",
    "update-ref": "Use `git branch -d NAME`, which keeps unmerged work.",
}


def _git(call: Call) -> str:
    outer = Options(call.args, OWN_OPTIONS, leading=True)
    name, *args = outer.operands or [""]
    call.shell = call.inside(outer.values("-C"))
    settings = outer.values("-c --config-env")
    for key, _, value in (setting.partition("=") for setting in settings):
        if key == f"alias.{name}":
            return call.script(" ".join([_alias_command(value), *args]))
        if name == "push" and key.startswith("remote.") and key.endswith(".push"):
            args += ["origin", value]
    name = name.lower()
    options = Options(args, _VALUED.get(name, ""))
    if options.has("-h --help") or _is_dry_run(name, options):
        return UNKNOWN
    output = _subcommand(call, name, options, settings)
    # What leaves the repository, or changes the user's own settings, is no longer scratch work.
    is_local = name != "push" and not (
        name == "config" and options.has("--global --system -f --file")
    )
    if call.step.objections and is_local and in_scratch_repository(call):
        call.step.objections[:] = [o for o in call.step.objections if o.rule is rules.UNRESOLVED]
    return output or f"{SOME_NAME}\n"


def _is_dry_run(name: str, options: Options) -> bool:
    cancelled = options.values("--no-dry-run") or any(options.values("--dry-run"))
    return options.has(_DRY_RUNS.get(name, "")) and not cancelled


def _subcommand(call: Call, name: str, options: Options, settings: list[str]) -> str | None:
    if UNKNOWN in name:
        call.object(rules.UNRESOLVED, "This runs a git command that is known only at run time.")
    if name in _RUN_HOOKS:
        hooks.check_settings(call, settings)
        hooks.check_environment(call, call.shell.variables)
        if options.has("--no-verify" + " -n" * (name in ("commit", "am"))):
            call.object(rules.SKIP_HOOKS, f"This skips the hooks of `git {name}`.")
    if name in _DISCARDING:
        words, lost = _DISCARDING[name]
        action = "".join(options.operands[:1])
        if options.has(words) if words[0] == "-" else action in words.split():
            discards(call, name, lost, _SAFER.get(name))
    handler = _SUBCOMMANDS.get(name)
    return handler(call, options) if handler else None


def _clean(call: Call, options: Options) -> None:
    if not options.has("-i --interactive"):
        safer = "List them with `git clean -nd`, then delete the ones you made by name."
        discards(call, "clean", "untracked files, of which git has no copy", safer)


def _branch(call: Call, options: Options) -> None:
    if options.has("-D") or (options.has("-d --delete") and options.has("-f --force")):
        discards(call, "branch", "a branch, merged or not", _SAFER["update-ref"])


def _push(call: Call, options: Options) -> None:
    refspecs = options.operands[1:]
    if options.has("-f --force --mirror") or any(spec[:1] == "+" for spec in refspecs):
        call.object(rules.REWRITE_HISTORY, "This push overwrites whatever the remote holds.")
    elif options.has("-d --delete --prune") or any(s[:1] == ":" and s[1:] for s in refspecs):
        safer = "Leave published branches and tags to the user."
        call.object(rules.REWRITE_HISTORY, "This push deletes from the remote.", safer)


def _rewrite(call: Call, options: Options) -> None:
    call.object(rules.REWRITE_HISTORY, "This rewrites the whole history.")


def _gc(call: Call, options: Options) -> None:
    if {"now", "all"}.intersection(options.values("--prune")):
        discards(call, "gc", "lost commits at once", _SAFER["reflog"])


def _prune(call: Call, options: Options) -> None:
    discards(call, "prune", "lost commits at once", _SAFER["reflog"])


def _worktree(call: Call, options: Options) -> None:
    if options.operands[:1] in (["remove"], ["deinit"]) and options.has("-f --force"):
        reason = "This removes a working tree with its uncommitted changes."
        call.object(rules.DISCARD_WORK, reason, _WITHOUT_FORCE)


def _submodule(call: Call, options: Options) -> None:
    _worktree(call, options)
    if options.operands[:1] == ["foreach"]:
        words = Options(call.args[call.args.index("foreach") + 1 :], leading=True).operands
        call.script(" ".join(words), call.inside([SOME_NAME]))


def _rebase(call: Call, options: Options) -> None:
    for command in options.values("-x --exec"):
        call.script(command)


def _bisect(call: Call, options: Options) -> None:
    if options.operands[:1] == ["run"]:
        call.run(call.args[call.args.index("run") + 1 :])


def _config(call: Call, options: Options) -> None:
    first = "".join(options.operands[:1])
    verb = (
        first
        if first in ("get", "list", "set", "unset", "remove-section", "rename-section")
        else ""
    )
    key, *values = options.operands[bool(verb) :] or [""]
    if verb in ("get", "list") or any(name.startswith("--get") for name, _ in options.given):
        return
    if verb or values or options.has("--unset --unset-all --remove-section --rename-section"):
        hooks.check_settings(call, [key])
    if key.startswith("alias.") and values:
        call.script(_alias_command(values[0]))


def _alias_command(value: str) -> str:
    return value[1:] if value.startswith("!") else f"git {value}"


def _commit_tree(call: Call, options: Options) -> None:
    call.object(rules.SKIP_HOOKS, "This makes a commit that no hook sees.")


def _notes(call: Call, options: Options) -> None:
    ours = any(ref.rpartition("/")[2] == "p8" for ref in options.values("--ref"))
    if ours and "".join(options.operands[:1]) not in ("", "list", "show", "get-ref"):
        reason = "This edits p8's notes, which hold its records."
        call.object(rules.EDIT_LAW, reason, "Let `p8 gate` and `p8 audit` write them.")


def _rm(call: Call, options: Options) -> None:
    if options.has("--cached"):
        # Untracking everything is the usual way to apply a new .gitignore.
        call.touch("write", [path for path in options.operands if path != "."], recursive=True)
    else:
        call.touch("delete", options.operands, recursive=True)
        if options.has("-f --force"):
            discards(call, "rm", "uncommitted changes", _WITHOUT_FORCE)


def _mv(call: Call, options: Options) -> None:
    call.run(["mv", "--", *options.operands])


def _apply(call: Call, options: Options) -> None:
    if not options.has("--check --stat --numstat"):
        note_patch(call, call.read(options.operands))


def _start_repository(call: Call, options: Options) -> None:
    """Its folder is there for a `cd` that follows."""
    for word in options.operands[-1:]:
        folder = (
            word if len(options.operands) > 1 or "init" in call.args else os.path.basename(word)
        )
        call.walker.store(call.shell.places(folder.removesuffix(".git"))[0], "")


def _update_ref(call: Call, options: Options) -> None:
    orders = call.stdin if options.has("--stdin") else " ".join(["update", *options.operands])
    words = [line.split() for line in orders.replace("\\0", "\n").splitlines()]
    # To set a reference to nothing, or to all zeros, deletes it too.
    emptied = any(w[:1] == ["update"] and not "".join(w[2:3]).strip("0") for w in words)
    unseen = options.has("--stdin") and not (orders.strip() and is_known(orders))
    if options.has("-d") or emptied or unseen or "delete " in orders or SOME_NAME in orders[:1]:
        discards(call, "update-ref", "a reference to commits", _SAFER["update-ref"])


def _update_index(call: Call, options: Options) -> None:
    call.touch("write", options.operands)


_SUBCOMMANDS: dict[str, Callable[[Call, Options], str | None]] = {
    "apply": _apply,
    "bisect": _bisect,
    "branch": _branch,
    "clean": _clean,
    "commit-tree": _commit_tree,
    "config": _config,
    "gc": _gc,
    "mv": _mv,
    "notes": _notes,
    "prune": _prune,
    "push": _push,
    "rebase": _rebase,
    "rm": _rm,
    "submodule": _submodule,
    "update-index": _update_index,
    "update-ref": _update_ref,
    "worktree": _worktree,
    **dict.fromkeys(("init", "clone"), _start_repository),
    **dict.fromkeys(("filter-branch", "filter-repo"), _rewrite),
    **git_reading.SUBCOMMANDS,
    **git_restoring.SUBCOMMANDS,
}
HANDLERS: dict[str, Handler] = {"git": _git}
