"""Where the guard stands: the project, its law, and the folders around it."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from p8git.core.files import cache_folder
from p8git.core.findings import Rule
from p8git.core.git.hooks_path import chosen_hooks_folder
from p8git.core.git.repo import Repo
from p8git.core.law.fence import Fence
from p8git.core.law.law import Law
from p8git.core.law.paths import PRE_COMMIT_CONFIG, is_hidden
from p8git.guard import rules
from p8git.guard.paths import below, real, tidy, within
from p8git.guard.summary import Summary, summarise
from p8git.judge.force import law_at_head

if TYPE_CHECKING:
    from p8git.core.law.skills import Skill

_HOOK_MANAGERS = (".husky", ".lefthook", "lefthook.yml", ".lefthook.yml")
_CREDENTIALS = (
    ".ssh",
    ".aws",
    ".azure",
    ".gnupg",
    ".kube",
    ".oci",
    ".password-store",
    ".config/gcloud",
    ".config/gh",
    ".config/op",
    ".local/share/keyrings",
    "Library/Keychains",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".docker/config.json",
    ".gem/credentials",
    ".git-credentials",
    ".netrc",
    ".npmrc",
    ".pgpass",
    ".pypirc",
    ".terraform.d/credentials.tfrc.json",
    ".vault-token",
)


class Context:
    """All paths are absolute, with links resolved. What costs time is found on first use."""

    def __init__(
        self, law: Law, root: str, cwd: str, repo: Repo | None = None, skill: str | None = None
    ) -> None:
        self.law = law
        self.repo = repo
        self.root = real(root)
        self.cwd = real(cwd)
        self.home = real(os.path.expanduser("~"))
        self.skill = None if skill is None else _named(law, skill)

    @cached_property
    def skills(self) -> Summary:
        return summarise(self.law, self.root)

    @cached_property
    def fences(self) -> dict[str, Fence]:
        """By skill name: the named skill's fence, else every skill's prohibitions."""
        if self.skill:
            fenced = self.skill.path("security") in self.skill.files
            return {self.skill.name: self.skill.fence()} if fenced else {}
        blacklists, denied = self.skills["blacklists"], self.skills["denied_paths"]
        return {name: Fence(blacklists[name], denied[name], (), False) for name in blacklists}

    @property
    def timeout(self) -> float | None:
        """The longest that a command may run, in seconds."""
        return next((fence.max_shell_timeout for fence in self.fences.values()), None)

    @cached_property
    def temp_folders(self) -> list[str]:
        """The one that programs use comes first."""
        chosen = filter(None, map(os.environ.get, ("TMPDIR", "TEMP")))
        folders = map(real, (*chosen, "/tmp", "/var/tmp", "/dev/shm"))
        return [folder for folder in folders if folder not in ("/", self.home)]

    @cached_property
    def git_folders(self) -> list[str]:
        own = (self.repo.git_dir, self.repo.common_dir) if self.repo else ()
        return list(dict.fromkeys([f"{self.root}/.git", *map(real, own)]))

    @cached_property
    def credentials(self) -> list[str]:
        theirs = (name for agent in self.law.vocabulary.agents for name in agent.credentials)
        paths = [tidy(f"{self.home}/{name}") for name in (*_CREDENTIALS, *theirs)]
        linked = [real(path) for path in paths if os.path.islink(path)]
        return [*paths, *linked, "/etc/shadow", "/etc/gshadow"]

    @cached_property
    def hidden(self) -> list[str]:
        return [f"{self.root}/{path}" for path in self.skills["files"] if is_hidden(path)]

    @cached_property
    def protected(self) -> dict[str, Rule]:
        """Each path that must not be changed, with the rule that says so."""
        agents = self.law.vocabulary.agents
        settings = [name for agent in agents for name in (agent.hooks_file, *agent.overrides)]
        partly_law = ("AGENTS.md", PRE_COMMIT_CONFIG, *(a.rule_file for a in agents if a.rule_file))
        groups = (
            (rules.EDIT_LAW, (".p8.yaml", ".p8", *self.skills["roots"], cache_folder())),
            (rules.EDIT_LAW, [f"{git}/p8" for git in self.git_folders]),
            (rules.EDIT_DECISIONS, [self.law.config["decisions"]["chain"]]),
            (rules.SKIP_HOOKS, (*self._git_hooks(), *self._existing(_HOOK_MANAGERS))),
            (rules.SKIP_HOOKS, (*settings, *(f"{self.home}/{name}" for name in settings))),
            (rules.EDIT_SETUP, (*self._existing(partly_law), *self._workflows())),
        )
        paths = {os.path.join(self.root, name): rule for rule, names in groups for name in names}
        linked = {real(path): rule for path, rule in paths.items() if os.path.lexists(path)}
        return linked | {tidy(path): rule for path, rule in paths.items()}

    def _existing(self, names: tuple[str, ...]) -> list[str]:
        return [name for name in names if os.path.lexists(f"{self.root}/{name}")]

    def _git_hooks(self) -> list[str]:
        """Git's hooks, and the config files that say where they are."""
        names = ("hooks", "config", "config.worktree")
        paths = [f"{git}/{name}" for git in self.git_folders for name in names]
        chosen = self.repo and chosen_hooks_folder(self.repo)
        if chosen and chosen not in (os.devnull, "."):
            paths.append(chosen)
        return [*paths, f"{self.home}/.gitconfig", f"{self.home}/.config/git/config"]

    def _workflows(self) -> list[str]:
        folder = f"{self.root}/.github/workflows"
        names = os.listdir(folder) if os.path.isdir(folder) else []
        blobs = {name: self.law.snapshot.blob(f".github/workflows/{name}") for name in names}
        texts = {name: blob.read() or b"" for name, blob in blobs.items() if blob}
        marks = (b"p8git", b"p8 check", b"p8 github")
        return [f"{folder}/{name}" for name in texts if any(m in texts[name] for m in marks)]

    def describe(self, path: str) -> str:
        """A path as a person would write it."""
        if inside := below(path, self.root):
            return inside
        return tidy(f"~/{below(path, self.home)}") if within(path, self.home) else path


def _named(law: Law, skill: str) -> "Skill":
    from p8git.core.law.skills import named

    return named(law.skills, skill)


def live_context(
    repo: Repo, skill: str | None = None, cwd: str | None = None, law: Law | None = None
) -> Context:
    """The guard for work in `repo`, under the law at HEAD. Use it while `repo` is open."""
    return Context(law or law_at_head(repo), repo.root, cwd or repo.root, repo, skill)
