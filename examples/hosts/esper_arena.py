"""Damage and poison on the components of an ECS, whose entities are only numbers.

python examples/hosts/esper_arena.py
"""

from dataclasses import dataclass, field
from typing import Any

import esper

import rulewright as rw
from rulewright.kit import Kit, tick
from rulewright_damage import HP, strike
from rulewright_effects import Effect, afflict, stacks


@dataclass
class Body:
    name: str
    life: int
    armour: int = 0
    status: dict[str, Any] = field(default_factory=dict)


def component(cls: type, name: str) -> Any:
    """The place of one attribute of a component, as a getter and a setter."""
    return (
        lambda entity: getattr(esper.component_for_entity(entity, cls), name),
        lambda entity, value: setattr(esper.component_for_entity(entity, cls), name, value),
    )


VENOM = Effect("venom", "It costs two lives a turn.")


@rw.rule(rw.hooks.new_turn, owns=[VENOM])
def venom(turn: rw.Turn) -> None:
    """Venom costs two lives a turn."""
    for unit in turn.units.values():
        if stacks(unit, VENOM) and unit[HP]:
            strike(turn, unit, unit, amount=2, source="venom")


FIELDS = {"kind": component(Body, "name"), "hp": component(Body, "life"), "armour": component(Body, "armour")}
combat = Kit("damage", "effects", venom, fields=FIELDS, memory=component(Body, "status"), seed=1)


def main() -> None:
    spider, knight = (
        esper.create_entity(Body("spider", 9)),
        esper.create_entity(Body("knight", 12, armour=50)),
    )
    events = [*combat.run(afflict, knight, effect=VENOM, rounds=2).events]
    while all(body.life for _, body in esper.get_component(Body)):
        events += combat.run(tick, spider, knight).events
        events += combat.run(strike, knight, spider, amount=3).events
    print(*events, sep="\n")


if __name__ == "__main__":
    main()
