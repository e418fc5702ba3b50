"""Calling a hook's rules: registered with pluggy, and bound from its registry as chains.

A pluggy call costs about ten times a direct one. So a hook whose rules all take its full signature is
called by a plain loop, and any other hook is called through pluggy itself.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import pluggy

from ..base.cache import Cache
from ..base.errors import AssemblyError, RuleError, blame
from ..rules import hooks as core_hooks
from ..rules.hook import AnyHook
from ..rules.rule import PROJECT, Rule, hookimpl
from ..rules.turn import Chain, Observer, Turn
from .arguments import by_keyword, taken_arguments
from .chains import Link, Style, make_chain, unexpected_result

Wrap = Callable[[Rule, Callable[..., Any]], Callable[..., Any]]


def pluggy_options(rule: Rule) -> Mapping[str, Any]:
    options: Mapping[str, Any] = getattr(rule.function, f"{PROJECT}_impl")
    return options


def _is_wrapper(rule: Rule) -> bool:
    options = pluggy_options(rule)
    return bool(options["wrapper"] or options["hookwrapper"])


class _Holder(SimpleNamespace):
    """One rule as a pluggy plugin."""

    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy inspects every name that dir() gives.


class Dispatcher:
    """One rule set's own plugin manager, and the chains that are made from it.

    :param wrap: Given each rule and its function, it returns the function to call instead.
    :param through_pluggy: Call every hook through pluggy.
    """

    def __init__(
        self, hooks: Mapping[str, AnyHook], rules: Sequence[Rule], wrap: Wrap | None, through_pluggy: bool
    ) -> None:
        self._hooks = hooks
        self._through_pluggy = through_pluggy
        self._manager = pluggy.PluginManager(PROJECT)
        self._links: dict[str, Link] = {}
        specs = {name: _specification(hook) for name, hook in hooks.items()}
        self._manager.add_hookspecs(type("Specifications", (), specs))
        for rule in reversed(rules):  # pluggy calls the last registered first.
            self._register(rule, wrap)
        self._manager.check_pending()

    def _register(self, rule: Rule, wrap: Wrap | None) -> None:
        key = rule.hook
        names, by_position = taken_arguments(rule, self._hooks[key])
        function = rule.function if by_position else by_keyword(rule.function, names)
        if inspect.isgeneratorfunction(rule.function) and not _is_wrapper(rule):
            function = _eager(function)
        if wrap is not None:
            function = wrap(rule, function)
        self._links[rule.id] = rule, function
        holder = _Holder(**{key: _adapter(self._hooks[key], rule, function, names)})
        self._manager.register(holder, rule.id)

    def _registered(self, name: str) -> list[Link]:
        if name not in self._hooks:
            raise AssemblyError(f"No assembled plugin declares the hook {name}. Name its plugin in `uses=`.")
        implementations = getattr(self._manager.hook, name).get_hookimpls()
        return [self._links[implementation.plugin_name] for implementation in reversed(implementations)]

    def rules(self, name: str, subject: type | str) -> list[Rule]:
        """The hook's rules that run for a class of subject, or for events of one name."""
        return [rule for rule, _ in self._registered(name) if rule._marking.takes(subject)]

    def chain(self, name: str) -> Chain:
        """The hook's chain for any subject."""
        if not any(rule._marking.on for rule, _ in self._registered(name)):
            return self.bind(name, self.rules(name, object))
        kind_of = _kind_of(self._hooks[name])
        by_kind: Cache[type | str, Chain] = Cache(lambda kind: self.bind(name, self.rules(name, kind)))
        return lambda turn, subject: by_kind[kind_of(subject)](turn, subject)

    def bind(self, name: str, rules: Sequence[Rule], style: Style = "plain") -> Callable[..., Any]:
        """A chain of some of the hook's rules. Through pluggy it runs all those that take the subject."""
        hook = self._hooks[name]
        if self._through_pluggy or not all(rule._marking.full_signature for rule in rules):
            return _pluggy_chain(hook, getattr(self._manager.hook, name), style)
        return make_chain(hook, [self._links[rule.id] for rule in rules], style)


def _kind_of(hook: AnyHook) -> Callable[[Any], type | str]:
    """What a rule's ``on=`` is compared with."""
    return attrgetter("type") if hook is core_hooks.on_event else type


def _eager(function: Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    """A generator must run while its rule is the current one, not later when someone reads it."""
    return lambda *arguments: list(function(*arguments))


def _specification(hook: AnyHook) -> Any:
    """pluggy sees only adapters, so every hook has the same arguments there."""

    def specification(turn: Turn, subject: Any, observer: Observer | None) -> None: ...

    return staticmethod(pluggy.HookspecMarker(PROJECT)(firstresult=hook.results == "first")(specification))


def _pluggy_chain(hook: AnyHook, caller: pluggy.HookCaller, style: Style) -> Callable[..., Any]:
    def chain(turn: Turn, subject: Any, observer: Observer | None = None) -> Any:
        answer = caller(turn=turn, subject=subject, observer=observer)
        return None if hook.results == "none" else answer

    def credited(turn: Turn, subject: Any) -> tuple[Rule, Any] | None:
        results: list[tuple[Rule, Any]] = []
        answer = chain(turn, subject, lambda rule, result: results.append((rule, result)))
        if answer is None:
            return None
        return next((rule for rule, result in results if result is answer), results[-1][0]), answer

    return credited if style == "credited" else chain


def _adapter(hook: AnyHook, rule: Rule, function: Callable[..., Any], wanted: Sequence[str]) -> Any:
    """The rule as pluggy calls it, doing for itself what a chain does around it."""
    places = [hook.parameters.index(name) for name in wanted]

    def applies(subject: Any) -> bool:
        return rule._marking.takes(_kind_of(hook)(subject)) and not (
            hook.until and getattr(subject, hook.until)
        )

    def call(turn: Turn, subject: Any, observer: Observer | None) -> Any:
        if not applies(subject):
            return None
        with _Running(turn, rule):
            result = function(*[(turn, subject)[place] for place in places])
            if result is not None and hook.results == "none":
                unexpected_result(result)
        if observer is not None:
            observer(rule, result)
        return result

    def around(turn: Turn, subject: Any, observer: Observer | None) -> Generator[None, Any, Any]:
        if not applies(subject):
            return (yield)
        with _Running(turn, rule):
            result = yield from _one_yield(function(*[(turn, subject)[place] for place in places]))
        if observer is not None:
            observer(rule, result)
        return result

    options = pluggy_options(rule)
    mark = hookimpl(wrapper=options["wrapper"], hookwrapper=options["hookwrapper"])
    return mark(around) if _is_wrapper(rule) else mark(call)


def _one_yield(wrapper: Generator[None, Any, Any]) -> Generator[None, Any, Any]:
    """Run a wrapper. pluggy would raise for a missing or second yield too, but in another rule's name."""
    try:
        next(wrapper)
    except StopIteration:
        raise RuleError("A wrapper must `yield` once, but this one returned first.") from None
    inner = None
    try:
        try:
            inner = yield
        except BaseException as error:
            wrapper.throw(error)
        else:
            wrapper.send(inner)
    except StopIteration as end:
        return end.value
    except BaseException as error:
        # An old-style wrapper's `get_result` raises what pluggy will raise anyway, such as a pause.
        if isinstance(inner, pluggy.Result) and error is inner.exception:
            return None
        raise
    raise RuleError("A wrapper must `yield` once, but this one yielded again.")


class _Running:
    """Makes a rule the turn's current one, and names it on any error."""

    def __init__(self, turn: Turn, rule: Rule) -> None:
        self.turn, self.rule, self.outer = turn, rule, turn.rule

    def __enter__(self) -> None:
        self.turn._rule = self.rule

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.turn._rule = self.outer
        if isinstance(error, Exception):
            blame(error, self.rule.id)
