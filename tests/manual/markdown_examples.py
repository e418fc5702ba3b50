"""Runs the examples of a plain Markdown page from top to bottom, in the current folder.

* A ``python`` block is run. It must print the ``text`` block that comes right after it, or else nothing.
* A ``pycon`` block is a doctest.
* A block whose first line is ``# NAME.py`` or ``# NAME.toml`` is saved as that file. With
  ``# Add to NAME.py`` it is appended, and with ``# In NAME.py, replace FUNCTION`` it takes that
  function's place.
* Each ``$`` command of a ``console`` block must succeed, and print what is shown under it, if anything is.
  A line such as ``ann> dig 2`` is also typed in.
* A block in any other language, such as ``sh``, is only shown.
"""

import ast
import contextlib
import doctest
import io
import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
FILE = re.compile(r"# (Add to |In )?(\w+\.(?:py|toml))(?:, replace (\w+))?\n")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_page(page):
    text, names = page.read_text("utf-8"), {"__name__": "page"}
    for block in BLOCK.finditer(text):
        language, code, output = block.groups("")
        line = text.count("\n", 0, block.start()) + 1
        if heading := FILE.match(code):
            save(*heading.groups(), code[heading.end() :])
        elif language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile("\n" * line + code, page, "exec"), names)
            compare(output, printed.getvalue(), f"{page}:{line}")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            report = []
            doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(
                test, out=report.append, clear_globs=False
            )
            assert not report, "".join(report)
            names.update(test.globs)
        elif language == "console":
            for session in re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, _, shown = session.partition("\n")
                compare(shown or "...", run_command(command, shown), f"{page}:{line}")


def save(edit, name, function, code):
    lines = Path(name).read_text("utf-8").splitlines(keepends=True) if edit else []
    if function:
        [old] = (node for node in ast.parse("".join(lines)).body if getattr(node, "name", "") == function)
        lines[min(node.lineno for node in [old, *old.decorator_list]) - 1 : old.end_lineno] = [code]
    else:
        lines.append(code)
    Path(name).write_text("".join(lines), "utf-8")


def run_command(command, shown):
    typed = "".join(re.findall(r"^[\w-]+> (.*\n)", shown, re.MULTILINE))
    env = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    done = subprocess.run(command, shell=True, env=env, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def compare(shown, printed, place):
    is_same = doctest.OutputChecker().check_output(shown, printed, FLAGS)
    assert is_same, f"{place} shows:\n{shown}\nIt prints:\n{printed}"
