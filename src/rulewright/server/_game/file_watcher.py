"""Noticing that a rule file, or a file that it imports, has been saved."""

from __future__ import annotations

import contextlib
import os
import re
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import watchfiles


def watch_files(files: Sequence[str], reload: Callable[[], None], stop: threading.Event) -> None:
    """Call ``reload`` whenever a Python file changes in a folder from which the files may import."""
    while (folders := _import_folders(files)) and not stop.is_set():
        # Not recursive: a rule file may lie in a home folder.
        changes = watchfiles.watch(*folders, watch_filter=_matters, recursive=False, stop_event=stop)
        with contextlib.closing(changes), contextlib.suppress(FileNotFoundError):
            for _ in changes:
                reload()
                if _import_folders(files) != folders:
                    break


def _matters(change: watchfiles.Change, path: str) -> bool:
    is_new_package = change == watchfiles.Change.added and os.path.isdir(path) and "__pycache__" not in path
    return path.endswith(".py") or is_new_package


def _import_folders(files: Sequence[str]) -> set[Path]:
    """The files' folders, and at any depth the subfolders that Python files in those mention by name.

    The modules that were imported would not do: a file that failed to import must be watched too.
    """
    roots = {Path(path).parent for file in files for path in (file, os.path.realpath(file))}
    folders, found, words = set[Path](), {root for root in roots if root.is_dir()}, set[str]()
    while found:
        folders |= found
        for source in (source for folder in found for source in folder.glob("*.py")):
            with contextlib.suppress(OSError):
                words.update(re.findall(r"\w+", source.read_text("utf-8", "replace")))
        entries = (entry for folder in folders for entry in folder.glob("*"))
        found = {entry.resolve() for entry in entries if entry.name in words and entry.is_dir()} - folders
    return folders
