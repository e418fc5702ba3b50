"""Writing a file so that no failure leaves half of it."""

from __future__ import annotations

import contextlib
import glob
import os
import stat
from collections.abc import Iterable

from .._core.base.errors import FileError
from .._core.base.names import quote
from .files import FilePath


def write_text(path: FilePath, text: str | bytes | Iterable[str]) -> None:
    """Write a file atomically: whatever goes wrong, the path holds the old content or the new, whole.

    :param text: Text, or its pieces one after another, to be written as UTF-8. Bytes are written as they are.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise FileError(f"A file is named by its path, not by {quote(path)}.")
    temporary = None
    try:
        target = os.path.realpath(path)
        if os.path.exists(target) and not os.path.isfile(target):
            raise OSError(0, "it is not a regular file")
        folder, name = os.path.split(target)
        temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.tmp")
        with open(temporary, "xb") as file:
            # A save holds the secret seed, so it must not become more readable than its owner made it.
            with contextlib.suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            for piece in (text,) if isinstance(text, (str, bytes)) else text:
                file.write(piece.encode() if isinstance(piece, str) else piece)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
        _sync(folder)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(f"{path}: cannot be written: {reason}. Any earlier file is unchanged.") from error
    finally:
        if temporary is not None:
            with contextlib.suppress(OSError):
                os.unlink(temporary)


def temporary_files(target: str) -> list[str]:
    """Those in which ``write_text`` is writing a file, or was when its process was killed."""
    folder, name = os.path.split(target)
    return glob.glob(glob.escape(os.path.join(folder, f".{name[:40]}.")) + "[0-9a-f]" * 12 + ".tmp")


def _sync(folder: str) -> None:
    """Make a rename outlast a power cut, where the system can. Either way the file is whole."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
