"""Rules about guard."""
