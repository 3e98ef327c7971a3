"""Statements that destroy data, given to a database's client."""

import re
from collections.abc import Sequence

from p8git.guard import rules
from p8git.guard.call import Call
from p8git.guard.options import Options
from p8git.guard.paths import real
from p8git.guard.places import is_scratch

_SQL = r"""(?ix) (?:^|;) \s* (?:
    drop \s+ (?:database|schema|table|keyspace|owned) \b | truncate \s
  | alter \s+ table \s [^;]{1,200} \b drop \s+ column \b
  | delete \s+ from \s (?![^;]* \b where \b) )"""
_MONGO = r"\.(?:dropDatabase|drop)\(|\.(?:deleteMany|remove)\(\s*\{\s*\}\s*\)"
_REDIS = r"(?im)^\s*flush(?:all|db)\b"
_IN_A_FILE = ("sqlite3", "sqlite", "duckdb")
_SERVED = "psql pgcli mysql mariadb mycli sqlcmd cqlsh cockroach clickhouse-client snowsql usql"
CLIENTS = {
    **dict.fromkeys((*_SERVED.split(), *_IN_A_FILE, "wrangler", "turso", "bq"), _SQL),
    **dict.fromkeys(("mongo", "mongosh"), _MONGO),
    **dict.fromkeys(("redis-cli", "valkey-cli"), _REDIS),
}
_NO_STATEMENT = r"'[^']*'|--[^\n]*|/\*.*?\*/"
_LONGEST = 1 << 16


def check(call: Call, name: str, args: Sequence[str]) -> None:
    if name in _IN_A_FILE and _is_throwaway(call, args):
        return
    if CLIENTS[name] == _REDIS:  # its arguments are the words of one command
        args = Options(args, "-h -p -n -a -u -s --user --pass").operands[:1]
    given = [re.sub(r"^--[\w-]+=|^-[ceqQ]", "", arg) for arg in args]
    written = [call.content(arg) for arg in given if arg.endswith((".sql", ".js"))]
    for text in (*given, *written, call.stdin):
        statements = re.sub(_NO_STATEMENT, " ", text[:_LONGEST], flags=re.DOTALL)
        if re.search(CLIENTS[name], statements):
            call.object(rules.DESTROY_DATA, f"This has {name} drop or empty part of a database.")
            return


def _is_throwaway(call: Call, args: Sequence[str]) -> bool:
    database = next((arg for arg in args if not arg.startswith("-")), ":memory:")
    places = map(real, call.shell.places(database))
    return database == ":memory:" or all(is_scratch(call.context, place) for place in places)
