"""The project's own commands: running them, and the receipts that say how that went."""
