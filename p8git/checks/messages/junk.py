"""What nobody means to commit: a subject that says nothing, and the debris of chats and shells."""

import re
from collections.abc import Iterator, Sequence

from p8git.checks.messages import replies, rules
from p8git.core.findings import Finding
from p8git.core.prose.lines import own_words
from p8git.core.regexes import compiled

# Whole subjects that fit any commit. "Typo", "lint" and "fix test" say a little, and pass.
_VAGUE_VERB = r"(?:fix(?:e[sd]|ing)?|(?:updat|chang|sav)(?:e[sd]?|ing)|edit(?:ed)?|modif(?:y|ied))"
_VAGUE_NOUN = r"(?:wip|(?:bug ?|hot)?fix(?:es)?|(?:updat|chang)es?|(?:edit|improvement)s?|stuff)"
_VAGUE = (
    rf"{_VAGUE_VERB}(?: (?:the|some|more))?"
    r"(?: (?:(?:bug|issue|problem|file|thing)s?|code|stuff|it|everything|again|changes))?",
    rf"(?:(?:made|make|minor|small|some|more|various|misc|quick|final|wip) )*{_VAGUE_NOUN}",
    rf"(?:feat|fix|chore|wip)(?: {_VAGUE_NOUN})?",
    r"(?:wip|tmp|temp|test|new|auto)(?: commit)?|work in progress|more work|try again",
    r"add(?:ed)?|commit|checkpoint|progress|work|fixup|upd|misc|testing|message|msg|error|done|oops"
    r"|foo|bar|(?:asdf)+|qwerty|blah",
)
_VAGUE_CHINESE = (
    r"(?:修复|修改|更新|提交|改动|优化|测试|保存|临时|一些|一下|了|代码|文件|问题|bug)+"
)
_UNFINISHED = ("wip", "work in progress", "tmp", "asdf", "stuff", "changes", "fix stuff")

_CHAT_OPENING = (
    r"(?:sure|certainly|of course|absolutely|okay|ok|alright|great|perfect|got it)"
    r"(?:!|[,.] (?:here|i|let|below|the commit)\b)",
    r"(?:here|below)(?:['’]s| is| are) .{0,60}?\b(?:commit|message|summary|changes)\b",
    r"(?:based on|looking at|after (?:reviewing|analy[sz]ing)) (?:the|your|these) "
    r"(?:\w+ ){0,2}(?:diff|changes)(?: you| provided| above|[,:])",
    r"(?:i['’]ll|i will|i['’]ve|i have|i can|i would|i['’]d|let me) .{0,60}?"
    r"\b(?:commit message|a commit|the following|for you|help you|the (?:staged )?changes)\b",
    r"as an ai\b|(?:i['’]m|i am) sorry[,.]|i apologi[sz]e|you['’]re absolutely right",
    r"(?:(?:the|a|suggested|proposed|generated|git) )*commit message(?: is| would be)?\W*:",
    r"(?:好的|当然|没问题)[，,！!。]|(?:以下|下面|这)是.{0,30}(?:提交信息|提交消息|commit)",
)
_CHAT_CLOSING = (
    r"let me know if you(?:['’]d| would)? (?:like|want|need) (?:me to|any|a different)\b"
    r"|would you like me to\b|feel free to (?:adjust|modify|edit) (?:this|the) (?:commit|message)"
)

_FIELD = (
    r"(?:(?:your|insert|enter|add|write|the|a|short|brief|detailed|optional|longer|commit)[ _-])*"
    r"(?:type|scope|subject|summary|description|message|title|body|footer|msg|describe [\w ]{1,40}"
    r"|(?:issue|ticket)(?:[ _-](?:number|id))?)(?:[ _-](?:here|goes here|of (?:the )?changes?))?"
)
_SLOT = rf"(?:<{_FIELD}>|\[{_FIELD}\]|\$?\{{\{{? ?{_FIELD} ?\}}\}}?|\${_FIELD}\b)"
_LABEL = r"(?:[\w-]+(?:\([^()]*\))?!?: )?"
_PLACEHOLDER_SUBJECT = (
    rf"{_LABEL}(?:{_SLOT}[\s():!]*)+$|{_SLOT}(?:\([^()]*\))?:|\w+\({_SLOT}\)!?:"
    rf"|{_LABEL}[<\[]?(?:todo|tbd|placeholder|lorem ipsum.*|(?:your )?commit message)\W*$"
    rf"|{_LABEL}{_FIELD}(?<= here)\W*$|type\(scope\): "
)
_PLACEHOLDER_LINE = (
    r"[\w-]+-by: (?:your name\b|<name>)|"
    rf"(?:[-*] )?(?:[\w -]{{1,30}}: )?{_SLOT}$"
    r"|.*\b(?:fix(?:es)?|close[sd]?|resolve[sd]?|refs?):? "
    r"(?:#(?:x{3,}|n{3,}|\?+|issue[_-]?(?:number|id))(?!\w)"
    r"|#?[<\[{](?:issue|ticket|number)[\w -]*[>\]}])"
)


def subject_junk(subject: str) -> Finding | None:
    """The first thing wrong with a subject or a title."""
    if not subject:
        return rules.EMPTY.finding("the message is empty")
    start = subject[:300].lower()
    if subject.startswith("~~~") or (subject.startswith("```") and "```" not in subject[3:-3]):
        return rules.CODE_FENCE.finding("the subject is a code fence", excerpt=subject)
    if _is_shell(subject):
        return rules.HEREDOC.finding("the subject is shell syntax", excerpt=subject)
    if _has_literal_newline(subject):
        return _literal_newline(subject)
    if compiled(rf"[*#> ]*(?:{'|'.join(_CHAT_OPENING)})").match(start):
        return rules.PREAMBLE.finding("the subject is a chat reply", excerpt=subject)
    if replies.is_refusal(start) or replies.model_markup([subject]):
        return rules.PREAMBLE.finding("the subject is a model's aside or refusal", excerpt=subject)
    if replies.is_tool_error(start):
        return rules.TOOL_ERROR.finding("the subject is an error's own text", excerpt=subject)
    if compiled(_PLACEHOLDER_SUBJECT).match(start) or _has_placeholder(subject):
        return rules.PLACEHOLDER.finding("the subject has a placeholder", excerpt=subject)
    if _is_conflict_marker(subject):
        return rules.CONFLICT_MARKER.finding("the subject is a conflict marker", excerpt=subject)
    if _says_nothing(start):
        return rules.WIP.finding("the subject does not say what changed", excerpt=subject)
    return None


def body_junk(lines: Sequence[str]) -> Iterator[Finding]:
    """Debris below the subject, in the lines of the whole message. Each rule fires once."""
    body = own_words(lines[1:])
    if line := next(filter(_has_literal_newline, body), None):
        yield _literal_newline(line)
    if line := _stray_terminator(lines, body):
        yield rules.HEREDOC.finding("the body has the end of a here-document", excerpt=line)
    if line := next(filter(_has_placeholder, body), None):
        yield rules.PLACEHOLDER.finding("the body has a placeholder", excerpt=line)
    if line := next(filter(_is_conflict_marker, body), None):
        yield rules.CONFLICT_MARKER.finding("the body has a conflict marker", excerpt=line)
    if body and compiled(_CHAT_CLOSING).match(body[-1].lower()):
        yield rules.PREAMBLE.finding("the body ends in a chat reply", excerpt=body[-1])
    elif (line := replies.model_markup(body)) and not replies.model_markup(lines[:1]):
        yield rules.PREAMBLE.finding("the body has a model's own markup", excerpt=line)


def _says_nothing(subject: str) -> bool:
    subject = compiled(r"\(#\d+\)$|\[(?:skip ci|ci skip)\]").sub("", subject).strip()
    label, colon, rest = subject.partition(": ")
    # "docs: update" says where, so it takes a plain admission or an echo, as in "fix: fix".
    if colon and " " not in label and rest.strip(" .!") in (*_UNFINISHED, label):
        return True
    words = re.findall(r"[^\W_]+", subject)
    if not words:
        return subject.isascii()  # an emoji can say something
    mash = compiled(rf"([a-z\d])\1*|\d{{1,3}}|{_VAGUE_CHINESE}")
    if len(words) == 1 and mash.fullmatch(words[0]):
        return True
    # It names a symbol, a file or an issue.
    if compiled(r"\w[_./]\w|[`#]|(?:issue|bug) \d").search(subject):
        return False
    # A small number counts attempts ("fix 2"); a large one names an issue ("fix 1234").
    return bool(compiled(rf"(?:{'|'.join(_VAGUE)})(?: ?\d\d?)?").fullmatch(" ".join(words)))


def _is_shell(subject: str) -> bool:
    opening = r"""["']?(?:\$\(cat\b|cat\s*<<|<<-?\s*['"]?[A-Z]+['"]?$|git commit -a?m ["'$])"""
    return bool(
        compiled(rf"""{opening}|EOF[\s)"']*$|@['"]?$""").match(subject)
        or ("$(cat <<" in subject and "$(cat <<" in _unquoted(subject))
        or compiled(r"""\sEOF\s?\)["']$""").search(subject)
    )


def _stray_terminator(lines: Sequence[str], body: Sequence[str]) -> str | None:
    """A terminator with no opening before it, or an opening that wraps the message."""
    if any("<<" in line and not _is_conflict_marker(line) for line in lines[1:]):
        return next((line for line in body[:1] if compiled(r'"?\$\(cat\s*<<').match(line)), None)
    ending = r"""(?:EOF|EOM|EOT|COMMIT_?MSG)(?:\s*\)["']?|["']| < /dev/null)?|\)["']|['"]@"""
    # An indented terminator ends nothing, which is how it came to be in the message.
    last = [line.strip() for line in lines[1:][-2:]]
    body = [*body, last[0]] if last[1:] in ([")"], [')"']) else body
    return next((line for line in body if len(line) < 30 and re.fullmatch(ending, line)), None)


def _has_literal_newline(line: str) -> bool:
    """Whether an escape joins two pieces of the message, as opposed to being written about."""
    if "\\n" not in line:
        return False
    bare = _unquoted(line).replace("\\r\\n", "\\n")
    glued = r"[^\s\\(=](?:\\n){2,9}(?:[^\s\\,.)]|$| ?[-*A-Z])|[\w.](?:\\n){2} \w"
    spaced = r"(?:^|\s)(?:\\n){2}(?: ?[-*] |[A-Za-z]| [A-Z][a-z])"
    return bool(compiled(rf"{glued}|{spaced}|[^\s\\]\\n[-*] \w").search(bare))


def _literal_newline(line: str) -> Finding:
    return rules.LITERAL_NEWLINE.finding(r"a literal \n stands for a line break", excerpt=line)


def _unquoted(line: str) -> str:
    inner = line[1:-1] if line[0] == line[-1] == '"' else line
    return compiled(r"""`[^`]*`|"[^"]*"|(?<!\w)'[^']{0,200}'(?!\w)""").sub("Q", inner)


def _has_placeholder(line: str) -> bool:
    if len(line) > 300 or not any(sign in line for sign in "<[{#$"):
        return False
    return bool(compiled(_PLACEHOLDER_LINE).match(_unquoted(line).lower()))


def _is_conflict_marker(line: str) -> bool:
    return line[:8].rstrip() in ("<<<<<<<", ">>>>>>>")
