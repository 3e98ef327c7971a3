"""Moved to `p8git.core.problems`."""

from p8git.core.problems import InvalidFile, Problem

__all__ = ["InvalidFile", "Problem"]
