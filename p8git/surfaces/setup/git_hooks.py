"""Installing git's hooks beside whatever is there, and taking them out."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from p8git.core.errors import CannotJudge
from p8git.core.git import settings
from p8git.core.git.repo import Repo
from p8git.core.text import decode
from p8git.surfaces.setup import managers, shim
from p8git.surfaces.setup.managers import husky, lefthook, pre_commit, simple_git_hooks
from p8git.surfaces.setup.shim import EVENTS, LAUNCHER
from p8git.surfaces.setup.site import Site

PROGRAM_SETTING = "p8.command"
# A hook that picks its job by its own file name would go quiet under another one.
_BY_NAME = rb"basename[ (]+(-- )?\"?\$\{?(0|BASH_SOURCE)|\$\{0##|\$0\)|argv\[0\]|__file__|__FILE__"


def own_program() -> str:
    """The full path of this `p8`."""
    started = Path(sys.argv[0]).absolute()
    found = shutil.which("p8", path=started.parent) or shutil.which(
        "p8", path=sysconfig.get_path("scripts")
    )
    if found is None:
        raise CannotJudge("cannot find the p8 program that the hooks should call. Reinstall p8git.")
    return Path(found).as_posix()


def hooks_folder(repo: Repo) -> Path:
    """Where git looks for hooks. Raise CannotJudge if it is set to look nowhere."""
    folder, setting = Path(settings.git_path(repo, "hooks")), repo.config("core.hooksPath")
    if setting == "" or (folder.exists() and not folder.is_dir()):
        origin = repo.lines("config", "--show-origin", "core.hooksPath", ok=(0, 1)) or [""]
        place = origin[0].partition("\t")[0].removeprefix("file:")
        what = f"names {folder}" if setting else "is empty"
        raise CannotJudge(f"core.hooksPath {what}, so no hook can run. Unset it, in {place}.")
    return folder


def other_worktrees_folders(repo: Repo) -> list[Path]:
    """With a relative `core.hooksPath`, each worktree has a hooks folder of its own."""
    setting = os.path.expanduser(repo.config("core.hooksPath") or os.sep)
    others = set() if os.path.isabs(setting) else set(settings.worktrees(repo)) - {repo.root}
    return [Path(root, setting) for root in sorted(others) if Path(root, ".git").exists()]


def join_managers(site: Site) -> Iterator[str]:
    """The committed part: the calls in each hook manager's config."""
    for manager, config in managers.in_use(site):
        try:
            yield from manager.join(site, config)
        except CannotJudge as error:
            yield f"{config}: NOT joined, so {manager.NAME} can put p8's hooks out: {error}"


def refresh_committed(site: Site) -> Iterator[str]:
    """Bring up to date the copies of the shim that the project holds."""
    for path in site.tracked:
        if path.rpartition("/")[2] in ("p8", *EVENTS) and shim.is_at(site, path):
            yield from shim.put(site, path)


def install(site: Site) -> Iterator[str]:
    """This clone's part. Yield a line for each thing done, or left for the user to do."""
    folder = hooks_folder(site.repo)
    site.configure(PROGRAM_SETTING, own_program())
    if (scripts := husky.find(site)) and folder == site.root / scripts:
        return  # husky 8: its scripts are the hooks
    if scripts and folder == site.root / scripts / "_":
        for stubs in (folder, *other_worktrees_folders(site.repo)):
            yield from _stand_in_for_husky(site, stubs)
        return
    if folder.is_relative_to(site.root):
        yield from site.bring_in(site.shown(folder))
    for event in EVENTS:
        yield from _place(site, folder / event)


def uninstall(site: Site) -> Iterator[str]:
    repo = site.repo
    for manager, config in managers.in_use(site):
        try:
            yield from manager.leave(site, config)
        except CannotJudge as error:
            yield f"{config}: left as it is: {error}"
    folder = Path(settings.git_path(repo, "hooks"))
    # Husky may have sent git elsewhere since p8 was installed.
    usual = Path(repo.common_dir, "hooks")
    for place in dict.fromkeys((folder, usual, *other_worktrees_folders(repo))):
        for event in husky.EVENTS:
            yield from _take_out(site, place / event)
        if place.name == "_" and [file.name for file in place.glob("*")] == [".gitignore"]:
            shutil.rmtree(place)  # all that it held was p8's
    callers = [c for _, c in managers.in_use(site) if LAUNCHER.encode() in site.read(c)]
    if callers:
        yield f"{LAUNCHER}: kept, since {callers[0]} still calls it"
    elif site.remove(LAUNCHER):
        yield f"{LAUNCHER}: removed"
    settings.remove_section(repo, "p8")
    if settings.hooks_are_shared(repo):
        yield f"note: all your repositories share {folder}; run `p8 init` in any that still use p8"


def _stand_in_for_husky(site: Site, stubs: Path) -> Iterator[str]:
    """Husky will write over these when it runs, and from then on its scripts call p8."""
    if not stubs.exists():
        site.write(stubs / ".gitignore", b"*\n")
    for hook in (stubs / event for event in husky.EVENTS):
        if not site.read(hook) or shim.is_at(site, hook):
            yield from shim.put(site, hook)


def _place(site: Site, hook: Path) -> Iterator[str]:
    event, earlier = hook.name, _beside(hook, "before-p8")
    if shim.is_at(site, hook) and _reaches_p8(site, earlier, event):
        site.rename(earlier, hook)  # a manager's hook, whose config has come to call p8
        yield f"{site.shown(hook)}: given back to its hook manager"
    if _reaches_p8(site, hook, event):
        return
    is_framework = any(mark in site.read(hook) for mark in pre_commit.MARKS)
    if is_framework and pre_commit.team_calls(site, event):
        return
    slot = _beside(hook, "legacy") if is_framework else hook
    script = site.read(slot)
    if not (shim.is_at(site, slot) or shim.script().startswith(script)) or _is_dead_link(slot):
        if simple_git_hooks.MARK in site.read(earlier):
            site.remove(earlier)  # it has written a newer one since
        if site.exists(earlier) or re.search(_BY_NAME, script.replace(b"dirname $0)", b"")):
            yield (
                f"{event} hook: NOT installed, since {slot} cannot be renamed safely. Add this "
                f'line near its top: "$(git config {PROGRAM_SETTING})" hook {event} "$@" || exit'
            )
            return
        site.rename(slot, earlier)
        yield f"{site.shown(earlier)}: your {event} hook, which p8's runs first"
    yield from shim.put(site, slot)
    if shim.is_at(site, _beside(hook, "old")):
        site.remove(_beside(hook, "old"))  # where lefthook once put p8's


def _reaches_p8(site: Site, hook: Path, event: str) -> bool:
    """Whether this is someone else's hook that calls p8."""
    script = site.read(hook)
    if lefthook.MARK in script and (config := lefthook.find(site)):
        try:
            return lefthook.calls_p8(site, config, event)
        except CannotJudge:
            return False
    call = rf"""(?m)^[^#\n]*(p8(\.command\))?["']? +hook|{re.escape(LAUNCHER)}) +{event}"""
    return not shim.is_at(site, hook) and bool(re.search(call, decode(script)))


def _take_out(site: Site, hook: Path) -> Iterator[str]:
    earlier, script = _beside(hook, "before-p8"), site.read(hook)
    is_idle = lefthook.MARK in script and not lefthook.may_need(site, hook.name)
    if simple_git_hooks.MARK in script:
        # It copies its config into the hook, so the call would outlive the launcher.
        rest = simple_git_hooks.without_call(decode(script), hook.name)
        is_idle = rest.rstrip().endswith(simple_git_hooks.PREAMBLE_END)
        if site.write(hook, rest.encode()) and not is_idle:
            yield f"{site.shown(hook)}: p8's call removed"
        if simple_git_hooks.MARK in site.read(earlier):
            site.remove(earlier)
    for slot in (hook, _beside(hook, "legacy"), _beside(hook, "old")):
        # A manager's hook that had only p8 to run goes too.
        if shim.is_at(site, slot) or (is_idle and slot == hook):
            if is_back := site.exists(earlier):
                site.rename(earlier, slot)
            else:
                slot.unlink()
            yield f"{site.shown(slot)}: removed" + ", and yours is back" * is_back


def _beside(hook: Path, ending: str) -> Path:
    return hook.with_name(f"{hook.name}.{ending}")


def _is_dead_link(path: Path) -> bool:
    return path.is_symlink() and not path.exists()
