"""The ``quizmetry`` command: finds its subcommands, and turns bad input into one line and exit 2."""

import importlib
import pkgutil
from typing import Any

import click

from plugin_bridge import commands
from plugin_bridge.errors import mendable_errors
from plugin_bridge.terminal import printable


class BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, cause: str) -> None:
        super().__init__(" ".join(printable(cause).split()))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.exceptions.NoArgsIsHelpError, BrokenPipeError:
            raise
        except click.UsageError as error:
            raise BadInput(error.format_message()) from error
        except OSError as error:
            raise BadInput(
                f"{error.filename}: {error.strerror}." if error.filename else str(error)
            ) from error
        except mendable_errors() as error:
            raise BadInput(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="quizmetry")
def main() -> None:
    """Item analysis and automatic marking of written answers for Moodle quizzes."""
