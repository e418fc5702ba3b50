"""Plugins written as pluggy's own manual has it behave as it says, or are refused with the reason."""

import functools
import sys

import pluggy
import pytest

import rulewright as rw
from core import race
from core.race import stride

impl = pluggy.HookimplMarker("rulewright")


def cells(*added):
    """How far the hare runs on a roll of 2."""
    rules = rw.assemble(race, add=added)
    return rules.step(rules.start(), "hare run", rng=rw.ScriptedRng([2])).events[0]["cells"]


def add_one(dash):
    dash["cells"] += 1


class MarkedAboveStatic:
    @rw.rule(stride)
    @staticmethod
    def wind(turn, dash):
        add_one(dash)


class PlainAboveClassmethod:
    @impl
    @classmethod
    def stride(cls, dash):
        add_one(dash)


class MarkedBelowStatic:
    @staticmethod
    @impl
    def stride(dash):
        add_one(dash)


class Defaulted:
    @impl
    def stride(self, dash, bonus=1, *args, **kwargs):
        dash["cells"] += bonus


class KeywordOnly:
    @rw.rule(stride)
    def wind(self, turn, *, dash, bonus=1):
        dash["cells"] += bonus


class Optional:
    @impl(optionalhook=True)
    def stride(self, *, dash):
        add_one(dash)

    @impl(optionalhook=True)
    def damage_stage(self, hit):
        raise AssertionError


class Partial:
    def __init__(self):
        self.wind = impl(specname="stride")(functools.partial(lambda dash, by: add_one(dash), by=1))


class OldWrapper:
    @impl(hookwrapper=True)
    def stride(self, dash):
        outcome = yield
        outcome.get_result()
        add_one(dash)


@pytest.mark.parametrize(
    "plugin",
    [
        MarkedAboveStatic,
        PlainAboveClassmethod,
        MarkedBelowStatic,
        Defaulted,
        KeywordOnly,
        Optional,
        Partial,
        OldWrapper,
    ],
)
def test_it_runs(plugin):
    assert cells(plugin()) == 3


def test_a_wrapper_catches_what_the_rules_inside_raise():
    @rw.rule(stride)
    def trip(turn, dash):
        raise KeyError

    @rw.rule(stride, phase="base", before="race.die")
    @impl(wrapper=True)
    def recover(dash):
        try:
            yield
        except KeyError:
            dash["cells"] = 1

    assert cells(trip, recover) == 1


@pytest.mark.filterwarnings("ignore::pluggy.PluggyTeardownRaisedWarning")
@pytest.mark.parametrize(("yields", "words"), [(0, "returned first"), (2, "yielded again")])
@pytest.mark.parametrize("style", ["wrapper", "hookwrapper"])
def test_a_wrapper_that_does_not_yield_once_is_blamed(style, yields, words):
    @impl(specname="stride", **{style: True})
    def odd():
        for _ in range(yields):
            yield

    with pytest.raises(rw.RuleError, match=words) as caught:
        cells(odd)
    assert rw.culprit(caught.value) == "local.odd"


class Waiting:
    @impl
    async def stride(self, dash): ...


@pytest.mark.parametrize(("plugin", "reason"), [(Waiting(), "is async"), (Defaulted, "Add an instance")])
def test_it_is_refused_with_the_reason(plugin, reason):
    with pytest.raises(rw.AssemblyError, match=reason):
        cells(plugin)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a distribution, given its entry points and its files."""

    def install(name, points, **modules):
        (info := tmp_path / name / f"{name}-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[rulewright]\n{points}\n")
        for module, text in modules.items():
            (tmp_path / name / f"{module}.py").write_text(text)
            monkeypatch.delitem(sys.modules, module, raising=False)
            imported.append(module)
        monkeypatch.syspath_prepend(tmp_path / name)

    imported = []
    yield install
    for module in imported:
        sys.modules.pop(module, None)


PLAIN = "import rulewright as rw\n@rw.hookimpl\ndef stride(dash): dash['cells'] += 1\n"
MARKED = "import rulewright as rw, core.race\n@rw.rule(core.race.stride)\ndef blow(turn, dash): pass\n"


def test_a_re_exported_implementation_runs(install):
    install("gale", "gale = gale", gale="from gale_impl import stride", gale_impl=PLAIN)
    assert cells("gale") == 3


def test_a_re_exported_rule_is_not_left_out_in_silence(install):
    line = "import rulewright as rw\nfrom gale_impl import blow\n"
    modules = {
        "gale": line,
        "gust": line + "WIND = rw.Setting('gust.wind', 1)",
        "calm": line + "@rw.hookimpl\ndef stride(turn, dash): blow(turn, dash)",
    }
    install("gale", "\n".join(f"{name} = {name}" for name in modules), gale_impl=MARKED, **modules)
    with pytest.raises(rw.AssemblyError, match=r"imports the rule blow .*parts=\[gale_impl\]"):
        cells("gale")
    with pytest.raises(rw.AssemblyError, match="It imports the rule blow"):
        cells("gust")
    assert cells("calm") == 2  # It imports the rule to call it.


def test_an_entry_point_may_name_an_attribute_and_may_not_have_a_dot(install):
    source = (
        "import types, gale_impl\nclass Winds:\n    north = types.SimpleNamespace(stride=gale_impl.stride)"
    )
    install("gale", "gale = gale:Winds.north\nmy.gale = gale_impl", gale=source, gale_impl=PLAIN)
    assert "gale.stride" in [rule.id for rule in rw.assemble(race, add=["gale"]).running_order]
    with pytest.raises(rw.AssemblyError, match="Call its entry point 'my_gale'"):
        cells("my.gale")


@pytest.mark.parametrize("points", ["bad = no such thing!", "bad", "bad =", "bad = absent", "bad = quits"])
def test_a_broken_entry_point_stops_no_other_game(install, points):
    install("bad", points, quits="raise SystemExit")
    assert rw.assemble("skirmish").name == "skirmish"
    assert cells() == 2
    with pytest.raises(rw.AssemblyError, match="'bad'"):
        cells("bad")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Annotations are lazy from Python 3.14.")
def test_annotations_may_name_what_only_a_type_checker_imports():
    @rw.hook
    def gust(turn: rw.Turn, wind: Wind) -> None: ...  # noqa: F821

    @rw.rule(stride)
    def blow(turn: rw.Turn, dash: Dash) -> None:  # noqa: F821
        add_one(dash)

    assert cells(gust, blow) == 3
