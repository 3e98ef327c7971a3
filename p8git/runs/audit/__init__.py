"""A second reader: auditors, and capturing the decisions made in a conversation."""
