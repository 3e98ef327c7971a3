"""Which coding agent a commit credits, in its author or its trailers."""

import re

# By the name that the digest shows. Where p8 has a hook for the agent, it is the hook's name.
_PRODUCTS = {
    "claude": "claude|anthropic",
    "cursor": "cursor",
    "copilot": "copilot",
    "codex": "codex|chatgpt|openai",
    "gemini": "gemini",
    "opencode": "opencode",
    "pi": r"pi(?![a-z])",
    "aider": "aider",
    "amp": r"amp(?:code)?(?![a-z])",
    "cline": r"cline(?![a-z])",
    "devin": "devin",
    "droid": "factory-droid",
    "jules": "jules",
    "junie": "junie",
    "kiro": r"kiro(?![a-z])",
    "openhands": "openhands",
    "qwen": "qwen",
    "windsurf": "windsurf",
}
_PRODUCT = "|".join(f"(?P<{name}>(?<![a-z])(?:{words}))" for name, words in _PRODUCTS.items())
# People are called Claude, Devin and Jules too, and work for the agents' makers.
_MACHINE = (
    r"\[bot\]|\(aider\)|<(?:no-?reply|ai|bot|agent|[\w.]*-(?:bot|agent|coder)|cursoragent)@"
    r"|<(?:\d+\+)?(?:copilot|cursoragent|claude|codex)@users\.noreply\.github\.com>"
    r"|<(?:claude@anthropic|codex@openai|copilot@github|amp@ampcode|junie@jetbrains)\.com>"
    r"|<(?:aider@aider|openhands@all-hands|opencode@)"
    r"|^[^<]*(?: (?:ai|agent|code|cli|opus|sonnet|haiku)\b|\d\.\d)"
)
_CO_AUTHOR = r"(?m)^[ \t]*co-authored-by:[ \t]*(.{1,200})"
_DISCLOSURE = (
    r"(?m)^[ \t]*(?:(?:ai-)?(?:assisted|generated)-(?:by|with)|made-with|ai-(?:agent|tool)|agent)"
    r":[ \t]*(.{1,200})|^\W{0,4}generated with (.{1,200})"
)
# Some projects thank a person with `Assisted-by:`.
_PERSON = r".*@|(?:claude|devin|jules|junie|kiro|pi) [^\W\d]+\s*$"
_AGENT_AND_MODEL = r"[a-z][\w -]{0,30}:[a-z][\w.-]*(?:\s|$)"
OTHER = "other"


def agent_of(author: str, message: str) -> str | None:
    """The first agent that is credited; `OTHER` for one that is disclosed and not known here."""
    message = message.lower()
    people = (author.lower(), *re.findall(_CO_AUTHOR, message))
    machines = [person for person in people if re.search(_MACHINE, person)]
    tools = [
        tool
        for found in re.finditer(_DISCLOSURE, message)
        if not re.match(_PERSON, tool := found[1] or found[2]) or re.search(_MACHINE, tool)
    ]
    for credit in (*machines, *tools):
        if product := re.search(_PRODUCT, credit):
            return product.lastgroup
    return OTHER if any(re.match(_AGENT_AND_MODEL, tool) for tool in tools) else None
