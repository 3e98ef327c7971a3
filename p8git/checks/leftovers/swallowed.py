"""New handlers that catch everything, do nothing and give no reason."""

import re
from collections.abc import Iterator

from p8git.checks.leftovers import places
from p8git.checks.leftovers.rules import SWALLOWED_ERROR
from p8git.checks.leftovers.work import Work
from p8git.core import syntax
from p8git.core.findings import Finding

_ANY_ERROR = r"(?:\w+\.|\\)*(?:Base)?(?:Exception|Throwable|StandardError)"
_HANDLER = re.compile(r"\b(?:except|catch|rescue)\b")
# A handler's whole text, so a comment anywhere in it is a reason.
_SILENT = re.compile(
    rf"except(?: \(?{_ANY_ERROR}\)?(?: as \w+)?)?:\s+(?:pass|\.\.\.)[ \t]*$"
    rf"|catch\s*(?:\((?:(?:final )?{_ANY_ERROR}(?: \$?e\w{{0,2}}|\$?t)?|e\w*(?:: \w+)?|\.\.\.)\))?"
    r"\s*\{\s*\}(?![ \t]*/[/*])"
    rf"|rescue(?: {_ANY_ERROR})?(?: => \w+)?\n\s*end\b",
    re.MULTILINE,
)
# Failing to tidy up, or to report, is nothing to act on; a `return` has its fallback below.
# Parsing is often tried only to learn whether a text has that form.
_BEST_EFFORT = (
    r"(?i)close|unlink|remove|delete|\brm|kill|terminat|dispose|clean|shutdown|stop|cancel|abort"
    r"|release|destroy|disconnect|rollback|flush|\blog|print|import |require\(|chmod"
    r"|parse\(|loads\(|(?:local|session)Storage|\breturn\b|#|//"
)


def find(work: Work) -> Iterator[Finding]:
    for path, text in work.product():
        added = work.added(path, _HANDLER.search)
        for match in _SILENT.finditer(text) if added else ():
            number = text.count("\n", 0, match.start()) + 1
            if number in added:
                nodes = places.around(path, text, match.start())
                if _hides_work(nodes, text, match.start()) and not _has_moved(work, text, number):
                    excerpt = " ".join(match[0].split())
                    message = "every error is dropped here, and nothing says why"
                    yield SWALLOWED_ERROR.finding(message, path=path, line=number, excerpt=excerpt)


def _hides_work(nodes: places.Nodes, text: str, handler: int) -> bool:
    if places.is_string(nodes) or places.is_comment(nodes) or len(nodes) < 3:
        return False
    attempt = nodes[2]  # above the keyword and its clause
    start = syntax.span(attempt)[0]
    is_recovery = any(re.match("catch|except|finally|rescue|ensure", n.kind()) for n in nodes[3:])
    return not is_recovery and not re.search(_BEST_EFFORT, text[start:handler])


def _has_moved(work: Work, text: str, number: int) -> bool:
    """Whether the handler and the line that it guards both come from elsewhere."""
    return all(line.strip() in work.removed for line in text.split("\n")[:number][-2:])
