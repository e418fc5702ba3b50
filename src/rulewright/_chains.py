"""Rules registered with pluggy, and the chains of calls that are bound from its registry.

A pluggy call costs about ten times a direct one. So a hook whose rules all take its full signature is
compiled to a function that calls them in turn, and any other hook is called through pluggy itself.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from types import CodeType, SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import pluggy

from ._errors import AssemblyError, RuleError, blame
from ._hook import Hook, Results
from ._rule import CORE, PROJECT, Rule, hookimpl

if TYPE_CHECKING:
    from ._engine import Wrap
    from ._turn import Turn

K = TypeVar("K")
V = TypeVar("V")
Chain = Callable[["Turn", Any], Any]
Link = tuple[Rule, Callable[..., Any]]
# A chain as its first rule, that rule's function, and the chain of the rest if there is any.
Split = tuple[Rule, Chain, "Chain | None"]
AnyHook = Hook[..., Any, Any]


class Table(dict[K, V]):
    """A dict that works out a missing entry when it is first asked for."""

    def __init__(self, make: Callable[[K], V], most: int | None = None) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: K) -> V:
        if self._most is not None and len(self) >= self._most:
            self.clear()
        value = self[key] = self._make(key)
        return value


def pluggy_options(rule: Rule) -> Mapping[str, Any]:
    options: Mapping[str, Any] = getattr(rule.function, f"{PROJECT}_impl")
    return options


def _wraps(rule: Rule) -> bool:
    options = pluggy_options(rule)
    return bool(options["wrapper"] or options["hookwrapper"])


class Registry:
    """One rule set's own plugin manager."""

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
        self.chains: Table[str, Chain] = Table(self._chain)
        self.by_subject: Table[tuple[str, type], Chain] = Table(lambda key: self._bind(*key))
        self.watched: Table[tuple[str, type], Chain] = Table(lambda key: self._watched(*key))
        self.split: Table[tuple[str, type], Split] = Table(lambda key: self._split(*key))

    def _register(self, rule: Rule, wrap: Wrap | None) -> None:
        function = rule.function
        if inspect.isgeneratorfunction(function) and not _wraps(rule):
            function = _eager(function)
        if wrap is not None:
            function = wrap(rule, function)
        self._links[rule.id] = rule, function
        holder = SimpleNamespace(**{rule.hook: _adapter(self._hooks[rule.hook], rule, function)})
        self._manager.register(holder, rule.id)

    def _registered(self, name: str) -> list[Link]:
        if name not in self._hooks:
            raise AssemblyError(f"No assembled plugin declares the hook {name}. Name its plugin in `uses=`.")
        implementations = getattr(self._manager.hook, name).get_hookimpls()
        return [self._links[implementation.plugin_name] for implementation in reversed(implementations)]

    def _needs_pluggy(self, links: Iterable[Link]) -> bool:
        return self._through_pluggy or not all(rule._marking.full_signature for rule, _ in links)

    def _chain(self, name: str) -> Chain:
        if not any(rule._marking.on for rule, _ in self._registered(name)):
            return self._bind(name, object)
        table: Table[type, Chain] = Table(lambda cls: self.by_subject[name, cls])
        return lambda turn, subject: table[type(subject)](turn, subject)

    def links(self, name: str, subject: type) -> list[Link]:
        """The hook's rules that run for a class of subject."""
        links = self._registered(name)
        return [link for link in links if issubclass(subject, link[0]._marking.on or object)]

    def _bind(self, name: str, subject: type) -> Chain:
        links = self.links(name, subject)
        return self.pluggy_call(name) if self._needs_pluggy(links) else _compile(self._hooks[name], links)

    def _split(self, name: str, subject: type) -> Split:
        links = self.links(name, subject)
        if not links or self._needs_pluggy(links):
            return CORE, self.by_subject[name, subject], None
        return *links[0], _compile(self._hooks[name], links[1:]) if links[1:] else None

    def _watched(self, name: str, subject: type) -> Chain:
        """A chain that tells the turn's observer of each rule."""
        links = self.links(name, subject)
        if self._needs_pluggy(links):
            return self.pluggy_call(name)
        return _compile(self._hooks[name], [(rule, _observed(rule, function)) for rule, function in links])

    def screen(self, order_type: type) -> Chain | None:
        """The checks that listed orders of this type have yet to pass, or None if there are none."""
        links = [link for link in self.links("check_order", order_type) if not link[0]._marking.in_listing]
        if links and self._needs_pluggy(links):
            return self.pluggy_call("check_order")
        return _compile(self._hooks["check_order"], links) if links else None

    def pluggy_call(self, name: str) -> Chain:
        self._registered(name)
        hook, caller = self._hooks[name], getattr(self._manager.hook, name)

        def chain(turn: Turn, subject: Any) -> Any:
            answer = caller(**dict(zip(hook.parameters, (turn, subject), strict=False)))
            return None if hook.results == "none" else answer

        return chain


def _eager(function: Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    """A generator must run while its rule is the current one, not later when someone reads it."""
    return lambda *arguments: list(function(*arguments))


def _observed(rule: Rule, function: Callable[..., Any]) -> Callable[..., Any]:
    def run(turn: Turn, *subject: Any) -> Any:
        result = function(turn, *subject)
        if turn._watch is not None:
            turn._watch[2](rule)
        return result

    return run


def _stray(result: object) -> NoReturn:
    raise RuleError(f"Rules of this hook return nothing, but this one returned {result!r}.")


_TEMPLATE = """\
def chain(turn, subject):
    outer = turn._rule
    {start}
    try:
{calls}
        return {answer}
    except Exception as error:
        blame(error, turn._rule.id)
        raise
    finally:
        turn._rule = outer
"""
_ON_RESULT = {
    "none": "stray(result)",
    "first": "turn._answered = turn._rule; return result",
    "all": "results.append(result)",
}


@functools.cache
def _chain_code(count: int, has_subject: bool, results: Results, until: str | None) -> CodeType:
    answer = "results" if results == "all" else "None"
    lines = []
    for index in range(count):
        if until:
            lines.append(f"if subject.{until}: return {answer}")
        lines.append(f"turn._rule = rule_{index}")
        lines.append(f"result = function_{index}(turn{', subject' if has_subject else ''})")
        lines.append(f"if result is not None: {_ON_RESULT[results]}")
    calls = "\n".join(" " * 8 + line for line in lines)
    source = _TEMPLATE.format(start="results = []" if results == "all" else "", calls=calls, answer=answer)
    return compile(source, "<chain of rules>", "exec")


def _compile(hook: AnyHook, links: Sequence[Link]) -> Chain:
    """Unrolled, so that the interpreter can specialise each call for its one function."""
    names: dict[str, Any] = {"blame": blame, "stray": _stray}
    for index, (rule, function) in enumerate(links):
        names[f"rule_{index}"], names[f"function_{index}"] = rule, function
    exec(_chain_code(len(links), len(hook.parameters) == 2, hook.results, hook.until), names)
    # A code object of its own, since that is where the interpreter keeps what it has specialised.
    names["chain"].__code__ = names["chain"].__code__.replace()
    chain: Chain = names["chain"]
    return chain


@functools.cache
def _forwarder(parameters: tuple[str, ...], generator: bool) -> Callable[[Any], Any]:
    """Makes functions with a hook's own parameter names, which are what pluggy matches by."""
    names = ", ".join(parameters)
    forward: Callable[[Any], Any] = eval(
        f"lambda _run: lambda {names}: ({'yield from ' if generator else ''}_run({names}))"
    )
    return forward


def _specification(hook: AnyHook) -> Any:
    function = _forwarder(hook.parameters, False)(None)
    return staticmethod(pluggy.HookspecMarker(PROJECT)(firstresult=hook.results == "first")(function))


def _adapter(hook: AnyHook, rule: Rule, function: Callable[..., Any]) -> Any:
    """The rule as pluggy calls it, doing for itself what a compiled chain does around it."""
    wanted = (
        hook.parameters
        if rule._marking.full_signature
        else tuple(inspect.signature(rule.function).parameters)
    )
    places = [hook.parameters.index(name) for name in wanted]

    def applies(subject: Any) -> bool:
        return isinstance(subject, rule._marking.on or object) and not (
            hook.until and getattr(subject, hook.until)
        )

    def call(turn: Turn, subject: Any = None) -> Any:
        if not applies(subject):
            return None
        with _Running(turn, rule, subject):
            result = function(*[(turn, subject)[place] for place in places])
            if result is not None and hook.results == "none":
                _stray(result)
        if result is not None:
            turn._answered = rule
        return result

    def around(turn: Turn, subject: Any = None) -> Generator[None, Any, Any]:
        if not applies(subject):
            return (yield)
        with _Running(turn, rule, subject):
            return (yield from function(*[(turn, subject)[place] for place in places]))

    options = pluggy_options(rule)
    mark = hookimpl(wrapper=options["wrapper"], hookwrapper=options["hookwrapper"])
    return mark(_forwarder(hook.parameters, _wraps(rule))(around if _wraps(rule) else call))


class _Running:
    def __init__(self, turn: Turn, rule: Rule, subject: object) -> None:
        self.turn, self.rule, self.subject, self.outer = turn, rule, subject, turn._rule

    def __enter__(self) -> None:
        self.turn._rule = self.rule

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.turn._rule = self.outer
        if isinstance(error, Exception):
            blame(error, self.rule.id)
        elif watch := getattr(self.turn, "_watch", None):
            hook, subject, observer = watch
            if hook == self.rule.hook and subject is self.subject:
                observer(self.rule)
