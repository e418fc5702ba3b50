"""The ``rulewright`` command: a thin host that knows no game."""

from __future__ import annotations

import importlib
import traceback
from collections.abc import Callable
from typing import Any

import click

import rulewright as rw

from ._messages import BAD_INPUT, FAILED, INTERRUPTED, plain_warnings, warn
from ._streams import guarded_streams
from ._tiled_maps import missing_terrain
from ._words import say

__all__ = ["main"]

_COMMANDS = (
    "play",
    "serve",
    "replay",
    "rules",
    "check",
    "simulate",
    "compare",
    "rpc",
    "schema",
    "new-plugin",
)


class _Commands(click.Group):
    """Imports a command only when it is asked for, and turns errors into messages and exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"There is no command {cmd_name!r}. {rw.Names(_COMMANDS).hint(cmd_name)}")
        module = importlib.import_module(f".commands.{cmd_name.replace('-', '_')}", __name__)
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with guarded_streams() as check_output:
            return self._invoke(ctx, check_output)

    def _invoke(self, ctx: click.Context, check_output: Callable[[], None]) -> Any:
        try:
            with plain_warnings():
                result = super().invoke(ctx)
            check_output()
            return result
        except rw.RulewrightError as error:
            warn(_message(error))
            ctx.exit(FAILED if isinstance(error, rw.Mismatch) else BAD_INPUT)
        except KeyboardInterrupt:
            warn(say("interrupted"))
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if rw.culprit(error) is None:
                raise
            if message := missing_terrain(ctx, error):
                warn(f"Error: {message}")
                ctx.exit(BAD_INPUT)
            warn("".join(traceback.format_exception(error)).rstrip())
            ctx.exit(FAILED)


def _message(error: rw.RulewrightError) -> str:
    message = str(error).replace("pass `allow_changes=True`", "give --allow-changes")
    lines = [f"Error: {message}", *getattr(error, "__notes__", ())]
    if isinstance(error, rw.LimitExceeded):
        lines.append(f"To raise it, give --limit {error.limit}=VALUE.")
    return "\n".join(lines)


@click.group("rulewright", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(rw.__version__, prog_name="rulewright")
def main() -> None:
    """Play, replay, check and balance games made of Rulewright rules."""
