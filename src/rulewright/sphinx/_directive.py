"""The directive ``rulewright:plugin``, which builds its nodes itself and so works in any markup."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

import rulewright as rw

from ._contents import PluginContents
from ._sections import TABLES, Row, Section, sections

_CODE = re.compile(r"(?::([\w:]+):)?(`+)(.+?)\2")


class PluginDirective(SphinxDirective):
    """A section for each sort of thing that a plugin has or, with ``:only:``, one table without a title."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = {
        "game": directives.unchanged_required,
        "only": lambda title: directives.choice(title, list(TABLES)),
    }

    def run(self) -> list[nodes.Node]:
        self.env.get_domain("rulewright").data["pages"].add(self.env.docname)
        try:
            plugins = [PluginContents(name, self.options.get("game")) for name in self.arguments[0].split()]
        except rw.RulewrightError as error:
            raise self.error(str(error)) from error
        if only := self.options.get("only"):
            rows = [
                row | {"Plugin": plugin.name if len(plugins) > 1 else ""}
                for plugin in plugins
                for row in TABLES[only](plugin)
            ]
            return [_table(rows)] if rows else []
        return [self._section(section) for plugin in plugins for section in sections(plugin)]

    def _section(self, section: Section) -> nodes.section:
        node = nodes.section("", nodes.title(text=section.title), names=[section.title.lower()])
        self.state.document.note_implicit_target(node, node)
        if section.summary:
            node += _paragraph(section.summary)
        if section.rows:
            node += _table(section.rows)
        node.extend(map(self._section, section.parts))
        return node


def _inline(text: str) -> Iterator[nodes.Node]:
    """Text in backquotes is code, and with the role ``:hook:`` a link if the manual has that hook's label."""
    position = 0
    for found in _CODE.finditer(text):
        yield nodes.Text(text[position : found.start()])
        role, code = found[1], found[3]
        literal = nodes.literal(text=code.rpartition(".")[2] if role and code[0] == "~" else code)
        if role == "hook":
            yield addnodes.pending_xref("", literal, refdomain="rulewright", reftype="hook", reftarget=code)
        else:
            yield literal
        position = found.end()
    yield nodes.Text(text[position:])


def _paragraph(text: str) -> nodes.paragraph:
    return nodes.paragraph("", "", *_inline(" ".join(text.split())))


def _table(rows: Sequence[Row]) -> nodes.table:
    """A column with nothing in it is left out."""
    columns = list(dict.fromkeys(heading for row in rows for heading in row))
    columns = [heading for heading in columns if any(row.get(heading) for row in rows)]

    def line(cells: Sequence[str]) -> nodes.row:
        return nodes.row("", *(nodes.entry("", _paragraph(cell)) for cell in cells))

    # HTML and LaTeX choose their own widths, but plain text wraps each column at this one.
    widths = [min(60, max(len(heading), *(len(row.get(heading, "")) for row in rows))) for heading in columns]
    group = nodes.tgroup("", *(nodes.colspec(colwidth=width) for width in widths), cols=len(columns))
    group += nodes.thead("", line(columns))
    group += nodes.tbody("", *(line([row.get(heading, "") for heading in columns]) for row in rows))
    return nodes.table("", group, classes=["colwidths-auto"])


class RulewrightDomain(Domain):
    name = "rulewright"
    label = "Rulewright"
    directives: ClassVar[dict[str, Any]] = {"plugin": PluginDirective}
    initial_data: ClassVar[dict[str, Any]] = {"pages": set()}

    def clear_doc(self, docname: str) -> None:
        self.data["pages"].discard(docname)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self.data["pages"] |= otherdata["pages"] & docnames

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> Any:
        """A hook that the manual does not describe stays plain code, which is no broken link."""
        page, anchor = env.get_domain("std").data["anonlabels"].get(f"hook-{target}", (None, None))
        return make_refnode(builder, fromdocname, page, anchor, contnode) if page else contnode

    def resolve_any_xref(self, *_: Any, **__: Any) -> list[tuple[str, nodes.reference]]:
        return []


def pages_with_plugins(app: Sphinx, env: BuildEnvironment, *changes: Set[str]) -> list[str]:
    """These pages change with the code, which Sphinx does not watch."""
    return sorted(env.get_domain("rulewright").data["pages"] & env.found_docs)
