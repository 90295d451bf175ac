"""Inputs that hold dice: what they roll, their odds, and what is refused."""

from fractions import Fraction

import pytest
import yaml

from rules_engine import RulesError, TypedDice
from rules_engine.rules.checks import check_rule
from rules_engine.rules.odds.chances import rule_odds
from rules_engine.rules.play import play
from rules_engine.rules.reading import RuleFault, Setting, read_rule, with_dice
from rules_engine.rules.sweeps import sweep, versions_of

STRIKE = read_rule(
    yaml.safe_load("""
ask: {weapon: {type: dice, default: 1d8}, crit: check}
dice:
  harm: weapon + if(crit, weapon, 0)
outcomes:
  count(harm, 1) > 0: Graze with {weapon}.
  harm * 2 >= 12: Wound.
  otherwise: Scratch.
then:
  Again: {reroll: {harm: [1]}}
""")
)


@pytest.mark.parametrize(
    ("weapon", "crit", "faces", "harm", "says"),
    [
        ("1d8", 0, "7", 7, "Wound"),
        ("1d8", 1, "7 1", 8, "Graze with 1d8"),
        ("2d6+1 slashing", 1, "2 3 4 5", 16, "Wound"),
        ("3", 1, "", 6, "Wound"),
        ("", 1, "", 0, "Scratch"),
    ],
)
def test_a_name_rolls_its_dice_each_time(weapon, crit, faces, harm, says):
    rule, dice = with_dice(STRIKE, {"weapon": weapon}), TypedDice(faces)
    roll = play(rule, rule.given({"crit": crit}), dice)
    dice.finish()
    assert (roll.totals["harm"], roll.said(roll.outcome)[0]) == (harm, says)


def test_the_odds_are_those_of_separate_dice():
    rule = with_dice(STRIKE, {"weapon": "1d4"})
    odds = rule_odds(rule, rule.given({"crit": 1})).outcomes
    assert [*odds.values()] == [Fraction(7, 16), Fraction(6, 16), Fraction(3, 16)]


def test_a_characters_dice_need_no_asking_and_stand_in_brackets():
    setting = Setting(["level"], dice={"hit_die": "1d8", "unused": "1d4"})
    rule = with_dice(read_rule({"dice": "hit_die * 2"}, setting), {"hit_die": "1d6+1"})
    assert ([*rule.dice_asks], rule.asks, rule.borrows) == (["hit_die"], {}, {})
    assert play(rule, rule.given(), TypedDice("4")).totals == {"roll": 10}


def test_a_rule_is_read_once_for_the_same_dice():
    assert with_dice(STRIKE, {"weapon": "1d8"}) is STRIKE
    assert with_dice(STRIKE, {"weapon": "2d4"}) is with_dice(STRIKE, {"weapon": "2d4"})


@pytest.mark.parametrize("text", ["sword", "1d", "1d0", "99999d6", "1d6) + (2", "crit", "1+" * 50])
def test_text_that_is_not_dice_is_refused(text):
    with pytest.raises(RulesError):
        with_dice(STRIKE, {"weapon": text})


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("{ask: {arm: {type: dice, default: big}}, dice: arm}", ("ask", "arm", "default")),
        ("{ask: {arm: {type: dice, max: 3}}, dice: arm}", ("ask", "arm", "max")),
        ("{ask: {arm: dice}, dice: {arm: 1d6}}", ("dice", "arm")),
        ("{ask: {arm: dice}, dice: 1d6, outcomes: {arm > 2: Hit}}", ("outcomes", "arm > 2")),
    ],
)
def test_a_mistake_is_found_at_its_place(text, route):
    with pytest.raises(RuleFault) as refusal:
        read_rule(yaml.safe_load(text))
    assert refusal.value.route == route


def test_a_reroll_is_allowed_as_often_as_it_has_a_die():
    assert rule_odds(STRIKE, STRIKE.given({"crit": 1}), ["Again"]).taken == {
        "Again": Fraction(15, 64)
    }


def test_what_other_dice_could_bring_is_not_called_impossible():
    assert not check_rule(read_rule(STRIKE.data | {"ask": {"weapon": "dice", "crit": "check"}}))


def test_a_sweep_holds_its_dice():
    versions = versions_of([("", STRIKE)], {"Weapon": "1d4"})
    odds = [each.outcomes["Wound"] for (each,) in sweep(versions, "crit").results]
    assert odds == [0, Fraction(6, 16)]
    with pytest.raises(RulesError, match="cannot be swept"):
        sweep(versions, "weapon")
