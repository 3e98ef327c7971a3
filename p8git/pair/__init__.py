"""A second pair of eyes: models, auditors, decision capture and sign-off."""
