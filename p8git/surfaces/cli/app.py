"""The command group. Each module in `commands` is one command, imported only when it is used."""

import pkgutil
from importlib import import_module

import click

from p8git import __version__
from p8git.core.errors import CannotJudge, nearest
from p8git.surfaces.cli import commands


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            ctx.fail(f"No such command '{cmd_name}'.{nearest(cmd_name, names)}")
        module = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="p8")
def p8() -> None:
    """Governance for repositories that AI coding agents work in, enforced in git.

    Exit status: 0 passed, 1 blocked, 2 p8 could not judge.
    """


def run(args: list[str]) -> int:
    """A command returns its exit status, or None for 0."""
    try:
        return int(p8.main(args, "p8", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        raise CannotJudge(" ".join(error.format_message().split()) + hint) from None
    except click.Abort:
        raise KeyboardInterrupt from None
