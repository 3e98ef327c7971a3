"""p8 mcp-config"""

import os
import sys

import click

from p8git.surfaces.cli.options import project_root
from p8git.surfaces.mcp.clients import CLIENTS, client_config
from p8git.surfaces.setup.git_hooks import own_program


@click.command("mcp-config")
@click.option("-c", "--client", type=click.Choice(CLIENTS), default=CLIENTS[0])
def command(client: str) -> None:
    """Print the settings that add p8's server to an MCP client."""
    config, place = client_config(client, own_program(), os.path.abspath(project_root()))
    print(config)
    print(f"Merge this into {place}.", file=sys.stderr)
