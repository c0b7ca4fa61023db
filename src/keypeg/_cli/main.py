"""The `keypeg` command, and the one place where errors become messages and exit statuses."""

import errno
import gc
import io
import json
import os
import sys
import warnings
from collections import Counter
from contextlib import suppress
from typing import NoReturn

import click

from .. import Contradiction, InvalidCode, InvalidFeedback, KeypegError, KeypegWarning, __version__
from .._base.wording import naming, plain
from . import signals
from .assist import assist
from .check import check
from .compare import compare
from .duel import duel
from .hint import hint
from .info import info
from .optimize import optimize
from .options import flag
from .output import warn
from .play import play
from .review import review
from .score import score
from .show import show
from .solve import solve
from .static import static
from .statuses import BAD_INPUT, BROKEN_PIPE, INTERRUPTED, status_of
from .table import table
from .verify import verify


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Of an option that comes twice, Click would take the last and say nothing."""
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            lenient = click.Context(
                command, ctx, resilient_parsing=True, ignore_unknown_options=True
            )
            _, _, given = command.make_parser(lenient).parse_args(list(rest))
            for each, times in Counter(given).items():
                if (
                    times > 1
                    and isinstance(each, click.Option)
                    and not (each.multiple or each.is_flag)
                ):
                    raise KeypegError(f"{'/'.join(each.opts)} is given {times} times; give it once")
        return name, command, rest


@click.group(
    cls=_Commands,
    commands=[
        *(hint, assist, play, duel, review, score, info),
        *(solve, optimize, check, verify, show, compare, table, static),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
)
@click.version_option(__version__, message="keypeg %(version)s")
@click.pass_context
def keypeg(context: click.Context) -> None:
    """Solve Mastermind, Bulls and Cows, Wordle and their kin.

    \b
    Examples:
      keypeg hint 1122=1,0 1344=0,1
      keypeg hint --game wordle crane=--Y-G
      keypeg solve --game 5x8
      keypeg optimize --game bulls-and-cows
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status."""
    further: dict[str, object] = {}  # What stands beside an error in JSON. A command may add to it.
    try:
        with warnings.catch_warnings(action="always", category=KeypegWarning):
            warnings.showwarning = lambda message, *_, **__: warn(plain(f"warning: {message}"))
            with (
                naming(flag),
                keypeg.make_context("keypeg", list(arguments), obj=further) as context,
            ):
                keypeg.invoke(context)
        return 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "keypeg"
        message, status = f"{error.format_message()} See '{command} --help'.", BAD_INPUT
    except KeypegError as error:
        message, status = str(error), status_of(error)
        if isinstance(error, InvalidCode | InvalidFeedback):
            message = "; ".join([message, *getattr(error, "__notes__", ())])
        if isinstance(error, Contradiction):
            further["repairs"] = [repair._asdict() for repair in error.repairs]
            if error.pattern:
                further["pattern"] = error.pattern
    except MemoryError:
        message, status = "out of memory; use a smaller game, or close other programs", BAD_INPUT
    except KeyboardInterrupt as interrupt:
        message, status = "interrupted", getattr(interrupt, "status", INTERRUPTED)
    warn(plain(message))
    if "--json" in arguments:
        with suppress(OSError):  # The status is that of the first thing to go wrong.
            click.echo(json.dumps({"error": message, **further}))
    return status


def main() -> NoReturn:
    gc.freeze()  # Else Python walks all that was imported as it exits, which slows a hint.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A symbol may be missing from its encoding.
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):  # Stray bytes are a typo like any other.
        sys.stdin.reconfigure(errors="replace")
    try:
        with signals.raised():
            status = run(sys.argv[1:])
    except KeyboardInterrupt as interrupt:  # It came while an error was being told.
        status = getattr(interrupt, "status", INTERRUPTED)
    except OSError as error:
        invalid = sys.platform == "win32" and error.errno == errno.EINVAL  # A closed pipe, there.
        status = BROKEN_PIPE if isinstance(error, BrokenPipeError) or invalid else BAD_INPUT
        if status != BROKEN_PIPE:
            warn(f"cannot write the output: {error.strerror}")
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, complain, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
