"""Texts that are in no file yet: a rule's examples, and what an agent is about to write."""

from p8git.core.git.snapshot import MAX_BLOB_BYTES, REGULAR, Blob


class _Unsaved(Blob):
    """Its id is its text."""

    __slots__ = ()

    def read(self, limit: int = MAX_BLOB_BYTES) -> bytes | None:
        data = self.id.encode(errors="replace")
        return data if len(data) <= limit else None


def blob_of(text: str | None) -> Blob | None:
    return None if text is None else _Unsaved(REGULAR, text)
