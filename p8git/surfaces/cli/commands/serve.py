"""p8 serve"""

from importlib.util import find_spec

import click

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo


@click.command("serve")
@click.option(
    "--repo",
    "path",
    metavar="PATH",
    default=".",
    envvar="CLAUDE_PROJECT_DIR",
    help="The repository to serve.  [default: the current one]",
)
def command(path: str) -> None:
    """Serve the skills, decisions, guard and checks over MCP, on standard input and output."""
    if find_spec("mcp") is None:
        raise CannotJudge(
            "`p8 serve` needs the mcp extra. In p8git's folder, run: pip install '.[mcp]'"
        )
    from p8git.surfaces.mcp.server import build_server

    with Repo(path) as repo:
        root = repo.root
    build_server(root).run()
