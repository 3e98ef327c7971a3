"""The `messages` section of `.p8.yaml`."""

from typing import Any, TypedDict


class MessagesSection(TypedDict):
    conventional: bool
    types: list[str]
    scopes: list[str]
    min_subject_length: int | None
    max_subject_length: int | None
    max_body_line_length: int | None
    trailers: list[str]
    rules: list[dict[str, Any]]
