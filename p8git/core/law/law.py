"""The law as a value: a config, and the skills that lie beside it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Snapshot, Tree, is_under
from p8git.core.law.config import CONFIG_PATH, VENDOR, Config
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.problems import InvalidFile

if TYPE_CHECKING:
    from p8git.core.git.change import Change
    from p8git.core.law.skills import Skill

T = TypeVar("T")


class Law:
    """The config, and the skills of `snapshot`, which are read only when asked for."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        snapshot: Snapshot,
        config: Config | None,
        origin: str,
        change: "Change | None" = None,
    ) -> None:
        self.vocabulary = vocabulary
        self.snapshot = snapshot
        self.adopted = config is not None
        self.config = config or vocabulary.defaults()
        self.origin = origin if self.adopted else "built-in defaults"
        self._change = change

    @property
    def products(self) -> list[str]:
        """The folders whose skills the project makes, and is not bound by."""
        return [folder.strip("/") for folder in self.config["law"]["products"]]

    def skills_in(self, snapshot: Snapshot) -> "list[Skill]":
        """The skills of `snapshot` that this law counts as law."""
        from p8git.core.law.skills import find_skills

        products = self.products
        return [skill for skill in find_skills(snapshot) if not is_under(skill.folder, *products)]

    @cached_property
    def skills(self) -> "list[Skill]":
        """The repository's skills. Until it has adopted p8, the built-in ones fill the gaps."""
        from p8git.core.law.skills import built_in_skills, look_up

        own = self.skills_in(self.snapshot)
        if self.adopted:
            return own
        return own + [skill for skill in built_in_skills() if not look_up(own, skill.name)]

    def skill(self, name: str) -> "Skill":
        """A skill whose rules and template can be read. Any other name is an error."""
        from p8git.core.law.skills import named

        def usable(skills: "list[Skill]") -> "Skill":
            skill = named(skills, name)
            skill.rules()
            skill.template()
            return skill

        try:
            return usable(self.skills)
        except InvalidFile as error:
            return last_valid(self._change, error, lambda s: usable(self.skills_in(s)))[1]


def last_valid(
    change: "Change | None", error: InvalidFile, read: Callable[[Snapshot], T]
) -> tuple[Snapshot, T]:
    """If `change` mends the broken file, read its last valid version; else give up."""
    if change is None or change.law.commit is None:
        raise error
    path = error.problems[0].path
    # The config and the copies that it extends are broken, and mended, together.
    paths = (CONFIG_PATH, VENDOR) if is_under(path, CONFIG_PATH, VENDOR) else (path,)
    broken = (
        error
        if error.problems[0].kind == "too-new"
        else CannotJudge(
            f"{error} The law in force (at {change.law.commit[:8]}) is broken, so only a change "
            "that mends it can be judged."
        )
    )
    if not any(is_under(file.path, *paths) for file in change.files):
        raise broken
    try:
        mended = read(change.head)
    except InvalidFile:
        raise broken from None
    for snapshot in earlier_versions(change.repo, change.law.commit, *paths):
        try:
            if (value := read(snapshot)) is not None:
                return snapshot, value
        except CannotJudge:
            continue
    return change.head, mended


def earlier_versions(repo: Repo, commit: str, *paths: str) -> Iterator[Snapshot]:
    from p8git.core.git.history import commits_touching

    return (Tree(repo, earlier) for earlier in commits_touching(repo, commit, *paths))
