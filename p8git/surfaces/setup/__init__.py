"""Setting a repository up for p8, proving that it works, and taking it out again."""

# While this is set, each git hook prints its value and refuses. See `doctor`.
PROBE_VARIABLE = "P8_DOCTOR_PROBE"
