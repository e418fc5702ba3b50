"""``rulewright rpc``: a host's session on standard input and output."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import BinaryIO

import attrs
import click

from rulewright.rpc import LIMITS, Session

from .._assembly import RuleOptions
from .._options import gathered, rules_options, ruleset_argument
from .._streams import stdout_as_file


@click.command("rpc")
@ruleset_argument
@rules_options
@gathered("given", RuleOptions)
def command(ruleset: str, given: RuleOptions) -> None:
    """Answer JSON-RPC 2.0 on standard input and output, one JSON text a line.

    It is for a program in another language, which starts this command and acts as the host. It ends when
    its input does.
    """
    of_session = {name: value for name, value in given.limits.items() if name in LIMITS}
    of_rules = {name: value for name, value in given.limits.items() if name not in LIMITS}
    output = stdout_as_file()
    # What a rule prints must not be taken for a response.
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(BrokenPipeError):
        session = Session(attrs.evolve(given, limits=of_rules).assemble(ruleset), limits=of_session)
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
