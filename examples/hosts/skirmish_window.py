"""A skirmish against a bot, in a pygame window.

    python examples/hosts/skirmish_window.py [SCENARIO] [--side robots] [--add house_rule.py]

It holds no rule. The lit cells are ``legal_orders``, the percentages are ``odds``, and the board is ``view``.
"""

import argparse

import pygame
from pygame import Vector2

import rulewright as rw
from rulewright import bots, hooks

SIZE, PANEL = (960, 800), pygame.Rect(580, 20, 360, 760)
PAPER, INK, GREY, LIT, RED = "#f6f2e8", "#22252b", "#6b6f76", "#ffd23f", "#c0262d"
ANGLES = {"n": -90, "ne": -30, "se": 30, "s": 90, "sw": 150, "nw": 210}


class Window:
    def __init__(self, match, side):
        self.match, self.rules, self.side = match, match.rules, side
        self.screen = pygame.display.set_mode(SIZE)
        self.fonts = {size: pygame.Font(None, size) for size in (17, 22, 32)}
        self.log = []
        self.refresh()

    def refresh(self):
        """Ask the rule set what there is to show, and what the player may do."""
        state = self.match.state
        self.view = self.rules.view(state, self.side)
        picture = rw.Picture(self.view)
        self.rules.query(None, hooks.draw, picture)
        self.colours = {mark["name"]: mark["colour"] for mark in picture.marks if mark["type"] == "terrain"}
        self.choices = {}  # Described orders, by the cell and the facing in which they end.
        for actor in self.rules.actors(state, self.side):
            for order in self.rules.legal_orders(state, actor):
                told = self.rules.describe(state, order)
                self.choices.setdefault((told["destination"], told["facing"]), []).append(told)
        cells = self.view["board"]["cells"].values()
        width, height = (max(cell[axis] for cell in cells) + 1.2 for axis in "xy")
        self.scale = min((PANEL.left - 40) / width, PANEL.height / height, 120)
        self.select(next(iter(self.choices), None))

    def select(self, choice):
        self.chosen, self.buttons = choice, []
        self.offers = [(told, self.odds(told)) for told in self.choices.get(choice, ())]

    def odds(self, told):
        """A line for each way that the order can end, saying what sets it apart from the others."""
        try:
            branches = self.rules.odds(self.match.state, told["text"], side=self.side)
        except rw.TooManyOutcomes:
            return ["Too many outcomes to list."]
        stories = [[event["sentence"] for event in branch.events_for(self.side)] for branch in branches]
        shared = set(stories[0]).intersection(*stories) if len(stories) > 1 else ()
        return [
            f"{float(branch.probability):.0%}  {' '.join(line for line in story if line not in shared)}"
            for branch, story in zip(branches, stories, strict=True)
            if len(stories) > 1 or told.get("target")
        ]

    def play(self, orders):
        self.log += [event["sentence"] for event in self.match.play(orders).events_for(self.side)]
        self.refresh()

    def click(self, point):
        for box, order in self.buttons:
            if box.collidepoint(point):
                return self.play({self.side: order})
        nearest = min(self.choices, key=lambda choice: self.place(*choice).distance_to(point), default=None)
        if nearest and self.place(nearest[0]).distance_to(point) < self.scale * 0.55:
            self.select(nearest)

    def let_bot_play(self):
        state = self.match.state
        if state.outcome is None and not self.choices:
            side = state.side_of(self.rules.actors(state)[0])
            self.play({side: bots.choose(self.rules, state, side, "greedy")})

    def place(self, cell, facing=None):
        """Where a cell's centre is on the screen, or the middle of the edge that faces one way."""
        found = self.view["board"]["cells"][cell]
        centre = Vector2(found["x"] + 0.6, found["y"] + 0.6) * self.scale + (20, 20)
        return centre + Vector2(self.scale * 0.36, 0).rotate(ANGLES[facing]) if facing else centre

    def polygon(self, colour, centre, radius, angles, width=0):
        corners = [centre + Vector2(radius * self.scale, 0).rotate(angle) for angle in angles]
        pygame.draw.polygon(self.screen, colour, corners, width)

    def arrow(self, colour, centre, radius, facing):
        self.polygon(colour, centre, radius, [ANGLES[facing] + corner for corner in (-140, 0, 140)])

    def write(self, text, size, colour=INK, wrap=0, **anchor):
        image = self.fonts[size].render(text, True, colour, wraplength=wrap)
        return self.screen.blit(image, image.get_rect(**anchor))

    def draw(self):
        self.screen.fill(PAPER)
        lit = {cell for cell, _ in self.choices}
        for name, cell in self.view["board"]["cells"].items():
            self.polygon(
                self.colours.get(cell["terrain"], "#d9b8d9"), self.place(name), 0.56, range(0, 360, 60)
            )
            if name in lit:
                self.polygon(LIT, self.place(name), 0.53, range(0, 360, 60), 5)
            self.write(name, 17, GREY, center=self.place(name))
        for id, unit in self.view["units"].items():
            centre, own = self.place(unit["at"]), unit["side"] == self.side
            colour = "white" if own else INK
            self.polygon(colour, centre, 0.36, range(0, 360, 15))
            self.arrow(colour, self.place(unit["at"], unit["facing"]), 0.2, unit["facing"])
            if unit.get("shielded"):
                self.polygon("#1d5fd1", centre, 0.4, range(0, 360, 15), 3)
            label = id[:5] if id == unit["kind"] else f"{id[0]}{id[-2:]}"
            self.write(label, 17, INK if own else "white", midbottom=centre + Vector2(0, 1))
            self.write(str(unit["hp"]), 17, INK if own else "white", midtop=centre + Vector2(0, 1))
        for choice, orders in self.choices.items():
            acts = any(told.get("target") for told in orders)
            size = 0.2 if choice == self.chosen else 0.13 if acts else 0.08
            self.arrow(RED if acts else INK, self.place(*choice), size, choice[1])
        self.draw_panel()

    def draw_panel(self):
        outcome, left = self.view["outcome"], PANEL.left
        title = (
            f"Winner: {', '.join(outcome['winners']) or 'none'}" if outcome else f"Round {self.view['turn']}"
        )
        top = self.write(title, 32, topleft=PANEL.topleft).bottom + 8
        hint = "Click an arrow in a lit cell, then an order. Large red arrows have an action."
        hint = outcome["reason"] if outcome else hint if self.choices else "The bot is playing."
        top = self.write(hint, 22, GREY, PANEL.width, topleft=(left, top)).bottom + 14
        self.buttons = []
        for told, odds in self.offers:
            box = pygame.draw.rect(self.screen, LIT, (left, top, PANEL.width, 32), border_radius=6)
            self.write(told["text"], 22, midleft=(left + 10, box.centery))
            self.buttons.append((box, told["text"]))
            top = box.bottom + 6
            for line in odds:
                top = self.write(line, 22, INK, PANEL.width - 10, topleft=(left + 10, top)).bottom + 6
        bottom = PANEL.bottom
        for line in reversed(self.log[-30:]):
            if bottom > top + 60:
                bottom = self.write(line, 22, GREY, PANEL.width, bottomleft=(left, bottom)).top - 4

    def run(self):
        """Until the window is closed. The bot gives one order at each tick, so that it can be followed."""
        tick = pygame.event.custom_type()
        pygame.time.set_timer(tick, 250)
        while True:
            self.draw()
            pygame.display.flip()
            event = pygame.event.wait()
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(event.pos)
            elif event.type == tick:
                self.let_bot_play()


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Play a skirmish against a bot.")
    parser.add_argument("scenario", nargs="?", help="a bundled name or a file")
    parser.add_argument("--side", choices=["animals", "robots"], default="animals")
    parser.add_argument("--add", action="append", default=[], help="a house rule's file, or a plugin")
    parser.add_argument("--seed")
    options = parser.parse_args(arguments)
    try:
        match = rw.Match(rw.assemble("skirmish", add=options.add), options.scenario, options.seed)
    except rw.RulewrightError as error:
        parser.exit(2, f"{error}\n")
    pygame.init()
    pygame.display.set_caption("Skirmish")
    Window(match, options.side).run()


if __name__ == "__main__":
    main()
