"""Noticing that a change makes tests pass by weakening them. It works on text alone."""
