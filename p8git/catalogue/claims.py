"""Rules about claims."""
