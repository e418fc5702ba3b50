"""The words of an order, other than the names of provinces."""

from __future__ import annotations

import re

from .._map import ARMY, FLEET, NATIONS, POWERS

_SPELLINGS = {
    "hold": "h hold holds holding held stand stands standing stay stays staying remain remains xxx unordered",
    "advance": "- to into m mv move moves moving moved advance advances advancing attack attacks attacking "
    "go goes going march marches marching sail sails sailing",
    "support": "s sup supp support supports supporting supported",
    "convoy": "c conv convoy convoys convoying convoyed transport transports transporting",
    "retreat": "r ret retreat retreats retreating retreated",
    "disband": "d disband disbands disbanding disbanded remove removes removing removed destroy destroys",
    "build": "b build builds building built",
    "waive": "w waive waives waiving waived",
}
VERBS = {word: verb for verb, words in _SPELLINGS.items() for word in words.split()}
AUXILIARIES = ("is", "will", "shall", "should", "must")
TOWARDS = frozenset(("-", "to", "into"))
KINDS = {"a": ARMY, "army": ARMY, "armies": ARMY, "f": FLEET, "fleet": FLEET, "fleets": FLEET}
NOUNS = frozenset(("army", "fleet", "unit"))
ARTICLES = frozenset(("the", "an", "my", "our", "its", "his", "her", "their", "one", "new"))
OPENINGS = frozenset(("please", "i", "we", "have", "then", "defaults"))
COASTS = {"nc": "nc", "sc": "sc", "ec": "ec", "wc": "wc"}
COMPASS = {"north": "nc", "south": "sc", "east": "ec", "west": "wc", "n": "nc", "s": "sc", "e": "ec"}

NATION = {name.lower(): power for power in POWERS for name in (power, NATIONS[power])}
NATION |= {"britain": "england", "british": "england"}
# These could be other things, such as the English Channel, so they count only where nothing else fits.
NATION_BEGUN = {name[:end]: power for name, power in NATION.items() for end in range(1, len(name) + 1)}

# What judges and game masters write after an order, to say how it went.
RESULTS = frozenset(
    "bounce bounces bounced cut void voided dislodged destroyed annihilated disrupted blocked fail fails "  # noqa: SIM905
    "failed failure succeeds succeeded success successful resolved ok invalid illegal nso nsu".split()
)
SEPARATORS = frozenset((",", ";", ".", "&", "|", "/", "!"))
KEYWORDS = frozenset((*VERBS, *KINDS, *NOUNS, *ARTICLES, "and", "via", "by", "from", "in", "at", "of"))

# Brackets only ever set off a coast or a note, so like quotes and emphasis they count as spaces. The groups
# are a word without its possessive, an arrow, and any other sign.
TOKEN = re.compile(r"([^\W_]+)(?:'s\b)?|([-=]{1,9} ?>|-+|[>→⇒⟶➔➜➡])|(=+|[^\s\"'()\[\]*_`])")
BULLET = re.compile(r"[-*+] |[•·‣◦▪]")
COMPACT = {"sa": ("s", "a"), "sf": ("s", "f"), "ca": ("c", "a")}
COMPACT |= {name: (name[:3], name[3:]) for name in ("spanc", "spasc", "stpnc", "stpsc", "bulec", "bulsc")}
