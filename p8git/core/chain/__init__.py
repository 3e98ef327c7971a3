"""The decision chain as values: what is in force or unpublished, and what each entry bears on."""
