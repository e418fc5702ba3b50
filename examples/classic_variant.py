"""Classic with two of the campaign's rules, which make attacks count for more.

rulewright play classic --add examples/classic_variant.py
"""

import rulewright as rw
from rulewright_provinces import Support, convoy_break, defence


@rw.rule(defence)
def distracted_supporters(turn, plan):
    """A unit that supports defends with 0."""
    return 0 if isinstance(plan.order, Support) else None


@rw.rule(convoy_break)
def fragile_convoys(turn, threat):
    """Another power's attack takes a fleet out of its convoy, even if the attack fails."""
    return True if threat.attack.side != threat.victim.side else None
