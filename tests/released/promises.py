"""What it takes for today's answer to keep the promise that the release's made."""

# Sentences for people, which may be reworded.
_FREE = {"message", "fix", "reason", "safer", "error", "scope", "law", "description"}


def broken(old, new, where=""):
    """List what `new` has lost or changed of `old`. It may add keys and items."""
    if isinstance(old, dict) and isinstance(new, dict):
        lost = [f"{where}.{key} is gone" for key in old if key not in new]
        return lost + [
            fault
            for key in old.keys() & new.keys()
            if not (key in _FREE and isinstance(old[key], str) and isinstance(new[key], str))
            for fault in broken(old[key], new[key], f"{where}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list):
        nearest = (
            min((broken(item, other, f"{where}[]") for other in new), key=len, default=None)
            for item in old
        )
        return [
            f for faults in nearest for f in ([f"{where} is empty"] if faults is None else faults)
        ]
    return [] if old == new else [f"{where} was {old!r} and is {new!r}"]
