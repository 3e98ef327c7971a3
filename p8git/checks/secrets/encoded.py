"""Secrets inside base64 text."""

from collections.abc import Iterator

from p8git.checks.secrets.decoding import decoded
from p8git.checks.secrets.filetypes import is_sample
from p8git.checks.secrets.rules import PASSWORD
from p8git.checks.secrets.scan import scan
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.regexes import compiled

# Beyond this it is a source map or a bundle, and its source is scanned as itself.
_LONGEST = 65_536
_RUN = compiled(r"[A-Za-z0-9+/]++(?:(?<=[A-Za-z0-9+/]{60})\n[ \t]*+[A-Za-z0-9+/]++(?!\S*[ :]))*+=*")
_WRAPPED = compiled(r"[A-Za-z0-9+/]{60}\n[ \t]*$")


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    start = place + 1
    if source.text[place].isspace() and _WRAPPED.search(source.text, max(start - 100, 0), start):
        return  # a later line of a run that was read from its first
    run = _RUN.match(source.text, start, start + _LONGEST)
    value = "".join(run[0].split()) if run else ""
    text = decoded(value)
    if not run or not text or source.text[place] == "." or source.text.startswith(".", run.end()):
        return
    # Each layer is shorter than the last by a quarter, so the total work stays linear.
    if inner := scan(f"\n{text}"):
        yield Secret(inner[0].rule, f"{inner[0].what} (base64-encoded)", *run.span(), value)
    elif source.before(start, 6).lower() == "basic ":
        from p8git.checks.secrets.values import is_password, is_secret

        password = text.partition(":")[2]
        doubtful = is_sample(source.path) and not is_secret(password, "token")
        if is_password(password, certain=True) and not doubtful:
            yield Secret(PASSWORD, "Password (base64-encoded)", *run.span(), value)
