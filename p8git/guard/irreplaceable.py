"""Ignored files that no build makes again, and of which git has no copy."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from p8git.core.git.ignored import is_ignored
from p8git.core.regexes import compiled
from p8git.guard import rules
from p8git.guard.context import Context
from p8git.guard.decision import Objection
from p8git.guard.paths import below

_NAMES = """*.db *.sqlite *.sqlite3 *.duckdb *.rdb *.aof *.mdb *.ibd pg_version *.wt *.dump *.sql
    *.sql.gz .env .env.* *.env .envrc .dev.vars *.pem *.key *.p12 *.pfx *.p8 *.jks *.keystore *.kdbx
    *.tfstate *.tfstate.backup *.tfvars secrets.* credentials* service-account*.json *.local.*
    local_settings.py *.ckpt *.safetensors"""
# Whatever lies in one of these came from a person, a customer or a long run.
_KEPT_FOLDERS = {"data", "datasets", "uploads", "media", "backup", "backups", "secrets", "pgdata"}
_MADE_AGAIN = """*.log *.tmp *.pid *.lock *.pyc *.o *.swp *-journal *-shm .ds_store thumbs.db
    .gitkeep test.* test[_-]* *[_.-]test.* tmp* temp[_.-]* *cache* *.example"""
_BUILT_FOLDERS = """node_modules vendor build* dist out target bin obj tmp temp .tmp log logs
    coverage htmlcov *venv* env site-packages *cache* .tox .nox .next .nuxt .svelte-kit .output
    .turbo .gradle .terraform .hypothesis .git _build deps pods deriveddata *.egg-info test tests
    test-results"""
_MOST_SEEN, _MOST_ASKED = 5000, 20


def losses(context: Context, place: str) -> Iterator[Objection]:
    for path in islice(irreplaceable(context, place), 1):
        reason = f"This deletes {path}, which git ignores and no build makes again."
        yield Objection(rules.DESTROY_DATA, reason, "Move it aside with `mv FILE FILE.old`.")


def irreplaceable(context: Context, place: str) -> Iterator[str]:
    """Such files at or under `place`, from the root. Git is asked only about likely ones."""
    repo, path = context.repo, below(place, context.root)
    if not repo or path is None or any(_is(part, _BUILT_FOLDERS) for part in path.split("/")[:-1]):
        return
    likely = filter(_looks_irreplaceable, islice(_files(context.root, path), _MOST_SEEN))
    yield from (file for file in islice(likely, _MOST_ASKED) if is_ignored(repo, file))


def _files(root: str, path: str) -> Iterator[str]:
    place = f"{root}/{path}"
    if os.path.islink(place):
        return
    if os.path.isfile(place):
        yield path
    elif not _is(os.path.basename(path), _BUILT_FOLDERS) and os.access(place, os.R_OK | os.X_OK):
        for name in os.listdir(place) if os.path.isdir(place) else ():
            yield from _files(root, f"{path}/{name}".lstrip("/"))


def _looks_irreplaceable(path: str) -> bool:
    *folders, name = path.lower().split("/")
    return not _is(name, _MADE_AGAIN) and (_is(name, _NAMES) or bool(_KEPT_FOLDERS & {*folders}))


def _is(name: str, patterns: str) -> bool:
    return bool(_wildcards(patterns).fullmatch(name.lower()))


@cache
def _wildcards(patterns: str) -> re.Pattern[str]:
    return compiled("|".join(patterns.replace(".", r"\.").replace("*", ".*").split()))
