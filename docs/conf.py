"""Sphinx configuration. The build reaches no network unless it is given ``-t online``."""

import doctest
import gc
import sys
from pathlib import Path

import rulewright

sys.path.insert(0, str(Path(__file__).parent / "_ext"))
gc.set_threshold(100_000)  # Pages are large trees that last, and searching them for garbage is slow.

project = "Rulewright"
author = "The Rulewright authors"
copyright = author
release = version = rulewright.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.intersphinx",
    "rulewright.sphinx",
    "reference",
]
exclude_patterns = ["_build", "_ext"]
default_role = "literal"

myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
smartquotes = False  # It would turn the dashes of command-line options into one.

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

intersphinx_mapping = {}
if tags.has("online"):  # noqa: F821 (Sphinx provides it)
    intersphinx_mapping = {
        "python": ("https://docs.python.org/3", None),
        "attrs": ("https://www.attrs.org/en/stable", None),
        "hypothesis": ("https://hypothesis.readthedocs.io/en/latest", None),
        "pluggy": ("https://pluggy.readthedocs.io/en/stable", None),
    }

# Written without `import`, so that an example which forgets an import of its own fails.
doctest_global_setup = "__import__('scratch').enter()"
doctest_global_cleanup = "__import__('scratch').leave()"
# Not Sphinx's default, which would leave the message of an exception unchecked.
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

html_theme = "furo"
html_title = "Rulewright"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_js_files = ["search.js"]
html_show_copyright = False
html_copy_source = False
