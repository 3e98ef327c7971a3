"""All that starts a process: gates, the sandbox, models, audits, sign-off and the loop."""

# Set for a model that p8 starts, so that its own hooks do not start another.
NESTED_VARIABLE = "P8_MODEL_CALL"
