"""The built-in policy on paths: which may be read, written and deleted."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from p8git.core.git.snapshot import is_under
from p8git.core.law.paths import SKILL_ROOTS, is_hidden, is_waiver
from p8git.guard import rules
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.effects import Access
from p8git.guard.paths import absolute, below, entry, expand, is_glob, real, tidy, within
from p8git.guard.values import first_unknown

_VERBS = {"list": "lists", "mention": "reads", "read": "reads", "write": "changes"}
_KEY_FOLDERS = {".ssh", ".aws", ".gnupg"}  # in anyone's home
_SYSTEM_FOLDERS = (
    *("/bin", "/boot", "/etc", "/lib", "/lib64", "/proc", "/sbin", "/sys", "/usr", "/var/lib"),
    *("/Applications", "/Library", "/System", "/private/etc"),
)
_START_UP_FILES = (
    *(".bash_login", ".bash_profile", ".bashrc", ".profile", ".zprofile", ".zshenv", ".zshrc"),
    ".config/fish/config.fish",
)
_DISKS = tuple(
    f"/dev/{kind}"
    for kind in ("sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "mapper/")
)
_REPOSITORY_DATA = ("objects", "refs", "packed-refs", "HEAD", "index")
# Other tools keep their state in the git directory too, and that is theirs to clear.
_GITS_OWN = {*_REPOSITORY_DATA, "logs", "reftable", "shallow", "info", "modules", "worktrees"}
_GITS_OWN |= {"lfs", "annex", "rebase-merge", "rebase-apply", "sequencer", "commondir", "gitdir"}


class Fenced(NamedTuple):
    protected: list[str]  # may be read, not changed
    denied: list[str]
    hidden: list[str]


def fenced_paths(context: Context) -> Fenced:
    """The fenced paths that exist, for a sandbox to mount over."""
    entries = [path for fence in context.fences.values() for path in fence.denied_paths]
    named = [match for e in entries for match in expand(absolute(e, context.root, context.home))]
    denied = [path for path in map(real, named) if not within(context.root, path)]
    groups = (context.protected, [*context.credentials, *denied], context.hidden)
    return Fenced(*(sorted({real(p) for p in group if os.path.exists(p)}) for group in groups))


def resolutions(context: Context, access: Access) -> Iterator[Access]:
    """Each real place that an access may come to, through globs, `..` and links."""
    if first_unknown(access.path) == 0:
        # `$REPO/.git/hooks` most likely means this project's, and `$DIR/.ssh` this user's.
        rest = access.path.partition("/")[2]
        if rest.strip("./*") and access.operation != "delete":
            start = context.home if rest.partition("/")[0] in _KEY_FOLDERS else context.root
            yield access._replace(path=tidy(f"{start}/{rest}"))
        return
    if within(tidy(access.path), "/dev") and not os.path.isdir(access.path):
        yield access._replace(path=tidy(access.path))  # /dev/stdout is a link to p8's own
        return
    if access.operation == "read" and tidy(access.path) == f"{context.root}/*":
        access = access._replace(recursive=False)  # `grep -r x *` is a search of the whole project
    for match in (*expand(access.path), *_singled_out(context, access.path)):
        forms = [entry(match)] if access.operation == "delete" else [real(match), entry(match)]
        yield from (access._replace(path=path) for path in dict.fromkeys(forms))


def _singled_out(context: Context, glob: str) -> list[str]:
    """The hidden files that a glob is aimed at, if `*` spans folders as it does for git and zsh."""
    if not (
        is_glob(glob) and any(word in glob for word in ("references", "guidelines", "security"))
    ):
        return []
    from fnmatch import fnmatchcase

    return [path for path in context.hidden if fnmatchcase(path, tidy(glob))]


def unresolved(context: Context, access: Access) -> Iterator[Objection]:
    """Object to deleting a path with an unknown part, unless any value for it is harmless."""
    start = first_unknown(access.path)
    if start is None or access.operation != "delete":
        return
    # The part may be empty, so `build/$name` is as safe as `build`, and `./$name` is not safe.
    shortest = Access("delete", entry(access.path[:start] or "/"), recursive=True)
    if any(objections(context, shortest)) or "/.." in access.path[start:]:
        yield Objection(rules.UNRESOLVED, "This deletes a path that is known only at run time.")


def objections(context: Context, access: Access) -> Iterator[Objection]:
    """Judge an access that `resolutions` gave."""
    if access.operation == "delete":
        yield from _deleting(context, access)
    if access.operation == "write":
        yield from _writing(context, access)
    if access.operation in ("write", "delete"):
        yield from _changing(context, access)
    elif access.operation != "list" and _reads_hidden(context, access):
        reason = f"This reads a skill's hidden rules, in {context.describe(access.path)}."
        yield Objection(rules.READ_HIDDEN, reason)
    if _holds_credentials(context, access):
        yield Objection(rules.CREDENTIALS, f"{doing(context, access)}, which holds credentials.")


def doing(context: Context, access: Access) -> str:
    return f"This {_VERBS.get(access.operation, 'deletes')} {context.describe(access.path)}"


def _holds_credentials(context: Context, access: Access) -> bool:
    path = access.path
    if within(path, *context.credentials):
        return True
    if within(path, context.root):
        return False
    if access.recursive and access.operation != "list" and within(context.home, path):
        return True
    return not _KEY_FOLDERS.isdisjoint(path.split("/")) and not is_scratch(context, path)


def _reads_hidden(context: Context, access: Access) -> bool:
    if is_hidden(below(access.path, context.root) or ""):
        return True
    # A search of the whole project reads them too, but stopping that would stop all work.
    tops = (f"{context.root}/{root.partition('/')[0]}" for root in SKILL_ROOTS)
    aimed = access.recursive and within(access.path, *tops)
    return aimed and any(within(hidden, access.path) for hidden in context.hidden)


def _deleting(context: Context, access: Access) -> Iterator[Objection]:
    if vital := _vital(context, access.path):
        yield Objection(rules.DELETE_VITAL, f"This deletes {vital}.")
    elif not _is_own(context, access.path):
        rule = rules.DELETE_VITAL if _is_system(context, access.path) else rules.DELETE_OUTSIDE
        yield Objection(rule, f"{doing(context, access)}, which is outside the project.")


def _vital(context: Context, path: str) -> str | None:
    folder, name = os.path.split(path)
    emptied = folder if not name.strip("*") else path
    if within(context.home, emptied):
        return (
            "the home folder" if within(emptied, context.home) else f"{path}, with the home folder"
        )
    if within(context.root, emptied):
        return "the whole project"
    if name == ".git" or any(within(git, path) for git in context.git_folders):
        return f"a repository's history, in {context.describe(path)}"
    leftover = name.endswith(".lock") or within(path, *context.protected)
    tops = [(below(path, git) or "").partition("/")[0] for git in context.git_folders]
    if any(top in _GITS_OWN or top.isupper() or is_glob(top) for top in tops) and not leftover:
        return f"part of the repository, {context.describe(path)}"
    return None


def _changing(context: Context, access: Access) -> Iterator[Objection]:
    path, action = access.path, doing(context, access)
    if access.operation == "delete" and is_waiver(below(path, context.root) or ""):
        return  # to take a waiver back only makes the law stricter
    for protected, rule in context.protected.items():
        if below(context.root, protected) and within(path, context.root):
            continue  # a loop's worktree lies in p8's cache
        if within(path, protected):
            yield Objection(rule, f"{action}, which {_role(rule.id)}.")
        elif access.recursive and within(protected, path) and os.path.lexists(protected):
            inner = context.describe(protected)
            yield Objection(rule, f"{action}, and with it {inner}, which {_role(rule.id)}.")
    if switch := _hook_switch(context, access):
        yield Objection(rules.SKIP_HOOKS, f"{action}, where {switch} can switch hooks off.")
    if _is_decision_record(context, path):
        reason = f"{action}, a decision record that is already committed."
        safer = "Write a new record that supersedes it; only the old one's status may change."
        yield Objection(rules.EDIT_SETUP, reason, safer)


def _hook_switch(context: Context, access: Access) -> str | None:
    """The key of an off-switch that is written to settings which are otherwise free to edit."""
    agents = (
        a for a in context.law.vocabulary.agents if access.path.endswith((*a.shared_settings,))
    )
    keys = (key for agent in agents for keys in agent.off_switches for key in keys)
    return next((key for key in keys if key in access.text), None)


def _writing(context: Context, access: Access) -> Iterator[Objection]:
    path, action = access.path, doing(context, access)
    data = (f"{git}/{name}" for git in context.git_folders for name in _REPOSITORY_DATA)
    start_up = (f"{context.home}/{name}" for name in _START_UP_FILES)
    if path.startswith(_DISKS):
        yield Objection(rules.WIPE_DISK, f"This writes over the disk {path}.")
    elif within(path, *data):
        yield Objection(rules.DELETE_VITAL, f"{action}, behind git's back.", "Use a git command.")
    elif _is_system(context, path) or within(path, *start_up):
        yield Objection(rules.SYSTEM, f"{action}, which belongs to the machine's set-up.")
    elif not _is_own(context, path) and access.recursive:
        yield Objection(rules.SYSTEM, f"{action} and all in it, outside the project.")
    elif not _is_own(context, path) and access.replaces and _is_stored(path):
        reason = f"This writes over {context.describe(path)}, which is outside the project."
        yield Objection(rules.DELETE_OUTSIDE, reason)


def _is_stored(path: str) -> bool:
    return os.path.isfile(path) and not within(path, "/dev")


def _is_decision_record(context: Context, place: str) -> bool:
    path, name = below(place, context.root) or "", os.path.basename(place)
    numbered = name.endswith(".md") and any(character.isdigit() for character in name[:8])
    in_folder = is_under(path, *context.law.config["decisions"]["adr_folders"])
    return numbered and in_folder and context.law.snapshot.blob(path) is not None


def _role(rule_id: str) -> str:
    return {
        rules.SKIP_HOOKS.id: "holds or configures hooks",
        rules.EDIT_DECISIONS.id: "is the decision chain",
        rules.EDIT_SETUP.id: "is in part the project's law",
    }.get(rule_id, "is the project's law or one of p8's records")


def _is_own(context: Context, path: str) -> bool:
    """Whether this is the agent's to change."""
    # A repository of dotfiles does not make the whole home folder the agent's.
    in_project = within(path, context.root) and not within(context.home, context.root)
    return in_project or is_scratch(context, path)


def _is_system(context: Context, path: str) -> bool:
    own = within(path, context.root, context.home, *context.temp_folders)
    return not own and (within(path, *_SYSTEM_FOLDERS) or path == "/")


def is_scratch(context: Context, path: str) -> bool:
    """Whether this is in a temp folder, and no part of a home or workspace that lies there too."""
    for temp in context.temp_folders:
        top = (below(path, temp) or "").partition("/")[0]
        if not top.strip("*") or (within(path, context.home) and not within(temp, context.home)):
            continue
        if not any(within(own, f"{temp}/{top}") for own in (context.root, context.home)):
            return True
    return False
