"""Reading people's files: text, TOML and JSON."""

from __future__ import annotations

import codecs
import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import Any

from .._core.base.errors import FileError, InvalidData
from .._core.base.fields import Limit
from .._core.base.limits import FILE_BYTES, NESTING, NUMBER, allowed
from .._core.base.names import quote
from .data_limits import Limits, bounded_copy, check_depth, invalid, too_deep

FilePath = str | os.PathLike[str]
# Browsers mean Windows' larger code pages by these names, and Python does not.
_CODECS = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950"}
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
TILED = "This is a Tiled map. Read it with rulewright.maps.load, and start from its board and units."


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


def _syntax_error(source: str, text: str, line: int, message: str) -> InvalidData:
    shown = "".join(text.split("\n")[line - 1 : line]).strip()
    if re.search("[\u201c\u201d\u2018\u2019\u00a0]", shown):
        message += ". Retype its curly quotes and non-breaking spaces as plain ones"
    return invalid(source, f"line {line}", f"{message}. It reads: {quote(shown)}" if shown else f"{message}.")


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
        raise too_deep(source, limits) from None
    except ValueError:
        raise NUMBER.exceeded(allowed(NUMBER, limits), f"{source}: a number is too long") from None


def _parse_toml(text: str, source: str, limits: Limits) -> Any:
    # The parser takes quadratic time over one long dotted key, so refuse that before it starts.
    part = r"[\w-]++[ \t]*+\.[ \t]*+"
    long_key = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{part}){{{min(allowed(NESTING, limits), 1000)}}}"
    if re.search(long_key, _STRINGS_AND_COMMENTS.sub("s", text)):
        raise too_deep(source, limits)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message, _, where = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else text.count("\n") + 1
        if re.match("Cannot (overwrite|declare)|Duplicate", message):
            message += ": a key is given twice, so keep one"
        raise _syntax_error(source, text, line, f"This is not valid TOML: {message[:200]}") from None
    except RecursionError:
        raise too_deep(source, limits) from None
    except ValueError:
        raise NUMBER.exceeded(allowed(NUMBER, limits), f"{source}: a number is too long") from None
