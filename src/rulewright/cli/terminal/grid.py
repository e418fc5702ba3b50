"""A hex or square board in characters."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import cycle, pairwise

from rich.cells import cell_len
from rich.text import Text

from rulewright.rendering._drawing.markup import brightness
from rulewright.rendering._drawing.style import terrain_looks

from .._words import called, say
from .appearance import Appearance
from .screen import Screen, joined, text

_ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
# Shading has brackets too, for a terminal without colour.
_UNSEEN, _TINTS = "()", ("[]", "{}", "<>", "||")
_FOG, _NO_SIDE = "#30343a", "#777777"
_MARGIN = 4
_MOST_LINES = 400


def draw_grid(screen: Screen, appearance: Appearance, initials: Mapping[str, str]) -> bool:
    """Draw the board, and tell whether it fitted."""
    board = appearance.view["board"]
    cells, pointy = board["cells"], board.get("pointy", False)
    flat = board["shape"] == "hex" and not pointy
    # Flat-top hexes are laid out on half rows, and pointy ones on half columns.
    columns = _ranks((cell["x"] for cell in cells.values()), 0.5 if pointy else None)
    rows = _ranks((cell["y"] for cell in cells.values()), 0.5 if flat else 1)
    span = 2 if pointy else 1
    across, down = max(columns.values()) + span, max(rows.values()) + 1
    pitch = min((5 if flat else 4) // span, (screen.width - _MARGIN) // across)
    wide = pitch * span
    if wide < 3 or down > _MOST_LINES:
        screen.say(say("too-large"), "dim", indent=2)
        return False
    ground = _ground(appearance)
    brackets = dict(zip(dict.fromkeys(appearance.tints.values()), cycle(_TINTS)))
    marks = appearance.piece_marks()
    unseen = cells.keys() - appearance.view.get("sight", cells)
    standing: dict[str, list[str]] = {}
    for id, unit in appearance.view["units"].items():
        standing.setdefault(unit.get("at"), []).append(id)

    lines: list[dict[int, Text]] = [{} for _ in range(down + (flat and screen.colour))]
    for name, cell in cells.items():
        column, row = columns[cell["x"]], rows[cell["y"]]
        glyph, colour = ground[cell["terrain"]]
        pair = ""
        if side := appearance.tints.get(name):
            pair, colour = brackets[side], _mixed(colour, appearance.sides.get(side, _NO_SIDE))
        if name in unseen:
            pair, colour = _UNSEEN, _mixed(colour, _FOG)
        glyph = pair[:1] + glyph + pair[1:]
        ink = f"{'#30343a' if brightness(colour) > 0.45 else '#e8e8e8'} on {colour}"
        if ids := standing.get(name):
            lines[row][column] = _token(screen, appearance, ids, initials[ids[0]], wide)
        elif pieces := appearance.pieces.get(name):
            mark = "".join(marks[piece] for piece in pieces)
            mark = mark if len(mark) <= wide else mark[: wide - 1] + "+"
            lines[row][column] = text(mark.center(wide), _style(appearance, pieces[0][0]))
        else:
            lines[row][column] = text(glyph.center(wide), ink)
        if flat and screen.colour and row + 1 < len(lines):
            # In colour a hex is a block of two lines, and the lower one has room for its name.
            label = name if name.isascii() and name.isprintable() and len(name) <= wide else ""
            lines[row + 1].setdefault(column, text(label.center(wide), f"dim underline {ink}"))

    letters, numbers = _axes({name: (columns[c["x"]], rows[c["y"]]) for name, c in cells.items()})
    if letters:
        names = {column: Text(letter.center(wide)) for column, letter in letters.items()}
        screen.raw(text(" " * _MARGIN + _laid_out(names, across, span, pitch).plain, "dim"))
    for row, line in enumerate(lines):
        margin = text(numbers.get(row, "").rjust(_MARGIN - 1) + " ", "dim")
        screen.raw(margin + _laid_out(line, across, span, pitch))
    key = [f"{glyph} {called(terrain)}" for terrain, (glyph, _) in ground.items()]
    meanings = {mark: " ".join(map(called, filter(None, piece))) for piece, mark in marks.items()}
    key += [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark != meaning]
    key += [f"{' '.join(pair)} {called(side)}" for side, pair in brackets.items()]
    key += [f"{' '.join(_UNSEEN)} {say('unseen')}"] if unseen else []
    screen.say(joined((text(entry, "dim") for entry in key), "   "), indent=_MARGIN)
    return True


def _mixed(first: str, second: str) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes((one + other) // 2 for one, other in channels).hex()


def _laid_out(pieces: Mapping[int, Text], across: int, span: int, pitch: int) -> Text:
    """One line, of pieces that each cover ``span`` columns of ``pitch`` characters."""
    line, column = Text(), 0
    while column < across:
        line.append(pieces.get(column, " " * pitch))
        column += span if column in pieces else 1
    return line


def _ranks(values: Iterable[float], step: float | None = None) -> dict[float, int]:
    """Each coordinate's place on an even grid, whose step is at most the one given."""
    ordered = sorted(set(values))
    gaps = [high - low for low, high in pairwise(ordered) if high - low > 0.01]
    step = min([*gaps, *([step] if step else [])], default=1)
    return {value: round((value - ordered[0]) / step) for value in ordered}


def _ground(appearance: Appearance) -> dict[str, tuple[str, str]]:
    """Each terrain's character, and its colour as pictures have it."""
    ground: dict[str, tuple[str, str]] = {}
    used: set[str] = set()
    cells = appearance.view["board"]["cells"].values()
    for terrain, look in terrain_looks((cell["terrain"] for cell in cells), {}).items():
        initials = (c for c in called(terrain).lower() if c.isalpha() and cell_len(c) == 1)
        # Units stand out best against dots.
        options = "." if terrain == appearance.backdrop else (*initials, *"*=:&$@")
        used.add(glyph := next((option for option in options if option not in used), "?"))
        ground[terrain] = glyph, appearance.terrain.get(terrain, look.colour)
    return ground


def _token(screen: Screen, appearance: Appearance, ids: list[str], initials: str, wide: int) -> Text:
    arrow = _ARROWS.get(appearance.tokens[ids[0]].get("facing", ""), "") if screen.unicode else ""
    style = _style(appearance, appearance.view["units"][ids[0]].get("side"))
    mark = initials + ("+" if len(ids) > 1 else arrow)
    return text((" " * ((wide - 2) // 2) + mark).ljust(wide), style)


def _style(appearance: Appearance, side: str | None) -> str:
    colour = appearance.sides.get(side or "", _NO_SIDE)
    return f"bold {'#000000' if brightness(colour) > 0.5 else '#ffffff'} on {colour}"


def _axes(places: Mapping[str, tuple[int, int]]) -> tuple[dict[int, str], dict[int, str]]:
    """The letters over the columns and the numbers beside the rows, if cells are named by them."""
    letters: dict[int, str] = {}
    columns: dict[str, int] = {}
    rows: dict[str, int] = {}
    for name, (column, row) in places.items():
        parts = re.fullmatch("([a-z]{1,3})([0-9]{1,3})", name)
        if parts is None or letters.setdefault(column, parts[1]) != parts[1]:
            return {}, {}
        # A row or a column of hexes may zigzag. Its name goes by the upper or the left half.
        columns[parts[1]] = min(columns.get(parts[1], column), column)
        rows[parts[2]] = min(rows.get(parts[2], row), row)
    numbers = {row: number for number, row in rows.items()}
    return {column: letter for letter, column in columns.items()}, numbers
