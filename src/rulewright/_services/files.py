"""The one reader of people's files, and the one writer of saves."""

from __future__ import annotations

import codecs
import contextlib
import glob
import json
import math
import os
import re
import stat
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

from .._core.base.errors import FileError, InvalidData, Problem
from .._core.base.fields import Limit
from .._core.base.limits import FILE_BYTES, NESTING, NUMBER, allowed
from .._core.base.names import quote
from .._core.base.values import native, plain

FilePath = str | os.PathLike[str]
Limits = Mapping[str, int] | None
Place = tuple[str | int, ...]
# Browsers mean Windows' larger code pages by these names, and Python does not.
_CODECS = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950"}
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
TILED = "This is a Tiled map. Read it with rulewright.maps.load, and start from its board and units."
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes, one level down or up.
_NOT_MARKS = bytes(set(range(256)) - set(b'[{]}"'))
_LARGEST_STORED = 10**1000
FRACTION = re.compile(r"(-?[0-9]{1,200})/([0-9]{1,200})")


def place_text(place: Place) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in place).removeprefix(
        "."
    )


def invalid(source: str, place: str, message: str) -> InvalidData:
    return InvalidData(source, [Problem(place, message)])


def read_bytes(path: FilePath, limit: Limit, limits: Limits) -> bytes:
    most = allowed(limit, limits)
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError, TypeError) as error:
        raise FileError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    if len(data) > most:
        raise limit.exceeded(most, f"{path}: the file has more than {most:,} bytes")
    return data


def _decoded(data: bytes) -> str:
    """Unicode identifies itself. Only for a legacy code page is the detector needed, which Pyodide lacks."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        import chardetng_py

        name = chardetng_py.detect(data)
        return data.decode(_CODECS.get(name, name))


def _not_text(source: str) -> InvalidData:
    problem = "This is not a text file in a known encoding. Save it as UTF-8 text, or state its encoding."
    return invalid(source, "", problem)


def read_text(path: FilePath, limits: Mapping[str, int] | None = None, *, encoding: str | None = None) -> str:
    """A file's text, from Unicode or a Windows code page, with ``\\n`` line endings and composed accents.

    :param encoding: Such as ``"cp1251"``. By default it is detected, which a very short text can mislead.
    """
    data = read_bytes(path, FILE_BYTES, limits).removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode(encoding) if encoding else _decoded(data)
    except (UnicodeError, ImportError):
        raise _not_text(str(path)) from None
    except LookupError:
        raise FileError(f"{path}: cannot be read: there is no encoding {quote(encoding)}.") from None
    if "\0" in text:
        raise _not_text(str(path))
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_data(
    path: FilePath, limits: Mapping[str, int] | None = None, *, encoding: str | None = None
) -> dict[str, Any]:
    """The table in a TOML or JSON file, read as :func:`read_text` does and within the limits."""
    table: dict[str, Any] = bounded_copy(read_table(path, limits, encoding), str(path), limits)
    return table


def read_table(path: FilePath, limits: Limits, encoding: str | None) -> dict[str, Any]:
    """The table in a TOML or JSON file, which has yet to go through ``bounded_copy``."""
    text, source = read_text(path, limits, encoding=encoding), str(path)
    is_json = source.lower().endswith(".json") or text.lstrip().startswith("{")
    if source.lower().endswith(".tmx"):
        raise invalid(source, "", TILED)
    if is_json:  # Pyodide cannot recover from a parser that overflows the stack.
        check_depth(text.encode(), source, limits, headroom=64)  # The limit itself is applied to the data.
    data = (parse_json if is_json else _parse_toml)(text, source, limits)
    if not isinstance(data, dict):
        raise invalid(source, "", "The file must hold one table of keys and values.")
    return data


def _too_deep(source: str, limits: Limits) -> Exception:
    return NESTING.exceeded(allowed(NESTING, limits), f"{source}: tables and lists are nested too deeply")


def _syntax_error(source: str, text: str, line: int, message: str) -> InvalidData:
    shown = "".join(text.split("\n")[line - 1 : line]).strip()
    if re.search("[\u201c\u201d\u2018\u2019\u00a0]", shown):
        message += ". Retype its curly quotes and non-breaking spaces as plain ones"
    return invalid(source, f"line {line}", f"{message}. It reads: {quote(shown)}" if shown else f"{message}.")


def check_depth(document: bytes, source: str, limits: Limits, headroom: int) -> None:
    """Refuse JSON that is too deep. For a save, which is large enough to take many seconds to parse.

    :param headroom: The levels that the format's own tables add to what it holds.
    """
    data = document.replace(b"\0", b"").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = data.translate(_STEPS, _NOT_MARKS).replace(b'""', b"")
    depths = accumulate(memoryview(b"".join(marks.split(b'"')[::2])).cast("b"))
    if max(depths, default=0) > allowed(NESTING, limits) + headroom:
        raise _too_deep(source, limits)


def parse_json(document: str | bytes, source: str, limits: Limits) -> Any:
    """JSON text as data, whose depth has yet to be checked."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) < len(pairs):
            key = next(key for key, _ in pairs if result.pop(key, result) is result)
            keys = ", ".join(dict(pairs[:6]))
            raise invalid(
                source, key[:60], f"The key is given twice in the table of {quote(keys)}. Keep one."
            )
        return result

    try:
        return json.loads(document, object_pairs_hook=table)
    except UnicodeDecodeError:
        raise _not_text(source) from None
    except json.JSONDecodeError as error:
        text = error.doc
        if not text.strip():
            raise invalid(source, "", "The file is empty.") from None
        # The parser stops at the start of a word, number or escape that is cut short.
        at_the_end = re.fullmatch(r"[\w.+\\-]{0,12}\s*", text[error.pos :]) and error.msg != "Extra data"
        if at_the_end or error.msg.startswith("Unterminated"):
            raise invalid(source, "", "The file is truncated: it stops in the middle of its JSON.") from None
        raise _syntax_error(source, text, error.lineno, f"This is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise _too_deep(source, limits) from None
    except ValueError:
        raise NUMBER.exceeded(allowed(NUMBER, limits), f"{source}: a number is too long") from None


def _parse_toml(text: str, source: str, limits: Limits) -> Any:
    # The parser takes quadratic time over one long dotted key, so refuse that before it starts.
    part = r"[\w-]++[ \t]*+\.[ \t]*+"
    long_key = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{part}){{{min(allowed(NESTING, limits), 1000)}}}"
    if re.search(long_key, _STRINGS_AND_COMMENTS.sub("s", text)):
        raise _too_deep(source, limits)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message, _, where = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else text.count("\n") + 1
        if re.match("Cannot (overwrite|declare)|Duplicate", message):
            message += ": a key is given twice, so keep one"
        raise _syntax_error(source, text, line, f"This is not valid TOML: {message[:200]}") from None
    except RecursionError:
        raise _too_deep(source, limits) from None
    except ValueError:
        raise NUMBER.exceeded(allowed(NUMBER, limits), f"{source}: a number is too long") from None


def bounded_copy(data: Any, source: str, limits: Limits, *, written_by_hand: bool = True) -> Any:
    """A copy of data as dicts and lists, refused if it is too deep or its text is broken.

    What people wrote also has its accents composed and its numbers bounded.
    """
    deepest, largest = allowed(NESTING, limits), allowed(NUMBER, limits)
    # Rules may have worked out larger numbers than people may write, but Python cannot print just any.
    bearable = largest if written_by_hand else _LARGEST_STORED

    def text(value: str, place: Place) -> str:
        if value.isascii():
            return value
        if re.search("[\ud800-\udfff]", value):
            raise invalid(source, place_text(place), "The text has half of a character. Retype it.")
        return unicodedata.normalize("NFC", value) if written_by_hand else value

    def bound(size: float | Fraction, place: Place) -> None:
        if bearable < size < math.inf or -math.inf < size < -bearable:
            raise NUMBER.exceeded(largest, f"{source}: {place_text(place)}: the number is too large")

    def copy(value: Any, place: Place) -> Any:
        if type(value) is not dict and type(value) is not list:
            value = native(value)
            if isinstance(value, str):
                if "/" in value and (fraction := FRACTION.fullmatch(value)):
                    bound(int(fraction[1]) // max(1, int(fraction[2])), place)
                return text(value, place)
            if isinstance(value, (int, float, Fraction)):
                bound(value, place)
                return plain(value) if isinstance(value, Fraction) else value
            if not isinstance(value, (Mapping, list, tuple)):
                return value
        if len(place) >= deepest:
            raise _too_deep(source, limits)
        result: Any = list(value) if isinstance(value, (list, tuple)) else with_checked_keys(value, place)
        for key, item in enumerate(result) if type(result) is list else result.items():
            # Most values need nothing done, and a call for each would take most of a load's time.
            cls = type(item)
            if cls is str:
                if item.isascii() and "/" not in item:
                    continue
            elif item is None or cls is bool or (cls is int and -bearable <= item <= bearable):
                continue
            result[key] = copy(item, (*place, key))
        return result

    def with_checked_keys(value: Mapping[Any, Any], place: Place) -> dict[str, Any]:
        try:
            table = (
                dict(value) if "".join(value).isascii() else {text(key, place): value[key] for key in value}
            )
        except TypeError:
            odd = next(key for key in value if not isinstance(key, str))
            raise invalid(source, place_text(place), f"Keys must be text, not {quote(odd)}.") from None
        if len(table) < len(value):
            raise invalid(source, place_text(place), "A key is given twice, with accents typed two ways.")
        return table

    return copy(data, ())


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
