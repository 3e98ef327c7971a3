"""Whose approval stands on a pull request."""

from p8git.surfaces.github.api import Api, login
from p8git.surfaces.github.event import PullRequest

# A review that only comments, or is still a draft, leaves an earlier one standing.
_DECISIVE = ("APPROVED", "CHANGES_REQUESTED", "DISMISSED")


def standing_approvals(api: Api, pull: PullRequest) -> list[str]:
    """Those, the author aside, whose last word is an approval of the head commit."""
    if pull.number is None or not pull.author:
        return []  # there are no reviews to ask for, or the author's own could not be told apart
    reviews = [r for r in api.pages(f"pulls/{pull.number}/reviews") if r.get("state") in _DECISIVE]
    # GitHub lists a review by when it was begun, and a draft can be submitted much later.
    reviews.sort(key=lambda review: str(review.get("submitted_at") or ""))
    last_word = {login(review).lower(): review for review in reviews}
    return [
        name
        for name, review in last_word.items()
        if name not in ("", pull.author.lower())
        and review["state"] == "APPROVED"
        and review.get("commit_id") == pull.head
    ]
