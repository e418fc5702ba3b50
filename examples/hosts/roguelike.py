"""A small roguelike on tcod. Its entities, map, loop and save file are its own, and a kit does the fighting.

python examples/hosts/roguelike.py [SAVE_FILE]

Clear the crypt. Escape saves and quits, and the next start goes on from there.
"""

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import tcod
from tcod.event import KeySym

import rulewright as rw
from rulewright.kit import Kit, grid_board, tick
from rulewright_damage import ARMOUR, HP, MAGIC, Hit, damage_stage, strike
from rulewright_effects import Effect, Reading, afflict, modify_stat, stacks
from rulewright_expedition import STYLE, swing

# The game's own rules. They run among the borrowed ones, and so they show in the tooltip's odds too.

BURN = Effect("burn", "It costs two lives a turn.")


@rw.rule(damage_stage, phase="after")
def ignite(turn: rw.Turn, hit: Hit) -> None:
    """A magic attack sets its target on fire for three turns."""
    if hit.source == "attack" and hit.damage_type is MAGIC and hit.target[HP]:
        afflict(turn, hit.target, BURN, rounds=3)


@rw.rule(rw.hooks.new_turn, owns=[BURN])
def burn(turn: rw.Turn) -> None:
    """A burn costs two lives a turn."""
    for unit in turn.units.values():
        if stacks(unit, BURN) and unit[HP]:
            strike(turn, unit, unit, amount=2, damage_type=MAGIC, source="burn")


@rw.rule(modify_stat)
def aura(turn: rw.Turn, reading: Reading) -> None:
    """A shaman gives 50 armour to its allies within two steps."""
    if reading.field is ARMOUR:
        unit, near = reading.unit, turn.board.reach(reading.unit.at, 2)
        allies = (other for other in turn.units.values() if other.side == unit.side and other is not unit)
        if any(ally.kind == "shaman" and ally.at in near for ally in allies):
            reading.value += 50


@rw.rule(damage_stage, phase="aim")
def cover(turn: rw.Turn, hit: Hit) -> None:
    """Half of all shots at a unit in rubble miss."""
    is_shot = hit.source == "attack" and hit.attacker[STYLE] == "ranged"
    if is_shot and turn.board.terrain(hit.target.at) == "rubble" and turn.rng.chance(1, 2):
        hit.stop(turn, "missed")


# The game's own objects, which know nothing of Rulewright.


@dataclass
class Fighter:
    hp: int
    power: int
    style: str = "melee"
    defense: int = 0
    dodge: int = 0
    mana: int = 0


@dataclass
class Entity:
    name: str
    team: str
    x: int
    y: int
    fighter: Fighter
    status: dict[str, Any] = field(default_factory=dict)


LEVEL = """\
##############################
#.......#..........%%........#
#..%....#....%.....%%........#
#..%.........%..........##...#
#.......#....%..........##...#
#.......#..........%.........#
####.####..........%....%%...#
#..........######............#
#..%%......######............#
##############################"""
TILES = np.array([list(line) for line in LEVEL.splitlines()]).T  # Indexed [x, y].
FLOOR = TILES != "#"
STEPS = {KeySym.UP: (0, -1), KeySym.DOWN: (0, 1), KeySym.LEFT: (-1, 0), KeySym.RIGHT: (1, 0)}
STYLES = {KeySym.N1: "melee", KeySym.N2: "ranged", KeySym.N3: "magic"}
REACH = {"melee": 1, "ranged": 7, "magic": 4}
HELP = "Arrows move, Tab aims, F attacks, 1-3 style, Space waits, Esc saves"
WIDTH, HEIGHT = 76, 22


def make_kit(seed: int | None = None) -> Kit:
    return Kit(
        *("damage", "effects", "expedition.ranged", "expedition.magic", ignite, burn, aura, cover),
        fields={
            "kind": "name",
            "side": "team",
            "at": lambda entity: (entity.x, entity.y),
            "hp": "fighter.hp",
            "style": "fighter.style",
            "physical_damage": "fighter.power",
            "magic_damage": "fighter.power",
            "armour": "fighter.defense",
            "evasion": "fighter.dodge",
            "mana": "fighter.mana",
        },
        memory="status",
        board=grid_board(TILES, {".": "plain", "%": "rubble", "#": None}, index="xy"),
        seed=seed,
    )


class Game:
    def __init__(self, seed: int | None = None) -> None:
        self.kit = make_kit(seed)
        self.entities = [
            Entity("hero", "heroes", 2, 3, Fighter(60, 8, defense=25, dodge=10, mana=10)),
            Entity("rat", "monsters", 6, 8, Fighter(6, 2, dodge=25)),
            Entity("goblin", "monsters", 13, 3, Fighter(10, 3, "ranged")),
            Entity("orc", "monsters", 21, 5, Fighter(18, 5)),
            Entity("shaman", "monsters", 22, 6, Fighter(10, 3, "magic", mana=4)),
        ]
        self.log = ["Something stirs in the crypt."]
        self.aim = 0

    @property
    def hero(self) -> Entity:
        return self.entities[0]

    @property
    def monsters(self) -> list[Entity]:
        return [entity for entity in self.entities[1:] if entity.fighter.hp]

    @property
    def living(self) -> list[Entity]:
        return [entity for entity in self.entities if entity.fighter.hp]

    @property
    def over(self) -> bool:
        return not (self.hero.fighter.hp and self.monsters)

    def visible(self) -> Any:
        return tcod.map.compute_fov(FLOOR, (self.hero.x, self.hero.y), radius=9)

    def seen_monsters(self) -> list[Entity]:
        visible = self.visible()
        return [monster for monster in self.monsters if visible[monster.x, monster.y]]

    def target(self) -> Entity | None:
        seen = self.seen_monsters()
        return seen[self.aim % len(seen)] if seen else None

    def entity_at(self, x: int, y: int) -> Entity | None:
        return next((entity for entity in self.living if (entity.x, entity.y) == (x, y)), None)

    def attack(self, attacker: Entity, target: Entity) -> None:
        self.log += map(str, self.kit.run(swing, attacker, target, others=self.living).events)

    def tooltip(self, target: Entity) -> str:
        kills = self.kit.odds(
            swing, self.hero, target, others=self.living, of=lambda result: result.after(target, "hp") == 0
        )
        far = "" if in_reach(self.hero, target) else ", out of reach"
        return f"{target.name}: {target.fighter.hp} life, {float(kills[True]):.0%} to kill{far}"

    def press(self, key: KeySym) -> None:
        if key == KeySym.TAB:
            self.aim += 1
        elif key in STYLES:
            self.hero.fighter.style = STYLES[key]
        elif not self.over and self.hero_acts(key):
            self.monsters_act()
            self.log += map(str, self.kit.run(tick, *self.living).events)
            if self.over:
                self.log.append("The crypt is clear." if self.hero.fighter.hp else "You die.")

    def hero_acts(self, key: KeySym) -> bool:
        """Do what the key says, and tell whether that took the hero's turn."""
        hero = self.hero
        if key in STEPS:
            x, y = hero.x + STEPS[key][0], hero.y + STEPS[key][1]
            if monster := self.entity_at(x, y):
                self.attack(hero, monster)
            elif FLOOR[x, y]:
                hero.x, hero.y = x, y
            return bool(FLOOR[x, y])
        if key == KeySym.F and (target := self.target()) and in_reach(hero, target):
            self.attack(hero, target)
            return True
        return key == KeySym.SPACE

    def monsters_act(self) -> None:
        hero = self.hero
        for monster in self.seen_monsters():
            if hero.fighter.hp and in_reach(monster, hero):
                self.attack(monster, hero)
            elif path := tcod.path.AStar(FLOOR.astype(np.int8)).get_path(
                monster.x, monster.y, hero.x, hero.y
            ):
                monster.x, monster.y = (monster.x, monster.y) if self.entity_at(*path[0]) else path[0]

    def draw(self, console: tcod.console.Console) -> None:
        console.clear()
        visible, hero, target = self.visible(), self.hero, self.target()
        for (x, y), tile in np.ndenumerate(TILES):
            console.print(x, y, str(tile), fg=(200, 190, 160) if visible[x, y] else (60, 60, 80))
        for entity in (*self.seen_monsters(), hero):
            burning = BURN.name in entity.status.get("effects", {})
            colour = (255, 120, 0) if burning else (255, 255, 255)
            glyph = "@" if entity is hero else entity.name[0]
            console.print(entity.x, entity.y, glyph, fg=colour, bg=(120, 0, 0) if entity is target else None)
        status = f"Life {hero.fighter.hp}  Mana {hero.fighter.mana}  Style {hero.fighter.style}"
        tooltip = self.tooltip(target) if target and not self.over else ""
        for row, line in enumerate([status, tooltip, "", *self.log[-6:]], 11):
            console.print(0, row, line)
        console.print(0, HEIGHT - 1, HELP, fg=(130, 130, 130))

    def save(self, path: Path) -> None:
        """Burns and the like are in each entity's `status`. The kit adds only its dice and the turn."""
        data = {"entities": [asdict(entity) for entity in self.entities], "kit": self.kit.dump()}
        rw.write_text(path, json.dumps(data))

    def load(self, path: Path) -> None:
        data = json.loads(path.read_text(encoding="utf-8"))
        self.kit.load(data["kit"])
        self.entities = [Entity(**{**it, "fighter": Fighter(**it["fighter"])}) for it in data["entities"]]


def in_reach(attacker: Entity, target: Entity) -> bool:
    return max(abs(attacker.x - target.x), abs(attacker.y - target.y)) <= REACH[attacker.fighter.style]


def main(save: Path) -> None:
    game, console = Game(), tcod.console.Console(WIDTH, HEIGHT)
    if save.exists():
        game.load(save)
    if game.over:
        game = Game()
    with tcod.context.new(console=console, title="The crypt") as window:
        while True:
            game.draw(console)
            window.present(console)
            for event in tcod.event.wait():
                key = event.sym if isinstance(event, tcod.event.KeyDown) else None
                if key == KeySym.ESCAPE or isinstance(event, tcod.event.Quit):
                    game.save(save)
                    return
                if key is not None:
                    game.press(key)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "crypt.json"))
