"""Reading who said what in a conversation: an agent's JSON log, or plain text."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.git.snapshot import REGULAR, Blob
from p8git.core.law.agents import OWN_WORDS
from p8git.core.text import decode
from p8git.judge.catalogue import VOCABULARY
from p8git.runs.gates.running import COLOUR_CODE

Role = Literal["user", "assistant"]

_AGENTS = VOCABULARY.agents
_MAX_BYTES = 500 << 20
# A log may follow a code fence, a comment, or the end of a record that `tail` cut.
_LOG_START = r'\s*+(?:```.*\n|//.*\n|.*"[]}]+\n)?\s*+(?:\[\s*)?\{\s*"'
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("user", "human", "user_message", "用户"), "user"),
    **dict.fromkeys(("assistant", "agent", "agent_message", "ai", "助手"), "assistant"),
    **dict.fromkeys((agent.name for agent in _AGENTS), "assistant"),
}
_SPEAKER = "|".join(_ROLES)
_LABEL = (
    rf"(?im)^(?:#{{1,6}} +)?(?:\*\*|\[)?({_SPEAKER})"
    r"(?:(?:\*\*|\])? ?[:：](?:\*\*)?|\*\*[ \t]*$|\])"
    rf"|^#{{1,6}} +({_SPEAKER})[ \t]*$"
)
# What agents put into the user's turns themselves.
_INJECTED_TAG = "|".join(agent.injected_tags for agent in _AGENTS if agent.injected_tags)
_INJECTED = (
    rf"(?ms)(?:^|(?<=>))[ \t]*<({_INJECTED_TAG})\b[^<>]*>.*?(?:</\1>|\Z)"
    r"|</?(?:command-args|user_query)>"
)
_NOTICES = (*OWN_WORDS, *(notice for agent in _AGENTS for notice in agent.notices))


class Turn(NamedTuple):
    role: Role
    text: str
    end: int  # where it ends in the transcript's text


class Transcript(NamedTuple):
    path: str
    text: str

    def turns(self, start: int = 0) -> list[Turn]:
        """What was said after `start`. Tool calls, their results and agents' notices are not."""
        is_log = re.match(_LOG_START, self.text)
        turns: list[Turn] = []
        for turn in _logged(self.text, start) if is_log else _written(self.text, start):
            if turns and turns[-1][:2] == turn[:2]:
                turns.pop()  # some agents log each message twice
            if turn.text:
                turns.append(turn)
        return turns

    def conversation(self) -> list[Turn]:
        """Every turn. A file with none is an error, as it is likely the wrong file."""
        if turns := self.turns():
            return turns
        raise CannotJudge(
            f"{self.path} holds no conversation that p8 can read. Give an agent's "
            "session log (.jsonl), or plain text with `User:` and `Assistant:` before each turn."
        )

    def fingerprint(self, end: int) -> int:
        """Tells whether the text up to `end` is still what it was."""
        return zlib.crc32(self.text[:end].encode(errors="replace"))


def read(path: str) -> Transcript:
    data = Blob(REGULAR, path).read(_MAX_BYTES)
    if data is None:
        raise CannotJudge(f"{path}: over the limit of 500 MB. Give its latest part.")
    try:
        # A log that is being written may end in the middle of a character.
        text = decode(data, "replace" if re.match(_LOG_START, decode(data[:100])) else "strict")
    except UnicodeDecodeError:
        raise CannotJudge(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    return Transcript(path, re.sub(COLOUR_CODE, "", text))


def _written(text: str, start: int) -> Iterator[Turn]:
    """Text before the first label, or with none, is the user's."""
    role: Role = "user"
    position = 0
    for label in [*re.finditer(_LABEL, text), None]:
        end = label.start() if label else len(text)
        yield Turn(role, text[max(position, start) : end].strip(), end)
        if label:
            role, position = _ROLES[(label[1] or label[2]).casefold()], label.end()


def _logged(text: str, start: int) -> Iterator[Turn]:
    for record, end in _records(text, start):
        with suppress(AttributeError, TypeError, KeyError):  # a record of some other shape
            if said := _speech(record):
                yield Turn(*said, end)


def _records(text: str, start: int) -> Iterator[tuple[Any, int]]:
    """Each JSON value that starts a line. A torn one is skipped, and is read once it is whole."""
    decoder, opening = json.JSONDecoder(), re.compile(r"(?m)(?:^[ \t]*|(?<=\[))\{")
    while found := opening.search(text, start):
        try:
            record, start = decoder.raw_decode(text, found.end() - 1)
        except (ValueError, RecursionError):
            start = text.find("\n", found.end()) + 1 or len(text)
            continue
        inner = record.get("messages")
        yield from ((item, start) for item in (inner if isinstance(inner, list) else [record]))


def _speech(record: dict[str, Any]) -> tuple[Role, str] | None:
    body = next((own for a in _AGENTS if (own := a.spoken(record)) is not None), record)
    message = body.get("message", body)
    content = message["content"] if isinstance(message, dict) else message
    role = _ROLES.get(body.get("role") or body.get("type") or message.get("role"))
    texts = [content] if isinstance(content, str) else [_block_text(block) for block in content]
    if role == "user":
        texts = [re.sub(_INJECTED, "", t) for t in texts if not t.lstrip().startswith(_NOTICES)]
    return role and (role, "\n".join(texts).strip())


def _block_text(block: dict[str, Any]) -> str:
    is_text = block.get("type", "text") in ("text", "input_text", "output_text")
    return str(block.get("text") or "") if is_text else ""
