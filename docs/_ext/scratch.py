"""An empty working folder for each group of examples, so that they can write files."""

import contextlib
import tempfile

_OPEN = contextlib.ExitStack()


def enter():
    leave()  # Sphinx skips the clean-up of a group whose set-up failed.
    _OPEN.enter_context(contextlib.chdir(_OPEN.enter_context(tempfile.TemporaryDirectory())))


def leave():
    _OPEN.close()
