"""What every layer shares: git, the law's files, findings, and one reader for each kind of text."""
