"""Decisions: the sealed chain, and folders of architecture decision records (ADRs)."""
