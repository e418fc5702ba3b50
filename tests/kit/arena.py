"""A host's own classes, and kits over them."""

from dataclasses import dataclass, field
from pathlib import Path

from rulewright.kit import Kit

EXAMPLES = Path(__file__).parents[2] / "examples"
FIELDS = {"kind": "name", "hp": "fighter.hp", "armour": "fighter.defense"}


@dataclass
class Fighter:
    hp: int
    defense: int = 0


@dataclass
class Entity:
    name: str
    fighter: Fighter
    status: dict = field(default_factory=dict)
    at: object = None


def entity(name, hp=10, defense=0, at=None, **status):
    return Entity(name, Fighter(hp, defense), status, at)


def kit(*rules, more=(), **options):
    return Kit("damage", *rules, fields=FIELDS | dict(more), **{"memory": "status", "seed": 1, **options})
