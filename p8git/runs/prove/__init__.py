"""Running a change's tests without its other edits.

`proving` decides which runs are needed and what they show. `parting` tells the tests from the
rest, `copies` makes the folder for each run, and `failures` reads why a run failed.
"""
