"""Rendering a verdict. Each format is a module with `render(verdict) -> str`."""

from importlib import import_module

from p8git.core.findings import Verdict

FORMATS = ("text", "json", "markdown", "sarif", "github")


def render(verdict: Verdict, form: str = "text") -> str:
    text: str = import_module(f"{__name__}.{form}").render(verdict)
    return text
