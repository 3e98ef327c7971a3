"""Comparing review rules by what they demand, so that renaming or splitting one loses nothing."""

from collections.abc import Iterator, Sequence

from p8git.core.law.review_rule import LIMITS, ReviewRule


def lost_rules(old: Sequence[ReviewRule], new: Sequence[ReviewRule]) -> Iterator[str]:
    names = {rule.name for rule in new}
    for rule in old:
        peers = [peer for peer in new if (peer.type, peer.format) == (rule.type, rule.format)]
        if lost := _lost_demand(rule, peers):
            yield f"the rule '{rule.name}' {lost if rule.name in names else 'was removed'}"


def _lost_demand(rule: ReviewRule, peers: Sequence[ReviewRule]) -> str | None:
    """Say what `rule` demands that no peer does, without quoting it."""
    if not peers:
        return "has another type or format"
    if rule.type == "length_limit":
        return next(
            (f"has a looser {key}" for key in LIMITS if not _limit_held(rule, peers, key)), None
        )
    # Ignoring case makes a ban stricter, and a demand easier to meet.
    strict = rule.type == "regex_exclude"
    if rule.type != "format_verify" and rule.case_insensitive == strict:
        peers = [peer for peer in peers if peer.case_insensitive == strict]
        if not peers:
            return "treats case more loosely"
    if rule.pattern:
        return (
            None if any(peer.pattern == rule.pattern for peer in peers) else "has a changed pattern"
        )
    exact = rule.format == "json" or not rule.case_insensitive
    fold = str if exact else str.casefold
    demanded = {fold(text) for peer in peers for text in peer.required}
    return None if demanded.issuperset(map(fold, rule.required)) else "requires less"


def _limit_held(rule: ReviewRule, peers: Sequence[ReviewRule], key: str) -> bool:
    limit = getattr(rule, key)
    others = [value for peer in peers if (value := getattr(peer, key)) is not None]
    if key.startswith("min"):
        return max(others, default=0) >= (limit or 0)
    return limit is None or any(other <= limit for other in others)
