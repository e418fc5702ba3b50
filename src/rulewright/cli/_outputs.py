"""The files that commands write, and how no other is lost to them."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

import rulewright as rw

from ._messages import warn
from ._words import say

_WRITTEN_BY_HAND = (".py", ".toml", ".txt")


def check_outputs(outputs: Mapping[str, str | None], inputs: Iterable[str | None] = ()) -> None:
    """Refuse, before any work, files by option that cannot be written or would replace another in use."""
    taken = {os.path.realpath(path): "this command reads" for path in inputs if path and os.path.isfile(path)}
    for option, path in outputs.items():
        if path is None:
            continue
        try:
            target = os.path.realpath(path)
            if (os.path.exists(target) and not os.path.isfile(target)) or path.endswith(("/", os.sep)):
                raise OSError(0, "it is not a regular file")
            if os.path.exists(target) and not os.access(target, os.W_OK):
                raise OSError(0, "it is read-only")
            with contextlib.suppress(FileNotFoundError):
                os.stat(target)  # Raises for a name that the file system cannot hold.
            tempfile.TemporaryFile(dir=os.path.dirname(target)).close()
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise rw.FileError(f"{option} {path}: cannot be written: {reason}.") from error
        if target in taken:
            raise rw.FileError(f"{option} {path}: this is a file that {taken[target]}. Choose another.")
        precious = _WRITTEN_BY_HAND if option.startswith("--save") else (*_WRITTEN_BY_HAND, ".json")
        if os.path.isfile(target) and target.lower().endswith(precious):
            raise rw.FileError(f"{option} {path}: this would replace a file of another sort. Choose another.")
        taken[target] = f"{option} writes"


def save_keeping_old(match: rw.Match, path: str) -> None:
    """Save a match where a different file may be, such as a game that someone forgot to resume."""
    if not (os.path.isfile(path) and os.path.getsize(path)):
        match.save(path, overwrite=True)
        return
    backup = next(name for name in (f"{path}.{n}.bak" for n in count(1)) if not os.path.lexists(name))
    try:
        try:
            shutil.copy2(path, backup)
        except OSError as error:
            raise rw.FileError(f"{path}: cannot be kept as {backup}: {error.strerror}.") from error
        match.save(path, overwrite=True)
    finally:
        # By now the file has been replaced, or it is whole and needs no copy.
        if os.path.exists(backup) and Path(path).read_bytes().startswith(Path(backup).read_bytes()):
            os.unlink(backup)
    if os.path.exists(backup):
        warn(say("kept-old", path=path, backup=backup))
