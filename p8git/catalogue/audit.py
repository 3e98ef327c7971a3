"""Rules about audit."""
