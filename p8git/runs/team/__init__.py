"""From prose to law: listing a team's rules, adding one, and having a model draft some."""
