"""Any game's view in words: its board, each side's units and holdings, and the game's own keys."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

import rulewright as rw

from .._words import called, say
from .appearance import Appearance, View
from .grid import draw_grid
from .screen import Screen, joined, text

_COMMON = ("ruleset", "turn", "phase", "sides", "outcome", "board", "units", "sight", "question")
_OF_EVERY_UNIT = ("side", "kind", "at")
# The borders of a larger graph would bury its units.
_MOST_PLACES = 20


def show_position(
    screen: Screen, rules: rw.RuleSet, view: View, player: str | None = None, all_fields: bool = False
) -> None:
    """:param player: The side that is about to give orders, which comes last, next to its prompt.
    :param all_fields: Also show the fields that are left to the game's picture.
    """
    appearance = Appearance(rules, view)
    screen.title(say("final-position" if view["outcome"] else "position", heading=appearance.heading))
    initials: dict[str, str] = {}
    drawn: set[str] = set()
    if view["board"]["shape"] in ("hex", "square") and view["board"]["cells"]:
        initials = appearance.initials()
        if draw_grid(screen, appearance, initials) and not all_fields:
            drawn.update(rules.declared(rw.CellField))
    elif 0 < len(view["board"]["cells"]) <= _MOST_PLACES:
        _list_places(screen, view["board"]["cells"])

    by_side = [name for name in rules.declared(rw.SideField) if isinstance(view.get(name), Mapping)]
    _show_side_fields(screen, appearance, by_side)

    defaults = {name: rw.plain(field.default) for name, field in rules.declared(rw.UnitField).items()}
    units: dict[str, list[list[Text | str]]] = {side: [] for side in view["sides"]}
    for id, unit in view["units"].items():
        side, kind = unit.get("side") or "", unit.get("kind") or ""
        mark = text(initials.get(id, "") if unit.get("at") else "", f"bold {appearance.sides.get(side, '')}")
        own = {key: value for key, value in unit.items() if key not in _OF_EVERY_UNIT}
        # A name that only repeats the id says nothing new.
        own = {key: value for key, value in own.items() if not (key == "name" and str(value) in id)}
        details = ", ".join(_fields(own, defaults))
        at = unit.get("at") or ""
        # On a grid a unit hides the ground that it stands on.
        ground = view["board"]["cells"].get(at, {}).get("terrain") if initials else None
        where = f"{at} {called(ground)}" if ground and ground != appearance.backdrop else at
        name, kind = called(id), called(kind)
        units.setdefault(side, []).append([mark, name, "" if kind in name else kind, where, details])

    hidden = {*_COMMON, *(() if all_fields else _left_to_picture(rules, appearance, on_grid=bool(initials)))}
    hidden.update(drawn, by_side)
    holdings, general = _by_side({key: view[key] for key in view if key not in hidden}, set(view["sides"]))
    for zone in appearance.zones:
        if zone["cards"]:
            holder = holdings.setdefault(zone["side"], {}) if zone["side"] in units else general
            holder[zone["name"]] = _pile(zone["cards"])
    for side, rows in sorted(units.items(), key=lambda item: item[0] == player):
        if rows or side in holdings:
            screen.say(called(side), f"bold {appearance.sides.get(side, '')}")
            screen.table(rows)
            for key, value in holdings.get(side, {}).items():
                screen.say(_labelled(key, value), indent=2)
    for key, value in general.items():
        screen.say(_labelled(key, value))
    for note in appearance.notes:
        screen.say(note)
    if player is not None:  # Someone who has to choose must be able to read the cards.
        cards = [card for zone in appearance.zones for card in zone["cards"] if card and card["text"]]
        texts = {called(card["name"]): called(card["text"]) for card in cards}
        screen.table([[text(name, "dim"), text(rule, "dim")] for name, rule in sorted(texts.items())])


def _show_side_fields(screen: Screen, appearance: Appearance, names: Sequence[str]) -> None:
    """A row for each side and a column for each field, with `?` for what the viewer cannot see."""
    view = appearance.view
    rows: list[list[Text | str]] = [["", *(text(_label(name), "dim") for name in names)]]
    for side in view["sides"]:
        values = (words(view[name][side]) if side in view[name] else "?" for name in names)
        rows.append([text(called(side), f"bold {appearance.sides[side]}"), *values])
    if names:
        screen.table(rows)


def _left_to_picture(rules: rw.RuleSet, appearance: Appearance, on_grid: bool) -> Iterator[str]:
    """The view's keys that a player is better off without.

    Those are piles that are drawn as cards, and the lists of names that a plugin keeps for itself where it
    draws the board and writes the heading. Its numbers stay, and so does all of a house rule's state.
    """
    piles = {zone["name"] for zone in appearance.zones}
    for key, value in appearance.view.items():
        if key in piles or (piles and isinstance(value, Mapping) and value.keys() == piles):
            yield key
    if on_grid and appearance.has_own_heading:
        painters = {rule.plugin for rule in rules.running_order if rule.hook == rw.hooks.draw.name}
        owners = painters | {rule.id for rule in rules.running_order if rule.plugin in painters}
        for name, field in rules.declared(rw.GameField).items():
            if rules.owner(field) in owners and _only_names(appearance.view.get(name)):
                yield name


def _only_names(value: Any) -> bool:
    if isinstance(value, (list, Mapping)):
        return all(map(_only_names, value.values() if isinstance(value, Mapping) else value))
    return isinstance(value, str)


def _pile(cards: Sequence[View | None]) -> str:
    """Its cards in order, with each run of unknown ones counted."""
    parts = []
    for known, run in groupby(cards, key=bool):
        names = [card["name"] if card else "" for card in run]
        parts.append(called(*names) if known else say("face-down", count=len(names)))
    return ", ".join(parts)


def _list_places(screen: Screen, cells: View) -> None:
    varied = len({cell["terrain"] for cell in cells.values()}) > 1
    screen.table(
        [
            [
                name,
                called(cell["terrain"]) * varied,
                text(say("borders", cells=", ".join(cell["neighbours"]) or say("none")), "dim"),
            ]
            for name, cell in cells.items()
        ]
    )


def _label(key: str) -> str:
    return called(key).replace("_", " ")


def _labelled(key: str, value: Any) -> Text:
    return joined([text(f"{_label(key)}:", "dim"), words(value)])


def _by_side(data: View, sides: Container[str]) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """Sort a game's own keys into what belongs to each side, and the rest."""
    holdings: dict[str, dict[str, Any]] = {}
    general: dict[str, Any] = {}
    for key, value in data.items():
        if _empty(value):
            continue
        if not isinstance(value, Mapping):
            general[key] = value
        elif all(name in sides for name in value):
            for side, own in value.items():
                if not _empty(own):
                    holdings.setdefault(side, {})[key] = own
        elif all(isinstance(owner, str) and owner in sides for owner in value.values()):
            for name, side in value.items():
                holdings.setdefault(side, {}).setdefault(key, []).append(name)
        elif all(isinstance(record, Mapping) and "owner" in record for record in value.values()):
            for name, record in value.items():
                owner = record["owner"]
                rest = {field: item for field, item in record.items() if field != "owner" and item != name}
                if isinstance(owner, str) and owner in sides:
                    holdings.setdefault(owner, {}).setdefault(key, {})[name] = rest
                else:
                    general.setdefault(say("unowned", things=_label(key)), {})[name] = {
                        **rest,
                        "owner": owner,
                    }
        else:
            general[key] = value
    return holdings, general


def _empty(value: Any) -> bool:
    return value is None or value in ("", [], {})


def _fields(record: View, defaults: View) -> Iterator[str]:
    """A record's fields, less those that are off or nothing unless they usually are something."""
    for key in sorted(record, key=lambda key: (f"max_{key}" not in record, isinstance(record[key], list))):
        value = record[key]
        name = _label(key)
        if key.startswith("max_") and key[4:] in record:
            continue
        if f"max_{key}" in record:
            if value or record[f"max_{key}"]:
                yield f"{name} {words(value)}/{words(record[f'max_{key}'])}"
        elif value is True:
            yield name
        elif key == "facing" and value and isinstance(value, str):
            yield f"{name} {say('direction', direction=value)}"
        elif value or defaults.get(key):
            yield (
                f"{name} ({words(value)})" if isinstance(value, (list, Mapping)) else f"{name} {words(value)}"
            )


def _several(value: Any) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, list) and len(value) > 1)


def words(value: Any) -> str:
    """JSON data as a person would write it."""
    if isinstance(value, Mapping):
        shown = (_entry(key, item) for key, item in value.items() if key != "name" and item not in (None, {}))
        return ", ".join([*filter(None, [_name(value)]), *shown]) or say("none")
    if isinstance(value, list):
        items = (_name(item) or (f"({words(item)})" if _several(item) else words(item)) for item in value)
        return ", ".join(items) or say("none")
    if isinstance(value, bool):
        return called("yes" if value else "no")
    return say("none") if value is None else called(str(value))


def _name(value: Any) -> str:
    """What a record calls itself. In a list that is enough, and ``--json`` has the rest."""
    return words(value["name"]) if isinstance(value, Mapping) and "name" in value else ""


def _entry(key: str, value: Any) -> str:
    name = _label(key)
    if isinstance(value, Mapping):
        inner = ", ".join(_fields(value, {}))
        return f"{name} ({inner})" if inner else name
    return f"{name} ({words(value)})" if _several(value) else f"{name} {words(value)}"
