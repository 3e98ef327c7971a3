"""Setting a repository up for p8, proving that it works, and taking it out again."""
