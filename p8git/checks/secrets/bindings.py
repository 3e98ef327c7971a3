"""A value bound to a name that means a secret, in whatever syntax.

No language is parsed. From the name, one pattern reads the ways of binding that languages share,
and then the value, so a fragment, a comment or one format quoted in another reads the same.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from p8git.checks.secrets.names import grade
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.regexes import compiled

_QUOTE = r"""(?:\\{0,7}+["'`]|&quot;|&\#34;|\\u0022)"""
_GAP = r"(?:\s|\\[nrt\n]){0,80}+"
_TYPE = r"""(?:\??:[ ]?[\w&.\[\]<>|?*', ]{1,40}?|[ ](?:As[ ])?[\w\[\]()]{3,16}|\$
    |\[\w{0,16}\](?:[ ][A-Z]{3,12})?
    |[ ]?\{[ ]?get;[\w ;]{0,20}\})"""
_ASIDE = rf"""{_QUOTE}?(?i:type|description|sensitive|secure|enabled|masked|noecho|scope)\b
    [^\n]{{0,120}}+{_GAP}"""
_VALUE_LABEL = (
    r"(?i:(?:parameter|default|string|secret_?|\w{1,9}:)?value|(?:env-?)?default|content|val)"
)
_LINK = rf"""
    (?P<pair>[,;:{{ ]{{0,3}}+{_GAP}(?:{_ASIDE}){{0,3}}
        {_QUOTE}?{_VALUE_LABEL}{_QUOTE}?[ ]*+(?:=>|[:=])
      | [^<>\n]{{0,60}}+(?:</[\w-]{{1,12}})?>{_GAP}<(?i:string|(?:\w{{1,9}}-)?value)>
      | (?:[ ]--type[ ]\w{{1,12}})?[ ]-(?:b|-body|-value|-secret-string)[ =])
  | (?P<element>(?:[ ][\w:]{{1,20}}="[^"\n]{{0,60}}"){{0,3}}>(?:<!\[CDATA\[)?)
  | (?P<assign>{_TYPE}??[ \t]*+(?:[:?|!=]{{0,2}}=>?|<-)(?![=~])
      | [ \t]*+(?::(?!:)(?:-(?!-)|[ ]*+[|>][+-]?(?=\n)|\*\*|[ ]&\w+|[ ]!!str)?|：)
      | \(\)[^\n"'{{]{{0,20}}+\{{?{_GAP}return | [ ]by[ ]lazy | %3D | [ ]FOR[ ]\S{{1,80}}+[ ]=
      | \.(?:unwrap_or(?:_else)?|orElse|getOrElse)\((?:\|_?\|)?
      | [ ]*+(?:\|\||\?\?|\?:|or\b) | [ ]\([^()\n]{{1,30}}\):
      | (?:[ ](?:for|of|to|on)(?:[ ][\w@.-]{{1,30}}){{1,4}}?)?
        (?::(?!:)|[ ](?:is|was)(?:[ ]now)?:?(?=[ ])))
  | (?P<argument>[ ]?[,({{])
  | (?P<space>[ \t]++(?:[|0](?=[ ]))? | \n[ ]*+-(?=[ ]))
"""
_CONVERSION = r"(?i:secret|str|byte|from|some|of|code|cstr|text|sensitive|secure|default|env|field)"
_WRAPPER = rf"""
    (?:(?:new[ ])?(?:\[\])?(?=[\w.:]{{0,30}}?{_CONVERSION})[\w.:]{{1,40}}+[( ]
      | [(\[{{] | << | default[ ]?= | ["'](?:Bearer|Basic|[Tt]oken)[ ]["'][ ]?\+){_GAP}
"""
_SCHEME = r"(?i:(?:bearer|basic|token|api-?key|bot|ssws|key|oauth|splunk)[ ])"
_BINDING = rf"""
    (?P<rest>[\w.-]{{0,48}}+)(?P<close>{_QUOTE}?+[\])}}]{{0,2}}+(?:\*\*)?)
    (?:{_LINK}){_GAP}
    (?:(?:{_WRAPPER}){{0,2}}(?:[bruBRLN@$]|r\#|u8)?(?P<quote>{_QUOTE})(?:(?P=quote){{2}}{_GAP})?
        {_SCHEME}?
        (?P<quoted>(?:[^"'`\\\n&]++|(?!(?P=quote))\\?+[^\n]){{1,20}}+)(?=(?P=quote)|\n)
      | (?:{_SCHEME}|\[\[)?
        (?=[^\s"'`]{{0,200}}?[\d!@\#%^]|[A-Za-z+/-]{{16}}|[\w+/-]{{20}}
          |[A-Za-z]{{0,12}}?[a-z][A-Z]{{2}})
        (?P<bare>[^\s"'`\\，。]{{6,2000}}+))
"""
_NAME = compiled(r"[\w.-]{0,60}")
_LONGEST = 6000


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    text = source.text
    match = compiled(_BINDING, re.VERBOSE).match(text, place + len(anchor), place + _LONGEST)
    if match is None or len(match["quoted"] or match["bare"]) < 6:
        return
    start = place - _name_length(text[max(place - 60, 0) : place][::-1])
    if text[start - 1 : start + 1] in ("\\n", "\\t"):
        start += 1
    if grade(text[start : match.end("rest")]):
        yield from _judge()(source, start, match)


@cache
def _judge() -> Callable[[Source, int, re.Match[str]], Iterator[Secret]]:
    from p8git.checks.secrets.bound import judge_binding

    return judge_binding


def _name_length(text: str) -> int:
    match = _NAME.match(text)
    return match.end() if match else 0
