"""A little board to set examples up on."""

import rulewright as rw

RULES = rw.assemble("skirmish")


def plains(**terrain):
    """A 7 by 7 map of plains, with other letters on some cells."""
    return "\n".join(" ".join(terrain.get(f"{c}{r}", "P") for c in "abcdefg") for r in range(1, 8))


def unit(id, at, facing="n", **more):
    return {"id": id, "kind": id.split("-")[0], "at": at, "facing": facing, **more}


class Table:
    """The first unit given is the one to act. A duck and a robot wait in far corners unless given."""

    def __init__(self, *units, rules=RULES, terrain=None, **keys):
        kinds = {entry["kind"] for entry in units}
        spare = [entry for entry in (unit("duck", "g7"), unit("robot-9", "g1")) if entry["kind"] not in kinds]
        scenario = {
            "map": plains(**terrain or {}),
            "units": [*units, *spare],
            "acting": units[0]["id"],
            **keys,
        }
        self.rules, self.state, self.events = rules, rules.start(scenario, seed=1), ()

    def play(self, order=(), *dice):
        rng = rw.ScriptedRng(dice)
        result = self.rules.step(self.state, order, rng=rng)
        assert rng.remaining == ()
        self.state, self.events = result.state, result.events
        return self

    def wait_for(self, actor):
        while self.rules.actors(self.state) != (actor,):
            self.play()
        return self

    def refusal(self, order):
        (refusal,) = self.rules.check(self.state, order)
        assert order not in self.listed()
        return refusal

    def accepts(self, order):
        return self.rules.check(self.state, order) == []

    def listed(self):
        (actor,) = self.rules.actors(self.state)
        return [str(order) for order in self.rules.legal_orders(self.state, actor)]

    @property
    def view(self):
        return self.rules.view(self.state)

    def __getitem__(self, id):
        return self.view["units"][id]
