"""p8's one comment on a pull request, updated in place."""

from typing import Any

from p8git.surfaces.github.api import TRIES, Api, ApiError, login

MARKER = "<!-- p8git verdict -->"
JOB_TOKEN_LOGIN = "github-actions[bot]"


def publish(api: Api, number: int, markdown: str, author: str) -> str:
    """Create or update the comment by `author`, and return who GitHub says wrote it."""
    body = f"{MARKER}\n{markdown}"
    tries = 1
    while True:
        own = _find(api, number, author)
        if own and own["body"] == body:
            return author
        path = f"issues/comments/{own['id']}" if own else f"issues/{number}/comments"
        try:
            return login(api.send("PATCH" if own else "POST", path, {"body": body})) or author
        except ApiError as error:
            # Look again if it was deleted meanwhile, or if it may have been posted after all.
            unsure = error.status == 404 if own else error.outage
            if not unsure or tries == TRIES or not api.pause(tries):
                raise
            tries += 1


def _find(api: Api, number: int, author: str) -> dict[str, Any] | None:
    # Anyone can paste the marker, and every workflow has the same author, so both must match.
    for comment in api.pages(f"issues/{number}/comments"):
        marked = str(comment.get("body")).startswith(MARKER)
        if marked and login(comment).lower() == author.lower() and type(comment.get("id")) is int:
            return comment
    return None
