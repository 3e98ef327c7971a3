"""Holding a description against its diff, offline and without a model.

`references`, `verbs` and `statements` read the text; `diff`, `themes` and `kinds` read the change;
`named`, `cited`, `scope` and `overlap` each compare the two for a family of rules. `overlap` sums
the signals of `hits`, `outline` and `likeness`.
"""

from p8git.core.regexes import compiled


def may_make_claims(text: str) -> bool:
    """A quick look for anything concrete, which spares plain messages the engine's start-up."""
    concrete = r"[`_/'\"(]|\w[.:#-]+\w|--|[a-z\d][A-Z]|[A-Z]{2}|[^ -~\n]|\.[a-z]|file\b"
    words = ("test", "spec", "only", "purely", "just", "code", "no ", "thing", "adr")
    return bool(compiled(concrete).search(text)) or any(word in text.lower() for word in words)
