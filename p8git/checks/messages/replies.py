"""What a script commits when it takes a model's or a service's reply for the message."""

from collections.abc import Sequence

from p8git.core.regexes import compiled

_TAG = (
    r"(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|analysis|answer|tool_(?:call|use)"
    r"|function_calls|commit[_-]message)"
)
_OPENS, _CLOSES = rf"(?i:[<\[◁]{_TAG}[>\]▷])", rf"(?i:[<\[◁]/{_TAG}[>\]▷])"
# A tag stands alone, runs into a sentence or ends one. In "<think> tags are dropped" it is a name.
_MARKUP = (
    rf"{_OPENS}(?:$|\s*{_CLOSES}$|(?<!\])\s*[A-Z一-鿿]|(?<!\])[a-z])"
    rf"|{_CLOSES}(?:$|\s*[A-Z]|\s*\w+(?:\(.*\))?: )|[^<`]*\S{_CLOSES}$"
    r"|<[|｜][\w▁]+[|｜]>(?:$|\S)|[^<`]*\S<[|｜][\w▁]+[|｜]>$"
)
_ASKED_FOR = (
    r"(?:(?:the|a|an|any|your) )?(?:(?:git|staged|code|actual) )*"
    r"(?:diff|changes|commit message)"
)
_REFUSAL = (
    r"(?:(?:sorry|unfortunately|apologies),? (?:but )?)?i(?: can ?not| can['’]t| won['’]t| will not"
    r"|(?:['’]m| am| was) (?:unable|not able) to| could ?n[o'’]t)"
    r" (?:assist|help|comply|generate|provide|create|write|produce|fulfill?|process"
    rf"|complete|discuss|continue with|do that"
    rf"|(?:see|access|find|determine) (?:what changed|{_ASKED_FOR}))\b",
    rf"i (?:do not|don['’]t) (?:see|have(?: access to)?) {_ASKED_FOR}|i (?:need|would need) more",
    rf"(?:please|(?:could|can) you(?: please)?) (?:provide|share|paste|send|stage|show me)"
    rf" {_ASKED_FOR}",
    r"it (?:looks|seems|appears) (?:like |that )?(?:you (?:have ?n|did ?n|forgot)|the diff|no diff"
    r"|there (?:are|is) no (?:staged|diff|changes))",
    r"(?:there (?:is|was) )?no diff (?:was )?(?:provided|given)|the (?:provided )?diff is empty",
    r"(?:the user (?:wants|is asking|asked|has provided)|(?:we|i) need to) .{0,40}commit message",
    r"thinking(?:\.\.\.|…)$|(?:okay|ok|hmm|alright),? (?:so )?(?:the user|let['’]s (?:see|tackle))",
    r"(?:很|非常)?抱歉[，,]|对不起[，,]|我(?:无法|不能)(?:生成|提供|协助|帮)|请提供.{0,12}(?:diff|差异|变更)",
)
_STATUS = (
    r"[45]\d\d:? (?:too many requests|bad (?:request|gateway)|unauthorized|forbidden|not found"
    r"|payment required|request timeout|internal server error|service unavailable"
    r"|gateway time-?out)"
)
# Each is the whole subject, or all that follows a label such as "Error:".
_FAILURE = (
    rf"(?:http(?:/[\d.]+)? )?{_STATUS}|too many requests|internal server error|execution error"
    r"|(?:rate.limit|(?:claude (?:ai )?)?usage limit|quota|context length) (?:exceeded|reached)"
    r"|you(?:['’]ve| have)? (?:exceeded|hit|reached) your [\w ]{1,30}|credit balance is too low"
    r"|(?:invalid|incorrect|missing) api key(?: provided)?|prompt is too long|request timed out"
    r"|(?:failed|unable) to generate (?:a )?commit message|(?:no|empty) response from [\w ]{1,20}"
)
_LABEL = (
    r"\W{0,3}(?:(?:api|http|llm|request|network|connection|stream) ?)?(?:error|exception|fatal)"
)
_TOOL_ERROR = (
    rf"(?:{_LABEL}\W+)?(?:{_FAILURE})(?:\W*$|\. | ?[·|:({{-] ?\S| for url)",
    # Many projects have a part called "error", so the label alone proves nothing.
    rf"{_LABEL}(?: code)?\W+(?:status(?: code)?\W+)?(?:[45]\d\d(?:$|\W{{2}})"
    r"|(?:connect |read )?e(?:conn|timed|notfound|ai_again)|fetch failed$|request failed with"
    r"|could not (?:connect|resolve)|not a git"
    r"|connection (?:error|refused|reset)|overloaded\W*$|model \S+ not found|reached max turns)",
    r"error (?:generating|calling|communicating with) [\w ]{1,30}:",
    r"""[\[{]\s*"(?:error|type|id|message|detail|choices)"\s*:|<!doctype html|<html>$""",
    r"(?:undefined|null|\[object object\])$",
    r"traceback \(most recent call last\):",
    r"(?:openai|anthropic|litellm|httpx|requests)\.[\w.]+error:",
    r"(?:\S*/)?(?:ba|z|da)?sh: .{1,80}: (?:command )?not found$",
    r"zsh: command not found|curl: \(\d+\) ",
)


def is_refusal(subject: str) -> bool:
    """Whether a subject in lower case declines, asks for the diff, or thinks aloud."""
    return bool(compiled(f"[*#> ]*(?:{'|'.join(_REFUSAL)})").match(subject))


def is_tool_error(subject: str) -> bool:
    """Whether a subject in lower case is an error's own text, and not about an error."""
    return bool(compiled("|".join(_TOOL_ERROR)).match(subject))


def model_markup(lines: Sequence[str]) -> str | None:
    """The first line with a tag or token that marks off a model's reasoning or turn."""
    marked = (line for line in lines if "<" in line or "◁" in line or "[" in line)
    return next((line for line in marked if compiled(_MARKUP).match(line[:2000])), None)
