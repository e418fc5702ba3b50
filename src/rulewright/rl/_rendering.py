"""What ``env.render()`` gives in each ``render_mode``."""

from __future__ import annotations

import io
import json
from typing import Any

import numpy as np

import rulewright as rw
from rulewright import rendering

RENDER_MODES = ["ansi", "human", "rgb_array", "svg"]


def render_metadata(mode: str | None) -> dict[str, Any]:
    """The entries of an environment's ``metadata`` that describe rendering, once the mode is checked."""
    if mode is not None and mode not in RENDER_MODES:
        raise rw.RulewrightError(f"`render_mode` is one of {', '.join(RENDER_MODES)}, not {mode!r:.60}.")
    return {"render_modes": RENDER_MODES, "render_fps": 2}


def render(rules: rw.RuleSet, state: rw.State, side: str | None, mode: str | None) -> Any:
    """The position as a side, or with None a spectator, sees it."""
    if mode is None:
        return None
    view = rules.view(state, side)
    if mode == "svg":
        return rendering.svg(view, rules=rules)
    if mode == "rgb_array":
        return _pixels(rendering.svg(view, rules=rules))
    parts = {key: value for key, value in view.items() if key not in ("board", "units")} | view["units"]
    text = "\n".join(
        rw.printable(f"{key}: {json.dumps(it, ensure_ascii=False)}") for key, it in parts.items()
    )
    return text if mode == "ansi" else print(text, end="\n\n")


def _pixels(svg: str) -> Any:
    """Every frame has one size, as a video needs, though a picture grows with what it shows."""
    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes

    picture = Image.open(io.BytesIO(bytes(svg_to_bytes(svg_string=svg, background="white"))))
    return np.array(ImageOps.pad(picture.convert("RGB"), (800, 600), color="white"))
