"""p8 schema"""

import json

import click

from p8git.core import schemas
from p8git.judge.catalogue import VOCABULARY


@click.command("schema")
@click.argument("name", type=click.Choice(schemas.names()))
def command(name: str) -> None:
    """Print the JSON Schema of a law file or of the verdict."""
    print(json.dumps(VOCABULARY.schema if name == "config" else schemas.load(name), indent=2))
