"""Running a command where it can harm only the project, and not the law."""
