"""One module a check, each with `run(change, law, evidence) -> Outcome`.

Checks only read. Every hook imports them all, so each imports its engine only once it knows
that the change needs it.
"""
