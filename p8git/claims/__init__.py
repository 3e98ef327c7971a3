"""Holding a description against its diff, offline and without a model.

`prose`, `references` and `statements` read the text; `diff` and `kinds` read the change;
`named`, `cited`, `scope` and `overlap` each compare the two for a family of rules.
"""
