"""A Sphinx extension that documents a plugin from its code, with the directive ``rulewright:plugin``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    """Sphinx calls this for ``extensions = ["rulewright.sphinx"]``."""
    from ._directive import RulewrightDomain, pages_with_plugins

    app.add_domain(RulewrightDomain)
    app.connect("env-get-outdated", pages_with_plugins)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
