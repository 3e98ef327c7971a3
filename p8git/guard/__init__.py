"""The guard: allow, ask or deny a command or a file operation, without running anything.

`walk` follows a command line and `programs` say what each command in it would do. `places`
and `fences` object to some of that, and `decide` keeps the strictest objection.
"""
