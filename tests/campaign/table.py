"""Little campaigns to set examples up on."""

import rulewright as rw

RULES = rw.assemble("campaign")
KINDS = {"E": "army", "F": "fleet", "G": "garrison"}


def sketch_map(borders, cities=""):
    """From text such as ``A-B B-Mar1``. Seas begin with Mar and ports with P. A's city is ``Villa A``."""
    pairs = [border.split("-") for border in borders.split()]
    return [
        {
            "name": name,
            "kind": "sea" if name.startswith("Mar") else "port" if name.startswith("P") else "land",
            "borders": [other for first, other in pairs if first == name],
        }
        | ({"city": f"Villa {name}"} if name in cities.split() else {})
        for name in dict.fromkeys(name for pair in pairs for name in pair)
    ]


class Table:
    """Each side's units are given as ``{name: province}``, and a name's first letter is its kind."""

    def __init__(self, units, borders=None, cities="", owners=None, rules=RULES, reserves=1, **keys):
        owners = owners or {}
        scenario = {
            **({"provinces": sketch_map(borders, cities)} if borders else {"map": "italy"}),
            "sides": [
                {"name": side, "cities": owners.get(side, []), "reserves": reserves}
                for side in units | owners
            ],
            "units": [
                {"name": name, "side": side, "kind": KINDS[name[0]], "at": at}
                for side, own in units.items()
                for name, at in own.items()
            ],
        }
        self.rules, self.state, self.events = rules, rules.start(scenario | keys, seed=1), ()

    def play(self, *orders, lenient=False):
        result = self.rules.step(self.state, orders, lenient=lenient)
        self.state, self.events = result.state, result.events
        return self

    def _unit(self, name):
        found = [unit for id, unit in self.state.units.items() if name in (id, id.partition(" (")[0])]
        assert len(found) <= 1
        return found[0] if found else None

    def at(self, *names):
        """Where each unit is, or None for one that has gone."""
        places = [unit and unit.at for unit in map(self._unit, names)]
        return places[0] if len(names) == 1 else places

    def kind(self, name):
        return self._unit(name).kind

    def event(self, name):
        """What became of a unit's or a side's order."""
        (found,) = [e for e in self.events if e.fields.get("order", "").startswith((f"{name} (", f"{name}:"))]
        return found

    def of_type(self, type):
        return [event for event in self.events if event.type == type]

    def refusal(self, order, side=None):
        (refusal,) = self.rules.check(self.state, order, side)
        return refusal

    def listed(self, name):
        unit = self._unit(name)
        return [str(order) for order in self.rules.legal_orders(self.state, unit.id if unit else name)]

    def city(self, name):
        city = self.rules.view(self.state)["cities"][name]
        return city["owner"], city["siege"]
