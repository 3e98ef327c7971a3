"""Changing the values in a user's JSON or YAML file, and keeping the rest of its text."""

import json
import re
from typing import Any

from p8git.core import settings
from p8git.core.errors import CannotJudge
from p8git.core.settings.spans import Item, Span, json_spans, yaml_spans

_MAX_EDITS = 500
_PLAIN = r"[\w./][\w ./=@*+-]*(?<! )"  # means the same in YAML's flow and block styles


def rewritten(path: str, text: str, data: Any) -> str:
    """`text`, with LF line ends, edited to hold `data`. New keys go last in their map."""
    is_yaml = settings.format_of(path) == "yaml"
    for _ in range(_MAX_EDITS):
        old = settings.read(path, text).data
        if old == data:
            return text
        editor = _Editor(text, is_yaml)
        if old is None:
            text = f"{_ended(text)}{editor.whole(data)}\n"
            continue
        span = yaml_spans(text) if is_yaml else json_spans(text)
        try:
            text = editor.next_edit(Item(None, span.start, span), old, data)
            settings.read(path, text)
        except (CannotJudge, LookupError):
            break
    raise CannotJudge(f"p8 cannot edit {path} and keep its layout.")


def _ended(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"


class _Editor:
    """Makes one edit, in the style of the text around it."""

    def __init__(self, text: str, is_yaml: bool) -> None:
        self.text, self.is_yaml = text, is_yaml
        indented = re.search(r"(?m)^([ \t]+)[^\s#/*]", text)
        self.step = indented[1] if indented else "  "
        dash = re.search(r"(?m)^( *)[\w-]+:\n(?:\s*#.*\n|\n)*( *)(- +)", text)
        self.dash = f"{dash[2][len(dash[1]) :]}{dash[3]}" if dash else f"{self.step}- "

    def whole(self, data: Any) -> str:
        return "\n".join(self._block(data)) if self.is_yaml else self._json(data, "")

    def next_edit(self, item: Item, old: Any, new: Any) -> str:
        span = item.value
        if not (old and new and type(old) is type(new) and span.items):
            return self._replace(item, new)
        if isinstance(old, dict):
            items = {item.key: item for item in span.items}
            for key, value in old.items():
                if key in new and new[key] != value:
                    return self.next_edit(items[key], value, new[key])
            if added := [key for key in new if key not in old]:
                return self._append(span, {added[0]: new[added[0]]})
            return self._remove(span, items[next(key for key in old if key not in new)])
        index = next((i for i, value in enumerate(old) if [value] != new[i : i + 1]), None)
        if index is None:
            return self._append(span, [new[len(old)]])
        if len(old) > len(new) and old[index] not in new[index:]:
            return self._remove(span, span.items[index])
        return self.next_edit(span.items[index], old[index], new[index])

    def _replace(self, item: Item, value: Any) -> str:
        span, margin = item.value, self._margin(item.start)
        before, after = self.text[: span.start], self.text[span.end :]
        if not self.is_yaml:
            return before + self._json(value, margin) + after
        if span.is_bracketed or item.key is None or not _is_nested(value):
            before = before.rstrip() + " " if item.key is not None else before
            return before + self._flow(value) + after
        rest, _, after = after.partition("\n")
        _, *lines = self._block({"key": value})
        return "\n".join([before.rstrip() + rest, *(margin + line for line in lines), after])

    def _append(self, span: Span, one: Any) -> str:
        """`one` is a map or a list of the one new item."""
        text, last = self.text, span.items[-1]
        end, margin = last.value.end, self._margin(last.start)
        if span.is_bracketed and not self._opens_line(last.start):
            return f"{text[:end]}, {self._flow(one)[1:-1]}{text[end:]}"
        if span.is_bracketed:
            body = self._json(one, margin, spread=True).partition("\n")[2].rpartition("\n")[0]
            body = re.sub(f"(?m)^{margin}{self.step}", margin, body)
            tail = re.match(r"(?:([ \t]*,)?[ \t]*(?:(?://|#).*)?(?=\n))?", text[end:])
            comma, cut = (tail[1] or "", end + tail.end()) if tail else ("", end)
            return f"{text[:end]}{'' if comma else ','}{text[end:cut]}\n{body}{comma}{text[cut:]}"
        cut = self._line_end(end)
        gap = "\n" * (len(span.items) > 1 and self._after_gap(last.start))
        lines = self._block(one, dash=self.dash.lstrip())
        return text[:cut] + gap + "".join(f"\n{margin}{line}" for line in lines) + text[cut:]

    def _remove(self, span: Span, item: Item) -> str:
        text, index = self.text, span.items.index(item)
        start, end = item.start, item.value.end
        if not span.is_bracketed and self._opens_line(start):
            start, end = text.rfind("\n", 0, start) + 1, self._line_end(end)
            if text[:start].endswith("\n\n") and (index > 0):
                start -= 1
            return text[: start - 1] + text[end:] if start else text[end + 1 :]
        if item is not span.items[-1]:
            if self._opens_line(start) and (rest := re.match(r"[ \t]*,[ \t]*\n", text[end:])):
                return text[: text.rfind("\n", 0, start) + 1] + text[end + rest.end() :]
            return text[:start] + text[span.items[index + 1].start :]
        previous = span.items[index - 1].value.end
        between = text[previous:start].rstrip()
        if trailing := re.match(r"[ \t]*,", text[end:]):
            return text[:previous] + between + text[end + trailing.end() :]
        return text[:previous] + between.replace(",", "", 1) + text[end:]

    def _margin(self, position: int) -> str:
        before = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return " " * len(before) if self.is_yaml else before[: len(before) - len(before.lstrip())]

    def _opens_line(self, position: int) -> bool:
        return not self.text[self.text.rfind("\n", 0, position) + 1 : position].strip()

    def _after_gap(self, position: int) -> bool:
        return bool(re.search(r"\n\n( *#.*\n)* *\Z", self.text[:position][-2000:]))

    def _line_end(self, position: int) -> int:
        return _ended(self.text).index("\n", position)

    def _json(self, value: Any, margin: str, *, spread: bool = False) -> str:
        if not (spread or _is_nested(value)):
            return json.dumps(value, ensure_ascii=False)
        inner = margin + self.step
        if isinstance(value, dict):
            rows = [f"{self._json(k, inner)}: {self._json(v, inner)}" for k, v in value.items()]
        else:
            rows = [self._json(child, inner) for child in value]
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        return f"{opening}\n{inner}" + f",\n{inner}".join(rows) + f"\n{margin}{closing}"

    def _flow(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{self._flow(key)}: {self._flow(child)}" for key, child in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self._flow, value))}]"
        is_plain = self.is_yaml and isinstance(value, str) and re.fullmatch(_PLAIN, value)
        if is_plain and settings.read("value.yaml", value).data == value:
            return str(value)
        return json.dumps(value, ensure_ascii=False)

    def _block(self, value: Any, dash: str | None = None) -> list[str]:
        lines = []
        if isinstance(value, list):
            dash = dash or self.dash
            for child in value:
                first, *rest = self._block(child) if _is_nested(child) else [self._flow(child)]
                lines += [dash + first, *(" " * len(dash) + line for line in rest)]
            return lines
        for key, child in value.items():
            if _is_nested(child):
                step = "" if isinstance(child, list) else self.step
                lines += [f"{self._flow(key)}:", *(step + line for line in self._block(child))]
            else:
                lines.append(f"{self._flow(key)}: {self._flow(child)}")
        return lines


def _is_nested(value: Any) -> bool:
    """Whether it takes lines of its own. Formatters keep a list of plain values on one."""
    if isinstance(value, list):
        return any(isinstance(child, dict | list) for child in value)
    return isinstance(value, dict) and bool(value)
