"""The two hosts that borrow rules with a kit."""

import json
import os
import subprocess
import sys

import pytest

from examples.hosts import EXAMPLES, load
from rulewright.testing import check_rules


@pytest.fixture(scope="module")
def crypt():
    return load("roguelike", "tcod")


def screen(crypt, game):
    console = crypt.tcod.console.Console(crypt.WIDTH, crypt.HEIGHT)
    game.draw(console)
    return str(console)


def facing(crypt, name, x, y, style):
    game = crypt.Game(1)
    game.hero.x, game.hero.y, game.hero.fighter.style = x, y, style
    return game, next(monster for monster in game.monsters if monster.name == name)


def test_the_tooltip_counts_evasion_cover_and_the_aura(crypt):
    game, _ = facing(crypt, "rat", 7, 8, "melee")
    assert "rat: 6 life, 75% to kill" in screen(crypt, game)
    game, goblin = facing(crypt, "goblin", 10, 3, "ranged")
    goblin.fighter.hp = 5
    assert game.tooltip(goblin) == "goblin: 5 life, 50% to kill"
    game, orc = facing(crypt, "orc", 20, 5, "melee")
    orc.fighter.hp = 8
    assert "0% to kill" in game.tooltip(orc).split(", ")
    game.entities[-1].fighter.hp = 0
    assert "100% to kill" in game.tooltip(orc)


def test_a_burn_outlasts_a_save(crypt, tmp_path):
    game, orc = facing(crypt, "orc", 20, 5, "magic")
    game.attack(game.hero, orc)
    game.save(tmp_path / "save.json")
    loaded = crypt.Game()
    loaded.load(tmp_path / "save.json")
    for each in (game, loaded):
        for _ in range(3):
            each.press(crypt.KeySym.SPACE)
    assert (loaded.entities, loaded.log[1:]) == (game.entities, game.log[3:])
    assert (sum("orc loses" in line for line in game.log), orc.status) == (3, {})


@pytest.mark.parametrize("style", ["N1", "N2", "N3"])
def test_the_crypt_can_be_cleared_with_the_keys(crypt, style):
    game, keys = crypt.Game(1), crypt.KeySym
    paths = crypt.tcod.path.AStar(crypt.FLOOR.astype("int8"), diagonal=0)
    game.press(keys[style])
    for _ in range(200):
        hero, target = game.hero, game.target()
        if game.over:
            break
        if target and crypt.in_reach(hero, target):
            game.press(keys.F)
        else:
            x, y = paths.get_path(hero.x, hero.y, game.monsters[0].x, game.monsters[0].y)[0]
            game.press({step: key for key, step in crypt.STEPS.items()}[x - hero.x, y - hero.y])
    assert "The crypt is clear." in screen(crypt, game)


def test_its_kit_obeys_the_laws(crypt):
    assert check_rules(crypt.make_kit(), games=8).never_ran == ()


WINDOW = """
import runpy, sys, tcod
from tcod.event import KeyDown, KeySym, Modifier, Scancode
keys = [KeySym.RIGHT, KeySym.N2, KeySym.ESCAPE]
tcod.event.wait = lambda: [KeyDown(scancode=Scancode.UNKNOWN, sym=keys.pop(0), mod=Modifier.NONE)]
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.slow
def test_the_window_takes_keys_saves_and_goes_on(crypt, tmp_path):
    command = [sys.executable, "-c", WINDOW, EXAMPLES / "hosts" / "roguelike.py", tmp_path / "save.json"]
    for _ in range(2):
        subprocess.run(command, check=True, env=os.environ | {"SDL_VIDEODRIVER": "dummy"})
    hero = json.loads((tmp_path / "save.json").read_text())["entities"][0]
    assert (hero["x"], hero["fighter"]["style"]) == (4, "ranged")


def test_the_ecs_arena(capsys):
    arena = load("esper_arena", "esper")
    arena.main()
    bodies = {body.name: (body.life, body.status) for _, body in arena.esper.get_component(arena.Body)}
    # Armour of 50 takes the venom's two points down to one, twice.
    assert bodies == {"spider": (0, {}), "knight": (10, {})}
    assert "knight's venom wears off." in capsys.readouterr().out
