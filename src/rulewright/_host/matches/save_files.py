"""Writing a match's file without losing what another match or process has saved there."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator, Mapping

from ..._core.base.errors import FileError
from ..._core.base.limits import SAVE_BYTES, enforce
from ..._core.base.names import quote
from ..._services.atomic_writes import temporary_files, write_text
from ..._services.data_limits import Limits
from ..._services.files import FilePath, read_bytes


class SaveFiles:
    """Reads and writes one match's files, and remembers what each held."""

    def __init__(self, known: Mapping[str, bytes] | None = None) -> None:
        self._digests = dict(known or {})

    def copy(self) -> SaveFiles:
        return SaveFiles(self._digests)

    def read(self, path: FilePath, limits: Limits) -> bytes:
        document = read_bytes(path, SAVE_BYTES, limits)
        self._digests[os.path.realpath(path)] = hashlib.sha256(document).digest()
        return document

    def write(self, path: FilePath, document: bytes, limits: Limits, overwrite: bool) -> None:
        enforce(SAVE_BYTES, limits, len(document), f"{path}: not saved, since the match has {{}} bytes")
        try:
            target = os.path.realpath(path)
        except (TypeError, ValueError):
            raise FileError(f"A file is named by its path, not by {quote(path)}.") from None
        with _locked(os.path.dirname(target)):
            if not overwrite and self._has_changed(target):
                raise FileError(
                    f"{path}: not saved, since the file has changed since this match read or wrote it. "
                    "Load it again and repeat the change, or pass `overwrite=True` to discard the file."
                )
            # Every save holds the lock, so a temporary file is one that a killed process left.
            for leftover in temporary_files(target):
                with contextlib.suppress(OSError):
                    os.unlink(leftover)
            write_text(path, document)
        self._digests[target] = hashlib.sha256(document).digest()

    def _has_changed(self, target: str) -> bool:
        if target in self._digests:
            with contextlib.suppress(FileNotFoundError, IsADirectoryError), open(target, "rb") as file:
                return hashlib.file_digest(file, "sha256").digest() != self._digests[target]
        return False


@contextlib.contextmanager
def _locked(folder: str) -> Iterator[None]:
    """Keep other saves out of a folder, where the system has ``flock``. A killed process releases it."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
