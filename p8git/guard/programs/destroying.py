"""Commands that destroy what git holds no copy of: databases, infrastructure, volumes, buckets."""

import os
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from p8git.guard import rules
from p8git.guard.call import Call
from p8git.guard.programs import queries


class Row(NamedTuple):
    programs: str
    words: str  # its subcommand: a pattern for each word
    lost: str
    when: str = ""  # a pattern that must start one of its later words
    unless: str = ""  # a pattern for a whole word, such as a dry run that it honours


_DATABASE, _BUCKET = "a database's contents", "what a bucket or a remote folder holds"
_CLOUD, _VOLUMES = "live infrastructure", "volumes, with the data in them"
_DRY_RUN = "--dry-run(=(true|client|server))?"
_STATEFUL = "ns|namespaces?|pvc?|persistentvolume(claim)?s?|crds?|customresourcedefinitions?|nodes?"
_RECURSIVE = r"-[a-z]*[rR]|--recursive|\S*\*"

ROWS = (
    Row("prisma", "migrate reset", _DATABASE),
    Row("prisma", "db push", _DATABASE, "--force-reset|--accept-data-loss"),
    Row("drizzle-kit", "push", _DATABASE, "--force"),
    Row("artisan", "migrate:fresh|migrate:refresh|db:wipe", _DATABASE),
    Row("artisan", "migrate:reset", _DATABASE, unless="--pretend"),
    Row("alembic", "downgrade base", _DATABASE, unless="--sql"),
    Row("flask", "db downgrade base", _DATABASE, unless="--sql"),
    Row("supabase", "db reset", _DATABASE),
    Row("supabase", "stop", _VOLUMES, "--no-backup"),
    Row("supabase", "projects delete", _CLOUD),
    Row(
        "rails rake",
        "",
        _DATABASE,
        r"db:(drop|reset|purge|truncate_all|migrate:reset|seed:replant)",
    ),
    Row("manage.py django-admin django", "flush|reset_db|reset_schema", _DATABASE),
    Row(
        "manage.py django-admin django",
        r"migrate \w+ zero",
        _DATABASE,
        unless="--plan|--fake|--check",
    ),
    Row("mix", r"ecto\.(drop|reset)", _DATABASE),
    Row("console", "doctrine:(database|schema):drop", _DATABASE, "--force|-f"),
    Row("sequelize sequelize-cli", "db:drop|db:migrate:undo:all", _DATABASE),
    Row("typeorm", "schema:drop", _DATABASE),
    Row("knex", "migrate:rollback", _DATABASE, "--all"),
    Row("dotnet", "ef database drop", _DATABASE, unless="--dry-run"),
    Row("flyway", "clean", _DATABASE),
    Row("liquibase", "drop-all|dropAll", _DATABASE),
    Row("dbmate migrate", "drop", _DATABASE),
    Row("diesel sqlx", "database|db reset|drop", _DATABASE),
    Row("goose", "", _DATABASE, "reset$"),
    Row("wp", "db reset|drop|clean", _DATABASE),
    Row("dropdb", "", _DATABASE, r"[^-\s]"),
    Row("mysqladmin mariadb-admin", "", _DATABASE, "drop$"),
    Row("pg_restore", "", _DATABASE, "--clean|-c$", unless="-l|--list|-f|--file.*"),
    Row("mongorestore", "", _DATABASE, "--drop", unless="--dryRun"),
    Row("heroku", "pg:reset|apps:destroy|addons:destroy", _DATABASE),
    Row("firebase", "firestore:delete|database:remove", _DATABASE),
    Row("turso pscale", "db|database destroy|delete", _DATABASE),
    Row("terraform tofu terragrunt cdk cdktf", "destroy", _CLOUD),
    Row("terraform tofu terragrunt", "apply", _CLOUD, "--?destroy(=true)?( |$)"),
    Row("terragrunt", "run-all|run destroy", _CLOUD),
    Row("pulumi", "destroy|down", _CLOUD, unless="--preview-only"),
    Row("serverless sls sst", "remove", _CLOUD),
    Row("fly flyctl", "apps?|volumes?|vol|postgres destroy|delete", _CLOUD),
    Row("railway vercel", "volume|project delete|rm|remove", _CLOUD),
    Row("wrangler", "d1 delete", _DATABASE),
    Row("kubectl oc k", rf"delete (\S+,)?({_STATEFUL})([/,]\S+)?", _CLOUD, unless=_DRY_RUN),
    Row("kubectl oc k", "delete", _CLOUD, "--all( |$)|--all-namespaces|-A( |$)", _DRY_RUN),
    Row("helm", "uninstall|delete|del|un", _CLOUD, unless=_DRY_RUN),
    Row("eksctl", "delete cluster", _CLOUD),
    Row("docker podman nerdctl", "system prune", _VOLUMES, "--volumes"),
    Row("docker podman nerdctl", "volume prune|rm|remove", _VOLUMES),
    Row("docker podman nerdctl", "compose down", _VOLUMES, "-v|--volumes", _DRY_RUN),
    Row("docker-compose podman-compose", "down", _VOLUMES, "-v|--volumes", _DRY_RUN),
    Row("podman", "system reset", _VOLUMES),
    Row("aws", "s3 rm", _BUCKET, "--recursive", "--dryrun"),
    Row("aws", "s3 sync", _BUCKET, "--delete", "--dryrun"),
    Row("aws", "s3 rb", _BUCKET, "--force"),
    Row("aws", "ec2 terminate-instances|delete-volume|delete-snapshot", _CLOUD, unless="--dry-run"),
    Row(
        "aws", r"\S+ delete-(db-\S+|table|stack|cluster|file-system|hosted-zone|user-pool)", _CLOUD
    ),
    Row("gsutil", "rm", _BUCKET, _RECURSIVE),
    Row("gsutil", "rsync", _BUCKET, "-[a-z]*d", "-[a-z]*n[a-z]*"),
    Row("gcloud", "storage rm", _BUCKET, _RECURSIVE),
    Row("gcloud", "projects delete", _CLOUD),
    Row("gcloud", r"\S+ instances|databases|clusters|disks|buckets delete", _CLOUD),
    Row("bq", "rm", _DATABASE),
    Row("az", "group|vm|aks delete", _CLOUD),
    Row("az", r"\S+ account|db|server|flexible-server|container delete", _CLOUD),
    Row("az", "storage blob delete-batch", _BUCKET, unless="--dryrun"),
    Row("rclone", "purge|delete|sync", _BUCKET, unless=f"{_DRY_RUN}|-n"),
    Row("gh glab", "repo delete", "a hosted repository, with its issues and settings"),
    Row("gh glab", "release delete", "a release, with its files"),
    Row("gh", r"api /?repos/[^/]+/[^/]+/?", "a hosted repository", "(-X ?|--method[ =])DELETE"),
)
_PROGRAMS = {name for row in ROWS for name in row.programs.split()}
_MOST_WORDS = 40
_FOR_TESTS = r"(?:--env[= ]|--environment[= ]|\b(?:RAILS|MIX|APP|NODE)_ENV=)test(?:ing)?\b"
_SHELL_WORD = r""""([^"]*)"|'([^']*)'|([^\s"']+)"""
_TEST_RUNNERS = ("pytest", "unittest", "jest", "vitest", "mocha", "rspec", "phpunit", "ctest")
_TAKE_TEXT = ("--exclude", "--include", "--description", "--reason", "--message", "--comment")
_HELP = ("--help", "-help", "help")


def check(call: Call, name: str, args: Sequence[str]) -> None:
    """Judge a run of `name`, which is `call`'s own program or one that it runs."""
    if name in queries.CLIENTS:
        queries.check(call, name, args)
    rows = [row for row in ROWS if name in row.programs.split()] if name in _PROGRAMS else []
    if not rows or any(arg in _HELP for arg in args):
        return
    for row in rows:
        if _fits(row, args) and not (row.lost == _DATABASE and _is_for_tests(call)):
            call.object(rules.DESTROY_DATA, f"This has {name} destroy {row.lost}.")


def check_arguments(call: Call) -> None:
    """For a program that may run another, as `php artisan` and `docker exec db psql` do."""
    words = call.args
    if call.name in _TEST_RUNNERS or words[:1] == ["test"]:
        return  # their arguments name tests
    if len(words) > 2 and words[-2] in ("-c", "-lc") and words[-3].endswith("sh"):
        words = [*words[:-3], *map("".join, re.findall(_SHELL_WORD, words[-1]))]
    for at, word in enumerate(words[:_MOST_WORDS]):
        check(call, os.path.basename(word).partition("@")[0], words[at + 1 :])


def _fits(row: Row, args: Sequence[str]) -> bool:
    rest = after_subcommand(row.words, args)
    if rest is None or (row.when and not re.search(rf"(?:^| )(?:{row.when})", " ".join(rest))):
        return False
    # The last of an option wins, as in `--dry-run=client --dry-run=none`.
    last = {re.sub(r"^--no-", "--", arg).partition("=")[0]: arg for arg in _options(args)}
    return not (row.unless and any(re.fullmatch(row.unless, arg) for arg in last.values()))


def _options(args: Sequence[str]) -> Sequence[str]:
    own = args[: args.index("--")] if "--" in args else args
    return [arg for before, arg in pairwise(["", *own]) if before not in _TAKE_TEXT]


def after_subcommand(words: str, args: Sequence[str]) -> list[str] | None:
    """The other arguments, if the first that are not options or their values fit `words`."""
    wanted, others, may_be_value = words.split(), [], False
    for arg in args:
        is_option = arg.startswith("-")
        # A word that fits anything cannot be told from an option's value, so it yields.
        is_vague = may_be_value and wanted[:1] in ([r"\S+"], [r"\w+"])
        if wanted and not (is_option or is_vague) and re.fullmatch(wanted[0], arg):
            wanted.pop(0)
        elif wanted and not (is_option or may_be_value):
            return None
        else:
            others.append(arg)
        may_be_value = is_option and "=" not in arg
    return None if wanted else others


def _is_for_tests(call: Call) -> bool:
    """A test database is made anew for each run."""
    settings = (f"{name}={value}" for name, value in call.shell.variables.items())
    return bool(re.search(_FOR_TESTS, " ".join([*settings, *call.args])))
