"""Reading base64."""

import binascii


def decoded(value: str) -> str | None:
    """The text that `value` encodes, in either alphabet; None if it encodes none."""
    try:
        standard = value.replace("-", "+").replace("_", "/").rstrip("=")
        data = binascii.a2b_base64(standard + "=" * (-len(standard) % 4), strict_mode=True)
        text = data.decode()
    except ValueError:
        return None
    return text if "".join(text.split()).isprintable() else None
