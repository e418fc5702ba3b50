"""A Sphinx extension that fills pages in from the code.

A line such as ``% generate: names rulewright.maps`` is replaced by the Markdown that the function of that
name returns for those words.
"""

import re
from pathlib import Path

import api
from sphinx import addnodes

MARK = re.compile(r"^% generate: (\w+)(.*)$", re.MULTILINE)
GENERATORS = {function.__name__: function for function in (api.module, api.names, api.hook)}


def expand(text):
    return MARK.sub(lambda mark: GENERATORS[mark[1]](*mark[2].split()), text)


def _read(app, docname, source):
    source[0] = expand(source[0])


def _generated(app, env, added, changed, removed):
    """These pages change with the code, which Sphinx does not watch."""
    texts = {name: Path(env.doc2path(name)).read_text("utf-8") for name in env.found_docs}
    return [name for name, text in texts.items() if MARK.search(text)]


def _object_anchors(app, doctree):
    """Let a plain Markdown link lead to an object, as in ``api/kit.md#rulewright.kit.Kit``."""
    anchors = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for signature in doctree.findall(addnodes.desc_signature):
        anchors.update({name: (signature.line, name, name) for name in signature["ids"]})


def setup(app):
    app.connect("source-read", _read)
    app.connect("doctree-read", api.builtin_type)
    app.connect("doctree-read", _object_anchors)
    app.connect("env-get-outdated", _generated)
    app.connect("autodoc-process-signature", api.class_signature)
    app.connect("autodoc-process-bases", api.public_bases)
    return {"parallel_read_safe": True}
