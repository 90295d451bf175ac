"""Moves, and the values that they borrow from a character."""

import json
from fractions import Fraction
from itertools import product

import pytest

from rules_engine import RulesError, TypedDice
from rules_engine.basics.rule.form import rule_in
from rules_engine.basics.rule.moves import bare_preset, check_move, move_preset
from rules_engine.rules.odds.chances import rule_odds
from rules_engine.rules.play import play
from rules_engine.rules.views import stakes
from rules_engine.tools.screens.request import Press
from site_tests.build.sheet_players import book, carrying, lender, player
from site_tests.engine.reader import Reader

SHEET = (
    "fields: {grit: {default: 2}, pack: {type: list, from: gear.csv}, part: {formula: 6 / grit}}"
)
GEAR = "Name,Weight\nTorch,0.5\nAnvil,1200\nSack,varies"
COUNTS = {"0": "Miss", "1": "Weak hit", "2": "Strong hit"}


def move(dice, **request):
    preset = move_preset("Try", dice, {"4-": "No", "5+": "Yes"})
    return Reader("dice.rule", preset=preset, **request)


def with_values(dice, values, outcomes=None):
    rule = rule_in(move_preset("Try", dice, outcomes) if outcomes else bare_preset("Try", dice))
    return rule, rule.given(values)


def test_a_touched_input_resets_for_another_character_or_another_value(tmp_path):
    sheet = player(tmp_path, SHEET, gear=GEAR)
    ada = [lender(sheet)]
    reader = move("1d6 + grit", lenders=ada)
    reader.drafts["inputs"] = {"with_grit": "3"}
    assert (
        "Ada's grit is 2, but this roll has 3.Odds of 1d6 + 3"
        in reader.send(lenders=ada).page.words
    )
    bo = [lender(sheet.press("Create", name="Bo"))]
    assert "Bo's grit is 2.Odds of 1d6 + 2" in reader.send(lenders=bo).page.words
    reader.drafts["inputs"] = {"with_grit": "3"}
    sheet.press("set-grit", who="bo", value="1")
    assert "Bo's grit is 1.Odds of 1d6 + 1" in reader.send(lenders=[lender(sheet)]).page.words


def test_a_move_reads_the_save_against_the_sheet_as_it_now_is(tmp_path):
    sheet = player(tmp_path, "fields: {str: number}").press("set-str", value="3")
    later = book(tmp_path, "fields: {might: {was: str}, lift: {formula: 2 * might}}").tool("sheet")
    renamed = lender(sheet, preset=json.dumps(later.preset))
    moved = {"text": sheet.save, "pages": {}, "kind": "former", "table": ""}
    for each in (renamed, renamed | {"save": None, "others": [moved]}, renamed | {"who": "gone"}):
        assert "Odds of 1d6 + 3 + 6" in move("1d6 + might + lift", lenders=[each]).page.words


def test_a_move_borrows_fractions_great_numbers_and_doubts(tmp_path):
    sheet = carrying(player(tmp_path, SHEET, gear=GEAR), "torch", "anvil", "sack")
    words = move("1d6 + 1201 - pack_weight", lenders=[lender(sheet)]).page.words
    assert all(each in words for each in ("weight is 1200.5.", "without Sack", "33.3%"))
    reader = move("1d6 + part", lenders=(ada := [lender(sheet.press("set-grit", value="0"))]))
    assert "Part cannot be worked out" in reader.page.words
    assert not reader.send(lenders=ada, press=Press("go")).reply.acted


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">=", "cs<", "cs>="])
@pytest.mark.parametrize("progress", [-6, 0, 1, 5, 10, 11, 14])
def test_a_count_against_a_value_rolls_at_any_value(sign, progress):
    attempt = with_values(f"2d10{sign}(progress)", {"progress": progress}, COUNTS)

    def passes(faces):
        return sum(eval(f"{face} {sign.removeprefix('cs')} {progress}") for face in faces)

    counts = [passes(faces) for faces in product(range(1, 11), repeat=2)]
    chances = [*rule_odds(*attempt).outcomes.values()]
    assert chances == [Fraction(counts.count(n), 100) for n in range(3)]
    assert play(*attempt, TypedDice("1 10")).totals["roll"] == passes([1, 10])


def test_progress_from_nothing_builds_in_a_move_and_on_a_sheet(tmp_path):
    outcomes = json.dumps(COUNTS)
    sheet = f"fields: {{vow: number}}\nrolls: {{End: {{dice: 2d10<(vow), outcomes: {outcomes}}}}}"
    moves = f"""
{{{{ move("Fulfil", "2d10<(progress)", {outcomes}, {{"progress": [0, 10]}}) }}}}

{{{{ move("Swear", "2d10<(vow)", {outcomes}) }}}}"""
    page = book(tmp_path, sheet, moves)
    assert page.faults == []
    assert "0: Miss100%" in page.tool("rule").page.words
    assert "Miss 100%" in page.tool("sheet").press("Create", name="Ada").goes("play").page.words


@pytest.mark.parametrize(
    ("dice", "value", "mean"),
    [("1d6r<(skill)", 1, 3.5), ("1d6ro<=(skill)", 0, 3.5), ("1d10!>=(skill)", 11, 5.5)],
)
def test_a_reroll_that_a_value_rules_out_is_no_fault(dice, value, mean):
    assert rule_odds(*with_values(dice, {"skill": value})).shown["roll"].mean == mean


def test_a_count_that_was_surely_meant_as_a_check_is_still_refused():
    with pytest.raises(RulesError, match=r"write \(3d6\)<=str"):
        rule_odds(*with_values("3d6<=str", {"str": 12}, {"0": "Fail", "1+": "Pass"}))


def test_a_sum_against_a_value_is_a_check_whatever_the_value():
    # Under 5, two d10 must come to 2 or 3. Under 21, they must not come to 20.
    for skill, ways in ((5, 3), (21, 99)):
        odds = rule_odds(*with_values("1 + 2d10<skill", {"skill": skill}))
        assert odds.shown["roll"].exactly(1) == Fraction(ways, 100)


def test_a_borrowed_value_need_not_suit_the_dice_at_one():
    outcomes = {"9-": "No", "10+": "Yes"}
    check_move(move_preset("Try", "(rank - 2)d6", outcomes))
    assert [*rule_in(bare_preset("", "2d10<(progress) + bonus")).borrows] == ["progress", "bonus"]


def test_odds_own_up_to_totals_that_no_outcome_covers():
    assert (
        stakes(*with_values("1d4 + grit", {"grit": 3}, {"2-5": "Hit"})) == "Hit 50%, No outcome 50%"
    )
