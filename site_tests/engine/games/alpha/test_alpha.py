from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine import RulesError, TypedDice, exact_odds
from rules_engine.games.alpha.pages import figures
from rules_engine.games.alpha.play import actions, foes
from rules_engine.games.alpha.play.rolls import MakeCheck, Strike, UseTrait
from rules_engine.games.alpha.rules.attack import Readings, Swing, Weapon, armour_cost, attack
from rules_engine.games.alpha.rules.attack_odds import damage_odds, effect_chance
from rules_engine.games.alpha.rules.attributes import Attribute, check_spread
from rules_engine.games.alpha.rules.bodies import read_shape
from rules_engine.games.alpha.rules.characters import Party, Trait
from rules_engine.games.alpha.rules.checks import check_chance, contest_chance
from rules_engine.games.alpha.rules.magic import drain
from rules_engine.games.alpha.rulings import AlphaRulings
from site_tests.engine.support import Play, pct

PLACES = {place.name: place for place in Swing().shape}
D2, D3, D4 = Weapon.LIGHT, Weapon.HEAVY, Weapon.HEAVY_TWO_HANDED
SAMPLE = (-1, 2, 1, 0, -2, 0)


def brand(*more):
    return Play(Party(), AlphaRulings(), actions.Create(name="Brand"), *more)


def test_there_are_360_legal_spreads():
    legal = []
    for scores in product(range(-2, 3), repeat=6):
        with suppress(RulesError):
            check_spread(scores)
            legal.append(scores)
    assert len(legal) == 360
    assert SAMPLE in legal
    assert {sum(scores) for scores in legal} == {0}


@pytest.mark.parametrize(
    ("modifier", "sixths"),
    [
        (-2, [3, 2, 1, 0, 0]),
        (-1, [4, 3, 2, 1, 0]),
        (0, [5, 4, 3, 2, 1]),
        (1, [6, 5, 4, 3, 2]),
        (2, [6, 6, 5, 4, 3]),
        (4, [6, 6, 6, 6, 5]),
        (5, [6, 6, 6, 6, 6]),
    ],
)
def test_checks(modifier, sixths):
    assert [6 * check_chance(modifier, difficulty) for difficulty in range(2, 7)] == sixths


def test_advantage_and_the_double_six():
    assert check_chance(2, 6, True) == Fraction(3, 4)
    assert check_chance(-2, 5, True) == Fraction(1, 36)


def test_contests():
    plain = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    with_advantage = [0, 11, 31, 58, 90, 125, 161, 186, 202, 211, 215, 216]
    assert [36 * contest_chance(lead) for lead in range(-5, 7)] == plain
    assert [216 * contest_chance(lead, True) for lead in range(-5, 7)] == with_advantage


def test_hit_locations_and_their_aimed_bands():
    found = {name: (pct(effect_chance(Swing(), p)), *p.aimed) for name, p in PLACES.items()}
    assert found == {
        "legs": (20, 1, 8),
        "torso": (35, 2, 15),
        "arms": (30, 9, 20),
        "neck": (5, 17, 18),
        "head": (10, 17, 20),
    }


def test_damage_by_weapon_plain_aimed_and_on_armour():
    def mean(weapon, **more):
        return damage_odds(Swing(weapon=weapon, **more), landed=True).mean

    assert [mean(weapon) for weapon in Weapon] == [1.5, 2, 2, 2.5]
    assert [mean(each, aim=PLACES["head"]) for each in (D2, D3, D4)] == [0, Fraction(1, 3), 0.75]
    assert mean(D2, armour=frozenset(PLACES)) == 0.5
    assert mean(D2, strength=2) == 1.5
    assert mean(D2, strength=2, readings=Readings(strength_damage=True)) == 3.5
    assert mean(D2, aim=PLACES["head"], readings=Readings(aimed_minimum=True)) == 1
    assert mean(D4, aim=PLACES["head"], readings=Readings(aim_or_miss=True)) == Fraction(3, 20)
    assert [armour_cost(covered) for covered in range(6)] == [0, 1, 1, 2, 2, 3]


def test_aiming_never_hurts_the_head_more_often():
    aimed = [Swing(weapon=each, aim=PLACES["head"]) for each in (D2, D3, D4)]
    hurts_head = [row[2] for row in figures.aiming().rows[1::2]]
    assert list(map(pct, hurts_head)) == [0, 6.67, 10]
    assert [pct(effect_chance(swing, PLACES["head"])) for swing in aimed] == [20, 20, 20]
    assert [pct(damage_odds(s, landed=True).at_least(1)) for s in aimed] == [0, 33.33, 50]


def test_felling_a_foe():
    hits = [round(float(figures.to_fell(each, landed=True)), 2) for each in (D2, D3, D4)]
    assert hits == [6.89, 5.33, 4.40]
    assert [round(float(figures.to_fell(each)), 1) for each in (D2, D3, D4)] == [16.5, 12.8, 10.6]


def test_the_shown_odds_are_those_of_the_whole_attack():
    swing = Swing(1, 2, D4, True, PLACES["arms"], frozenset({"arms", "head", "legs"}))
    walked = exact_odds(lambda dice: (blow := attack(dice, swing).blow) and blow.damage)
    walked[0] += walked.pop(None)
    assert damage_odds(swing) == walked
    assert attack(TypedDice("4 4"), Swing()).blow is None


def test_drain_takes_each_point_from_the_highest_score():
    assert drain(SAMPLE, 3, Attribute.STR) == (-1, 0, 0, 0, -2, 0)
    assert drain(SAMPLE, 2, Attribute.STA) == (-1, 1, 0, 0, -2, 0)
    assert drain(SAMPLE, 30, Attribute.STR) == (-5,) * 6
    with pytest.raises(RulesError, match="spell fails"):
        drain(SAMPLE, 31, Attribute.STR)


def test_casting_leaves_hit_points_alone_and_rest_lifts_it():
    play = brand(actions.InventSpell(name="Shove", cost=4), actions.Cast(), actions.Practise())
    (caster,) = play.state.characters
    assert (sum(caster.current), caster.hit_points, caster.spells[0].cost) == (-4, 11, 3)
    play(actions.Rest())
    assert play.state.characters[0].current == SAMPLE


def test_a_trait_gives_advantage_and_one_sure_success_a_day():
    play = brand(actions.AddTrait(pick="your own", name="Lucky"), UseTrait())
    with pytest.raises(RulesError, match="used today"):
        play(UseTrait())
    assert play(MakeCheck(attribute="wil", trait="lucky"), "1 4") == "Success"
    play(actions.Rest())
    assert play(UseTrait()) == "Success"


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([actions.LearnSkill(pick="advanced biochemistry")], "needs int"),
        ([actions.Train(attribute="str")] * 4, r"to \+5"),
        ([actions.AddTrait(pick="your own", name=name) for name in "ABCD"], "3 traits"),
        ([actions.Create(name="Ox", speed=2)], r"Change \+2 to −1"),
    ],
)
def test_what_is_not_allowed_says_why(steps, reason):
    with pytest.raises(RulesError, match=reason):
        brand(*steps)


def test_an_attack_from_the_sheet_meets_the_foes_body_and_armour():
    play = brand(
        foes.SaveShape(name="Snake", table="1-15 coils\n16+ head: daze"),
        foes.AddFoe(name="Adder", hit_points=4, speed=2, body="snake", armour="coils"),
    )
    assert play(Strike(who="Brand", target="Adder"), "3 3 15 2") == "1 to the coils"
    play(actions.Harm(who="Adder", kind="harm that bypasses hp", injury="Crushed"))
    adder = play.state.characters[-1]
    assert (adder.hit_points, adder.injuries) == (3, ("Crushed",))


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("1-9 body\n11-20 head", "No row covers 10"),
        ("1-10 body\n10-20 head", "Two rows cover 10"),
        ("1-21 body", "not on a d20"),
    ],
)
def test_a_body_shape_is_checked(table, fault):
    with pytest.raises(RulesError, match=fault):
        read_shape(table)


_CHANGES = st.sampled_from(["use: up 1", "misuse: down 1"])
_ACTIONS = st.one_of(
    st.builds(
        actions.Harm, kind=st.sampled_from(["lose hp", "regain hp"]), points=st.integers(1, 9)
    ),
    st.builds(actions.Train, attribute=st.sampled_from(Attribute), change=_CHANGES),
    st.builds(actions.Cast, ties=st.sampled_from(Attribute)),
    st.sampled_from([actions.Rest(), actions.Practise(), Strike(who="Ogre", target="Brand")]),
)


@given(st.integers(1, 20), st.lists(_ACTIONS, min_size=40))
def test_no_sequence_reaches_an_illegal_state(cost, steps):
    play = brand(actions.InventSpell(name="Shove", cost=cost), foes.AddFoe(name="Ogre"))
    for seed, action in enumerate(steps):
        with suppress(RulesError):
            play(action, seed=seed)
        hero = play.state.characters[0]
        assert all(-5 <= a <= b <= 5 for a, b in zip(hero.current, hero.scores, strict=True))
        assert 0 <= hero.hit_points <= 10 + hero.scores[2]
        assert hero.spells[0].cost >= 1


def test_a_blow_that_armour_stops_has_no_effect():
    swing = Swing(armour=frozenset({"head"}))
    blows = [attack(TypedDice([6, 1, 20, face]), swing).blow for face in (1, 2)]
    assert [(blow.damage, blow.has_effect) for blow in blows] == [(0, False), (1, True)]


def test_a_character_has_three_traits_and_no_negative_hit_points():
    character = brand().state.characters[0]
    traits = tuple(Trait(name) for name in "abcd")
    assert len(replace(character, traits=traits[:3]).traits) == 3
    for impossible in ({"traits": traits}, {"damage": 12}):
        with pytest.raises(RulesError):
            replace(character, **impossible)
