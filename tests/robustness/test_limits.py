import pytest

import rulewright as rw
from robustness.excess import CASES

# The others take a second or so to prepare or refuse.
QUICK = {
    "a_scenario_of_a_gigabyte",
    "a_mapping_that_contains_itself",
    "one_long_order",
    "thorns_against_thorns",
}


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in CASES]
)
def test_input_past_a_limit_is_refused_by_that_limit(name, tmp_path):
    limit, case = CASES[name]
    call = case(tmp_path)
    with pytest.raises(rw.LimitExceeded) as caught:
        call()
    assert caught.value.limit == limit
    assert len(str(caught.value)) < 500


def test_every_limit_has_a_case():
    limits = {
        name
        for game in ("skirmish", "campaign", "classic", "expedition")
        for name in rw.assemble(game).limits
    }
    # Orders past `spare_orders` are refused one by one, and no input sets how many `guesses` are needed.
    assert {limit for limit, _ in CASES.values()} == limits - {"spare_orders", "guesses"}


@pytest.mark.parametrize(("limit", "enough"), [("units", 12), ("cells", 154), ("nesting", 3)])
def test_a_host_can_set_a_limit_exactly(limit, enough):
    rw.assemble("skirmish", limits={limit: enough}).start("island")
    with pytest.raises(rw.LimitExceeded, match=f"past the limit of {enough - 1}"):
        rw.assemble("skirmish", limits={limit: enough - 1}).start("island")
