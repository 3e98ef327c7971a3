"""Tokens that their format gives away. To add one, add a row: its rule and test are generated."""

from p8git.checks.secrets.families import ai, cloud, code, services

FAMILIES = (*ai.FAMILIES, *cloud.FAMILIES, *code.FAMILIES, *services.FAMILIES)
