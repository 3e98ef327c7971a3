"""Asking the models that the law names."""
