"""The verbs of a sentence that say what this change does."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from p8git.checks.claims.references import ANY, FILE, LITERAL
from p8git.core.regexes import compiled

# "edited": something was done in it. "fixed": it works better, for a cause that may lie elsewhere.
Action = Literal["added", "removed", "changed", "renamed", "edited", "fixed"]

_VERBS: dict[Action, str] = {
    "added": r"add(?:s|ed)?|(?:creat|introduc|implement)(?:e|e?s|ed)?|wrote|new"
    r"|新增|添加|增加|新建|创建|实现|补充|补上|编写",
    "removed": r"(?:remov|delet)(?:es?|ed)|drop(?:s|ped)?|删除|移除|删掉|去掉",
    "renamed": r"(?:renam|mov)(?:es?|ed)|重命名|移动",
    "changed": r"(?:updat|chang|revis|rewrit)(?:es?|ed)|(?:modif|simplif)(?:y|ies|ied)"
    r"|rewr(?:ote|itten)"
    r"|(?:edit|refactor|rework|extend|adjust|tweak)(?:s|ed)?|修改|更新|重构|调整|重写|改写",
    "fixed": r"(?:fix|patch|correct)(?:e?s|ed)?|(?:improv|optimi[sz]|enhanc|replac)(?:es?|ed)"
    r"|(?:bump|document|harden|extract)(?:s|ed)?|clean(?:s|ed)? up|修复|优化|修正",
}
VERB = compiled(
    rf"(?<![a-z-])(?:{'|'.join(f'(?P<{name}>{verbs})' for name, verbs in _VERBS.items())})"
    r"(?![a-z-])了?"
)
# What may come before a verb that speaks for this change.
_OPENING = compiled(
    rf"[^\w{FILE}-{LITERAL}]*(?:(?:[^:：|(]|\([^()]*\)){{1,40}}(?:: |：| \| )|"
    rf"{ANY}(?: \([^()]*\))? [-–—] )?"
    r"(?:(?:also|additionally|finally|then|so|instead|to fix (?:this|it)),? "
    r"|(?:另外|此外|最后|然后)，?)?"
    r"(?:(?:this|the) (?:pr|mr|cl|commit|change|patch|pull request|fix) |let's |files? "
    r"|(?P<person>(?:i|we)(?:'ve| have)? )|本次|本 ?pr ?|我们?)?"
    r"(?:also |now |went ahead and |已经?|同时|并且?|还|也)?(?:(?:为|给|针对)[^，；了]{1,20})?"
)
_FIRST_PERSON = compiled(r"(?:^to [^,]+,|, (?:so|and)|;) (?:i|we)(?:'ve| have)? (?:also )?$")
SUBORDINATE = compiled(
    r"(?<!-)\b(?:that|which|who|whose|where|when(?:ever)?|while|if|unless|so|because|since|after|before"
    r"|until|can|could|should|would|must|may|not|by|like|as|than|instead|without)\b(?!-)|\bto [a-z]"
)


class Verb(NamedTuple):
    action: Action
    start: int
    end: int


def action_of(verb: re.Match[str]) -> Action:
    return next(name for name in _VERBS if verb[name])


def own_verbs(shape: str) -> Iterator[Verb]:
    """The verb that opens the sentence, and those joined on to it."""
    last = None
    for match in VERB.finditer(shape):
        if opening := _OPENING.fullmatch(shape, 0, match.start()):
            # "We update the cache" tells how the program works; "we updated" tells what was done.
            speaks = not opening["person"] or match[0].endswith(("ed", "wrote"))
        else:
            gap = shape[last.end() : match.start()] if last else ""
            joined = compiled(r"(?:[,;]| and| then| also) $|[，；并]$").search(gap)
            same_tense = last and last[0].endswith("ed") and match[0].endswith("ed")
            speaks = bool(joined and (same_tense or not SUBORDINATE.search(gap))) or bool(
                match[0].endswith("ed") and _FIRST_PERSON.search(shape, 0, match.start())
            )
        if speaks:
            last = match
            yield Verb(action_of(match), *match.span())
