"""What a line of debris looks like. `debris.py` decides whether one that fits is debris."""

import re

from p8git.core.regexes import compiled

_LONGEST_LINE = 500
CONFLICT = r"(?:<{7}|>{7}) \S"
BREAKPOINT = (
    r"\s*(?:(?:import \w+; *)?(?:breakpoint|i?pu?db\.set_trace)\(\)|debugger;?\s*$|byebug\s*$"
    r"|binding\.(?:pry|irb|break)\b|(?:require IEx; *)?IEx\.pry|(?:var_dump|dd)\(\$)|.*\bdbg!\("
)
PRINT = (
    r"\s*(?:console\.(?:log|error|warn)|e?print(?:ln|f)?!?|puts|echo|warn|System\.(?:out|err)"
    r"\.print\w*|fmt\.F?[Pp]rint\w*|Console\.(?:Error\.)?WriteLine|fprintf|NSLog)[ (]+"
    r"""(?:(?:os\.)?(?i:stderr),? ?)?[f$]?["'`](?:\\n)?"""
)
_LABEL = r"[^\w\"'`]*(?:(?:DEBUG|DBG)\b(?!=| mode)|(?i:debug[:\]]|(?:got )?here[ \d!]*[\"'`]))"
DUMP = (
    r"""\s*(?:console\.log|print)\(["'](?:\W+ )?(?P<name>[\w.]+)\W{0,3}["'], ?(?P=name)\);?\s*$"""
    r"""|\s*print\(f["']\{[\w.]+ ?= ?\}["']\)"""
)
LEFT_ON = r"(?:export )?(?:const|let|var) DEBUG\w*(?:: \w+)? = true\b"
FORCED = (
    r"""\s*(?:\} else )?(?:el)?if\b[^"'#]*?(?:(?:or True|and False):|\|\| true\)? \{|\(false && )"""
)
ELISION = (
    r"(?i)\s*(?://|#|/\*|<!--|\{/\*|--)[\s(\[]*(?:"
    r"(?:\.{3}|…)[\s(\[]*(?:(?:the )?rest of|(?:keep |all )?(?:existing|remaining|unchanged))\b"
    r"|(?:the )?(?:rest of|remaining|existing)(?: \w+){1,4}(?: ?(?:\.{3}|…)"
    r"|(?: remains?| stays?| is)? (?:unchanged|the same|as before|omitted for brevity))\W*$)"
)
HOME = (
    r".*?(?P<home>(?:(?<![\w.:}-])(?:/mnt/\w|/\w)?/(?P<top>Users|home)/|\b[A-Z]:[\\/]+Users[\\/]+)"
    r"(?P<name>\w[\w.-]+))"
)
LABELLED = PRINT + _LABEL
TRACE = PRINT + r"\W?(?P<name>[a-z]+[A-Z_]\w+)\W"
ALL = (CONFLICT, BREAKPOINT, LABELLED, DUMP, LEFT_ON, TRACE, FORCED, ELISION, HOME)

# In lower case. Whatever fits a shape holds one of these.
_SIGNS = (
    *(b"<<<<<<< ", b">>>>>>> ", b"/users/", b"\\users\\", b"/home/", b"breakpoint("),
    *(b"set_trace(", b"binding.", b"byebug", b"debug", b"dbg", b"var_dump(", b"dd(", b"iex.pry"),
    *(
        b"rest of",
        b"unchanged",
        b"existing",
        b"remain",
        b"brevity",
        b"or true",
        b"and false",
        b"|| true",
        b"false &&",
        b"as before",
    ),
    *(b"console.", b"print", b"puts", b"echo", b"warn", b"writeline", b"nslog"),
)


def match(shape: str, line: str) -> re.Match[str] | None:
    return compiled(shape).match(line) if len(line) < _LONGEST_LINE else None


def lines_with_a_sign(data: bytes) -> set[bytes]:
    data += b"\n"
    lowered = data.lower().replace(b"add(", b"    ")
    lines = set()
    for sign in _SIGNS:
        end = 0
        while (at := lowered.find(sign, end)) >= 0:
            end = data.find(b"\n", at)
            lines.add(data[data.rfind(b"\n", 0, at) + 1 : end])
    return lines
