"""Driving an agent, in a worktree of its own, until its work passes the gates and the checks."""
