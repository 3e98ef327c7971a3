"""Rules about report."""
