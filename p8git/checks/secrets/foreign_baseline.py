"""detect-secrets' `.secrets.baseline`, read as plain JSON.

Loading it through that library would apply its settings, which can send candidates to providers
and import plug-ins from the repository. Only `results` is read here.
"""

import hashlib
import json
import re
from collections.abc import Iterator

from p8git.checks.secrets.filetypes import FOREIGN_PATH
from p8git.checks.secrets.masking import MASK
from p8git.checks.secrets.sightings import Sighting
from p8git.core.git.snapshot import Snapshot
from p8git.core.problems import InvalidFile, Problem

# By path, then by the SHA-1 of a value: the line that it was on.
Results = dict[str, dict[str, int | None]]

_IDENTIFYING = 30  # characters; detect-secrets keeps about this many of some longer tokens
_KEY_LABELS = ("", "RSA ", "DSA ", "EC ", "OPENSSH ", "SSH2 ENCRYPTED ")


def read_foreign(snapshot: Snapshot) -> Results:
    blob = snapshot.blob(FOREIGN_PATH)
    if blob is None:
        return {}
    try:
        return {
            path.replace("\\", "/").removeprefix("./"): {
                entry["hashed_secret"]: entry.get("line_number") for entry in entries
            }
            for path, entries in json.loads(blob.text() or "")["results"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        message = "not a detect-secrets baseline. Mend it, make it again or delete it."
        line = getattr(error, "lineno", 1)
        raise InvalidFile([Problem(FOREIGN_PATH, line, "yaml", message)]) from None


def whole_value_entry(results: Results, path: str | None, sighting: Sighting) -> str | None:
    """The entry that stands for this value and no other."""
    entries = results.get(path or "")
    if not entries:
        return None
    value = sighting.value
    starts = (value[:length] for length in range(_IDENTIFYING, min(len(value), 1000)))
    # Of a webhook or a connection string, it keeps the text around the value too.
    around = re.split(r"""[\s"'`]""", sighting.excerpt.replace(MASK, value))
    forms = (value, f"AccountKey={value}", *(word for word in around if value in word), *starts)
    return next((digest for form in forms if (digest := _sha1(form)) in entries), None)


def partial_entry_lines(results: Results, path: str, sighting: Sighting) -> Iterator[int | None]:
    """The lines of entries that fit this value but would fit others: `ghp`, or a key's header."""
    headers = [f"BEGIN {label}PRIVATE KEY" for label in _KEY_LABELS]
    forms = [sighting.value[:length] for length in range(2, _IDENTIFYING)]
    forms += [h for h in (*headers, "BEGIN PGP PRIVATE KEY BLOCK") if h in sighting.excerpt]
    entries = results.get(path, {})
    return (entries[digest] for form in forms if (digest := _sha1(form)) in entries)


def _sha1(text: str) -> str:
    return hashlib.sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
