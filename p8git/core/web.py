"""HTTP for calls that carry a key."""

from urllib import request


class NoRedirects(request.HTTPRedirectHandler):
    """urllib would carry the key to wherever a redirect points."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None
