"""``rulewright rpc``: a host's session on standard input and output."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from rulewright.rpc import LIMITS, Session

from .._assembly import assemble
from .._options import rules_options, ruleset_argument
from .._streams import stdout_as_file


@click.command("rpc")
@ruleset_argument
@rules_options
def command(
    ruleset: str,
    add: tuple[str, ...],
    without: tuple[str, ...],
    settings: dict[str, Any],
    limits: dict[str, Any],
) -> None:
    """Answer JSON-RPC 2.0 on standard input and output, one JSON text a line.

    It is for a program in another language, which starts this command and acts as the host. It ends when
    its input does.
    """
    own = {name: limits.pop(name) for name in LIMITS if name in limits}
    output = stdout_as_file()
    # What a rule prints must not be taken for a response.
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(BrokenPipeError):
        session = Session(assemble(ruleset, add, without, settings, limits), limits=own)
        for line in _lines(sys.stdin.buffer, session.most_bytes):
            if answer := session.handle(line):
                print(answer, file=output, flush=True)


def _lines(stream: BinaryIO, most_bytes: int) -> Iterator[bytes]:
    """Each line that is not blank. Of one that is too long, only enough is kept for it to be refused."""
    while line := stream.readline(most_bytes + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(most_bytes)
        if len(line) > most_bytes or not line.isspace():
            yield line.removesuffix(b"\n")
