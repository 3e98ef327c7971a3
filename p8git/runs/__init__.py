"""All that starts a process: gates, the sandbox, models, audits, sign-off and the loop."""
