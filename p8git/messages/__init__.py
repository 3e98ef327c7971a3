"""Judging a commit message by its text alone: junk by default, style where the law asks."""
