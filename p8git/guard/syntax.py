"""Parsing bash with tree-sitter, and respelling the valid bash that its grammar rejects."""

import os
import re
from functools import cache
from importlib.machinery import PathFinder
from typing import Any

from tree_sitter import Language, Node, Parser

from p8git.guard.values import TooIntricate

# Starts the target of a `<` that stands for a here-document: the rest is the text itself.
HERE = "\ufdd5"
# The parser takes quadratic time and memory to recover from an error in a pipeline.
_MAX_PIPES = 2500
_HEREDOC = r"""(?<!<)<<(-?)[ \t]*(\\?)(['"]?)([\w.-]+)\3"""
# Bash needs no `;` between the end of a compound command and a keyword, as in `fi else`.
_CLOSER = r"((?<![^\s;&])(?:fi|done|esac|\}|\]\])|\))"
_CLOSER += r"(?=[ \t]+(?:else|elif|fi|done|then|do|esac|\})(?![^\s;&|)]))"


@cache
def _language() -> Language:
    # The package's `__init__` imports importlib.resources, which takes as long as starting
    # Python, for a highlighting query that p8 never uses. So only its binding is loaded.
    package: Any = PathFinder.find_spec("tree_sitter_bash")
    binding: Any = PathFinder.find_spec("_binding", [os.path.dirname(package.origin)])
    module = binding.loader.create_module(binding)
    binding.loader.exec_module(module)
    return Language(module.language())


def parse(script: str) -> Node:
    if script.count("|") > _MAX_PIPES:
        raise TooIntricate
    root = _parse(script)
    if root.has_error:
        plain = _without_heredocs(script) if "<<" in script else script
        for respelled in map(_parse, dict.fromkeys((plain, re.sub(_CLOSER, r"\1;", plain)))):
            if not respelled.has_error:
                return respelled
    return root


def _parse(script: str) -> Node:
    return Parser(_language()).parse(script.encode(errors="replace")).root_node


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _without_heredocs(script: str) -> str:
    """The grammar fails on `cat <<EOF >a; ls`, on two here-documents, and on `cat >a <<<b`."""
    lines = iter(script.split("\n"))

    def inline(start: re.Match[str]) -> str:
        body = ""
        for line in lines:
            if (line.lstrip("\t") if start[1] else line) == start[4]:
                break
            body += f"{line}\n"
        if start[2] or start[3]:
            return f"< {HERE}'" + body.replace("'", "'\\''") + "'"
        return f'< {HERE}"' + body.replace('"', '\\"') + '"'

    respelled = (re.sub(r"<<<[ \t]*", f"< {HERE}", line) for line in lines)
    return "\n".join(re.sub(_HEREDOC, inline, line) for line in respelled)
