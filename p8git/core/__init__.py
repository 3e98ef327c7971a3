"""What every layer above shares. It knows no check by name."""
