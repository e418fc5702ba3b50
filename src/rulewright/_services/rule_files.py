"""Importing a plugin from a Python file, with the neighbours that it imports from its folder.

Python keeps one module of each name for ever. Rule files are edited while a host runs, and two folders may
each have a ``knobs.py``. So their modules are kept here by path, and are run again when a source changes.
"""

from __future__ import annotations

import ast
import contextlib
import hashlib
import importlib.util
import os
import re
import sys
import threading
import traceback
import unicodedata
import weakref
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import attrs

from .._core.assembly.recipe import PluginFile
from .._core.base.errors import AssemblyError, FileError
from .._core.base.limits import FILE_BYTES
from .files import read_bytes


class Source(NamedTuple):
    path: str
    code: bytes

    @classmethod
    def read(cls, path: str) -> Source:
        return cls(_real(path), read_bytes(path, FILE_BYTES, None))

    def is_on_disk(self) -> bool:
        try:
            return Source.read(self.path) == self
        except FileError:
            return not self.code  # As for a package that has no __init__.py.


def _real(path: str) -> str:
    """One spelling for each path. A link to a file stays where it is, beside its neighbours."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


@attrs.frozen(eq=False)
class _Loaded:
    source: Source
    module: ModuleType
    neighbours: dict[str, _Loaded]
    """By name, those that had been imported when it finished running, and so all that it can have used."""


_LOCK = threading.RLock()
_latest: dict[str, _Loaded] = {}
"""The last module that was run from each path."""
_published: dict[str, tuple[ModuleType, weakref.ref[_Loaded]]] = {}
"""What has been put in ``sys.modules``, where pickle looks for a state's classes."""


class SourceFile(PluginFile):
    """A plugin in one Python file. It pickles with its code and its neighbours', for workers."""

    def __init__(self, source: Source, neighbours: Mapping[str, Source] | None = None) -> None:
        self._source = source
        self._sent = neighbours  # None in the process that read the file, where they are on disk.
        self._loaded: _Loaded | None = None

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> SourceFile:
        return cls(Source.read(os.fspath(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._loaded is None:
            return SourceFile, (self._source, self._sent)
        return _receive, (self._source, {name: n.source for name, n in self._loaded.neighbours.items()})

    def module(self) -> ModuleType:
        with _LOCK:
            try:
                name = _module_name(self._source)
                if self._loaded is None:
                    self._loaded = _Importer(os.path.dirname(self._source.path), self._sent).run(
                        name, self._source
                    )
            except (Exception, SystemExit) as error:
                raise _failure(self._source.path, error) from error
            _publish({**self._loaded.neighbours, name: self._loaded})
            return self._loaded.module


def _receive(source: Source, neighbours: Mapping[str, Source]) -> SourceFile:
    file = SourceFile(source, neighbours)
    file.module()  # At once, since the rest of the pickle may refer to what it defines.
    return file


def _module_name(source: Source) -> str:
    """Named by its text, so that its classes pickle under the same name in every process."""
    text = unicodedata.normalize("NFC", importlib.util.decode_source(source.code))
    return f"_rulewright_file_{hashlib.sha256(text.encode()).hexdigest()[:16]}"


def _failure(path: str, error: BaseException) -> AssemblyError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if not lines and (isinstance(error, UnicodeError) or re.search("encoding|null bytes", str(error))):
        return AssemblyError(f"{path}: Python cannot read it: {error}. Save it as UTF-8.")
    line = lines[-1] if lines else getattr(error, "lineno", None) or 1
    # The text of a syntax error in this file would give its place again.
    what = error.msg if isinstance(error, SyntaxError) and error.filename == path else error
    return AssemblyError(f"{path}: line {line}: {type(error).__name__}: {what}")


def _refuse_hidden_rules(module: ast.Module, path: str) -> None:
    """Python keeps only the last function of a name, so the game would be played without the earlier one."""
    rules: dict[str, int] = {}
    for function in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        if line := rules.get(function.name):
            problem = f"{function.name} would hide the rule of that name on line {line}. Rename one of them."
            raise SyntaxError(problem, (path, function.lineno, 1, None))
        calls = (ast.unparse(it.func) for it in function.decorator_list if isinstance(it, ast.Call))
        if any(re.fullmatch(r"(rw\.|rulewright\.)(rule|order)|.+\.refuse_if", call) for call in calls):
            rules[function.name] = function.lineno


def _publish(modules: Mapping[str, _Loaded]) -> None:
    """Put modules in ``sys.modules``, and take out old versions that no rule set uses any more."""
    for name, (module, in_use) in list(_published.items()):
        if sys.modules.get(name) is not module:
            del _published[name]
        elif in_use() is None:
            del _published[name], sys.modules[name]
    for name, loaded in modules.items():
        if name in _published or sys.modules.setdefault(name, loaded.module) is loaded.module:
            sys.modules[name] = loaded.module
            _published[name] = loaded.module, weakref.ref(loaded)


class _Importer:
    """The finder on ``sys.meta_path`` while one rule file runs.

    :param sent: The neighbours' sources by name, to use in place of what is on disk.
    """

    def __init__(self, folder: str, sent: Mapping[str, Source] | None) -> None:
        self._folder, self._sent = folder, sent
        self._imported: dict[str, _Loaded] = {}
        self._thread = threading.get_ident()

    def run(self, name: str, source: Source) -> _Loaded:
        if loaded := self.reusable(source):
            return loaded
        loader = _Loader(name, source, self)
        spec = importlib.util.spec_from_loader(name, loader, is_package=False)
        assert spec is not None
        module = importlib.util.module_from_spec(spec)
        with self._installed():
            sys.modules[name] = module
            try:
                loader.run(module)
            finally:
                del sys.modules[name]
        return self.keep(source, module)

    @contextlib.contextmanager
    def _installed(self) -> Iterator[None]:
        # Hidden, so that importing one comes through find_spec, which knows whether it is the right one.
        hidden = {
            n: sys.modules.pop(n) for n, (module, _) in _published.items() if sys.modules.get(n) is module
        }
        sys.path.append(self._folder)  # Last, so that no neighbour hides a library.
        sys.path_importer_cache.pop(self._folder, None)  # It may not list a file that was just written.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            with contextlib.suppress(ValueError):  # The file may have changed the path itself.
                del sys.path[len(sys.path) - 1 - sys.path[::-1].index(self._folder)]
            for name in self._imported:
                sys.modules.pop(name, None)
            for name, module in hidden.items():
                sys.modules.setdefault(name, module)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if threading.get_ident() != self._thread:
            return None
        source = self._sent.get(name) if self._sent else None
        if source is None:
            found = PathFinder.find_spec(name, path)
            if found is None or (source := self._neighbour(found)) is None:
                return found
        return importlib.util.spec_from_loader(name, _Loader(name, source, self))

    def _neighbour(self, found: ModuleSpec) -> Source | None:
        """The source of what Python would import, if it lies in the folder or has been run here before."""
        beside = Path(self._folder, *found.name.split("."))
        if isinstance(found.loader, SourceFileLoader):
            path = _real(found.loader.path)
            return (
                Source.read(path) if Path(path).parent in (beside.parent, beside) or path in _latest else None
            )
        folders = {Path(folder).resolve() for folder in found.submodule_search_locations or ()}
        return Source(str(beside / "__init__.py"), b"") if not found.origin and folders == {beside} else None

    def reusable(self, source: Source) -> _Loaded | None:
        """The module that was last run from this source, unless one of its neighbours has changed."""
        loaded = _latest.get(source.path)
        if loaded is None or loaded.source != source:
            return None
        for name, other in loaded.neighbours.items():
            same = other.source.is_on_disk() if self._sent is None else other.source == self._sent.get(name)
            if not same or _latest[other.source.path] not in (other, loaded):
                return None
        return loaded

    def keep(self, source: Source, module: ModuleType) -> _Loaded:
        loaded = _latest[source.path] = _Loaded(source, module, dict(self._imported))
        return loaded

    def note(self, name: str, loaded: _Loaded) -> None:
        """Count a neighbour as imported, with its own."""
        for each, other in {**loaded.neighbours, name: loaded}.items():
            sys.modules[each] = other.module
            self._imported[each] = other
        # A package keeps its submodules as attributes, so it is out of date whenever one of them is.
        for package, holder in self._imported.items():
            if name.startswith(f"{package}."):
                holder.neighbours.update({**loaded.neighbours, name: loaded})


class _Loader(SourceFileLoader):
    """Runs the source that it is given, and no bytecode file, which misses an edit made within a second."""

    def __init__(self, name: str, source: Source, importer: _Importer) -> None:
        super().__init__(name, source.path)
        self._source, self._importer = source, weakref.proxy(importer)

    def get_data(self, path: str) -> bytes:
        return self._source.code if path == self.path else super().get_data(path)

    def get_code(self, fullname: str) -> CodeType:
        _refuse_hidden_rules(ast.parse(self._source.code, self.path), self.path)
        return self.source_to_code(self._source.code, self.path)

    def run(self, module: ModuleType) -> None:
        super().exec_module(module)

    def exec_module(self, module: ModuleType) -> None:
        loaded = self._importer.reusable(self._source)
        if loaded is None:
            self.run(module)
            loaded = self._importer.keep(self._source, module)
        self._importer.note(self.name, loaded)  # An import gives whatever it finds in sys.modules.
