"""The `models` section of `.p8.yaml`."""

from typing import NotRequired, TypedDict


class Model(TypedDict):
    """It has either `command`, or `url` and `model`."""

    command: NotRequired[list[str]]
    url: NotRequired[str]
    model: NotRequired[str]
    key_env: NotRequired[str]
    options: dict[str, object]
    timeout: float
