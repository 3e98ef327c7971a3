"""Governance for repositories that AI coding agents work in. The public API is `p8git.api`."""

__version__ = "0.1.0"
