"""The only code that runs git. It uses plumbing commands, which no diff setting can blind."""
