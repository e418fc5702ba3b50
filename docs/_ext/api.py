"""Autodoc entries for public names, and the entry of a hook."""

import inspect
import re
import textwrap

import attrs
import inventory
from sphinx.addnodes import pending_xref

import rulewright as rw

_ANSWERS = {
    "none": "Every rule runs, and returns nothing.",
    "first": "The first result that is not None is the answer, and no further rule runs.",
    "all": "Every rule runs, and the answer lists the results that are not None.",
}


def _rst(*blocks):
    return "````{eval-rst}\n" + "\n\n".join(blocks) + "\n````"


def _class(name, cls):
    options = [":members:"]
    base = inventory.public_base(cls)
    if base is not cls.__base__:
        options.append(f":inherited-members: {base.__name__}")
    if base.__module__.startswith("rulewright"):
        options.append(":show-inheritance:")
    attributes = inventory.exception_attributes(cls) if issubclass(cls, BaseException) else {}
    entries = (
        f".. py:attribute:: {name}\n\n{textwrap.indent(doc, '   ')}" for name, doc in attributes.items()
    )
    entry = "\n   ".join([f".. autoclass:: {name}", *options])
    return "\n\n".join([entry, *(textwrap.indent(text, "   ") for text in entries)])


def _entry(module, name, value):
    if isinstance(value, type):
        return _class(name, value)
    if inspect.isroutine(value):
        return f".. autofunction:: {name}"
    doc = inventory.constant_doc(module, name)
    if isinstance(value, rw.Declaration):
        doc = f"The :class:`~rulewright.{type(value).__name__}` ``{value.name}``. {doc}"
    return f".. py:data:: {name}\n\n{textwrap.indent(doc, '   ')}"


def names(module, *chosen):
    """Entries for these names of a module, or for all of them. Hooks have pages of their own."""
    found = {
        name: value
        for name, value in inventory.public_names(module).items()
        if not inspect.ismodule(value) and not isinstance(value, rw.Hook)
    }
    # Functions, then classes, then constants.
    chosen = chosen or sorted(found, key=lambda n: (not inspect.isroutine(found[n]), n.isupper(), n))
    return _rst(f".. py:currentmodule:: {module}", *(_entry(module, name, found[name]) for name in chosen))


def module(name):
    """A module's docstring, and the target of links to it."""
    return _rst(f".. automodule:: {name}")


def hook(name):
    """A hook's heading, signature, paragraph and phases."""
    found, plugin = inventory.all_hooks()[name]
    facts = [f":Results: {_ANSWERS[found.results]}"]
    if found.phases:
        phases = (
            f"``{phase}``" + " (the default)" * (phase == found.default_phase) for phase in found.phases
        )
        facts.append(f":Phases: {', '.join(phases)}")
    if found.until:
        facts.append(f":Ends early: Once ``{found.parameters[1]}.{found.until}`` is true.")
    signature = re.sub(r"\brw\.", "rulewright.", str(found.signature).replace("'", ""))
    body = textwrap.indent("\n".join([found.doc, "", *facts]), "   ")
    entry = f".. py:function:: {name}{signature}\n   :no-contents-entry:\n\n{body}"
    place = f".. py:currentmodule:: {inventory.hook_module(plugin)}"
    return f"(hook-{name})=\n## `{name}`\n\n{_rst(place, entry)}"


def class_signature(app, what, name, cls, options, signature, returns):
    if isinstance(cls, type) and not inventory.is_constructed(cls):
        return ("", None) if signature else None
    if isinstance(cls, type) and issubclass(cls, rw.Declaration):
        # Autodoc would show the signature of `__new__`, which takes anything.
        from sphinx.util.inspect import signature as signature_of
        from sphinx.util.inspect import stringify_signature

        found = signature_of(cls.__init__, bound_method=True)
        return stringify_signature(found, show_return_annotation=False, unqualified_typehints=True), None
    if isinstance(cls, type) and attrs.has(cls) and signature:
        # Autodoc would show the source that attrs generates, in place of each default.
        def default(found):
            value = attrs.fields_dict(cls)[found[1]].default
            return repr(value) if isinstance(value, (str, int, tuple, type(None))) else "..."

        return re.sub(r"attr_dict\['(\w+)'\]\.default", default, signature).replace("NOTHING", "..."), None
    return None


def builtin_type(app, doctree):
    """In an annotation `type` is Python's, and Sphinx would link it to an order's attribute."""
    for node in doctree.findall(pending_xref):
        if node["reftarget"] == "type":
            node.attributes.pop("refspecific", None)


def public_bases(app, name, cls, options, bases):
    bases[:] = [inventory.public_base(cls)]
