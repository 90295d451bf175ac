"""A sheet's numbers are exact, or it says that they are not."""

import json
from fractions import Fraction

import pytest

from macros.problems import Level
from rules_engine.language import Language, speaking
from rules_engine.rules.amounts import amount_in, parts_of, read_by_reader, written
from site_tests.build.sheet_players import (
    another_device,
    book,
    carrying,
    player,
    stepped,
    values,
)

PACK = """fields:
  pack: {type: list, from: gear.csv}
  load: {formula: pack_weight}
  worth: {formula: pack_price}
"""
GEAR = "Name,Weight,Price\nTorch,0.5,5 sp\nRope,1.5,2 gp\nAxe,2,25 sp\n"


def test_a_track_with_a_default_keeps_it_as_its_maximum(tmp_path):
    sheet = """fields: {hp: {type: track, default: 10}}
buttons: {Hurt: {set: {hp: hp - 3}}, Heal: {set: {hp: hp + 99}}}"""
    reader = player(tmp_path, sheet).press("do-hurt")
    assert "7/10" in reader.page.words
    assert "10/10" in reader.press("do-heal").page.words


def test_a_number_that_became_a_track_keeps_its_maximum_when_hurt(tmp_path):
    save = player(tmp_path, "fields: {hp: number}").press("set-hp", value="12").save
    reader = book(tmp_path, "fields: {hp: track}").tool("sheet", save=save)
    assert values(stepped(reader, "hp", -3), "hp", "hp_max") == [9, 12]


def test_a_character_whom_a_release_left_at_7_of_7_can_heal(tmp_path):
    hero = {"name": "Ada", "id": "a", "entries": [{"key": "hp", "text": "7", "items": []}]}
    state = {"characters": [hero]}
    save = json.dumps({"format": 1, "save": "dice.sheet", "version": 1, "state": state, "log": []})
    reader = book(tmp_path, "fields: {hp: {type: track, default: 10}}").tool("sheet", save=save)
    assert "7/10" in reader.page.words


def test_weights_and_mixed_coins_sum_exactly(tmp_path):
    reader = carrying(player(tmp_path, PACK, gear=GEAR), *["torch"] * 3)
    assert values(reader, "load", "worth") == [Fraction(3, 2), Fraction(3, 2)]
    assert "Load 1.5" in reader.page.words
    carrying(reader, "torch", "rope", "rope", "axe", "axe")
    assert values(reader, "load", "worth") == [9, 11]


@pytest.mark.parametrize(
    ("heading", "cells", "total"),
    [
        ("Weight", ["0.1", "0.2", ".7"], 1),
        ("Weight", ["1/2", "½", "1½", "2 1/4", "1/20"], Fraction(24, 5)),
        ("Weight", ["1/3", "⅓", "1/3"], 1),
        ("Weight", ["0,5", "1,25", "2"], Fraction(15, 4)),
        ("Weight", ["0,5", "1,125"], Fraction(13, 8)),
        ("Weight", ["1/4 lb.", "5 lb. (full)", "2 lbs", "—", "-", "8 oz"], Fraction(31, 4)),
        ("Weight", ["2 kg", "250 g"], Fraction(9, 4)),
        ("Weight", ["-2", "−0.5", "+1"], Fraction(-3, 2)),
        ("Weight", ["—", "—", "—", "1"], 1),
        ("Price", ["1,200 gp", "5 SP", "1 cp", "2 pp", "1 ep"], Fraction("1221.01")),
        ("Price", ["1 gp 5 sp", "2 gp, 3 cp", "4", "1/2 gp"], Fraction("8.03")),
        ("Price", ["5 sp", "25 sp"], 30),
        ("Price", ["5 sp", "25 cp"], Fraction(15, 2)),
        ("Price", ["1.200 gp", "0,5 gp", "5 sp"], 1201),
        ("Price", ["$1.10", "$2.20", "1 200"], Fraction("1203.3")),
    ],
)
@pytest.mark.parametrize("mark", ",;")
def test_a_column_is_summed_as_people_write_it(tmp_path, heading, cells, total, mark):
    rows = "".join(f'Item {n}{mark}"{cell}"\n' for n, cell in enumerate(cells))
    sheet = f"fields:\n  pack: {{type: list, from: gear.csv}}\n  sum: {{formula: pack_{heading}}}"
    reader = player(tmp_path, sheet, gear=f"Name{mark}{heading}\n{rows}")
    carrying(reader, *(f"item-{n}" for n in range(len(cells))))
    assert values(reader, "sum") == [total]
    assert "added up without" not in reader.page.words


@pytest.mark.parametrize("cell", ["varies", "1d4", "2-5", "3 stone", "1k", "11 + Dex"])
def test_a_sum_says_what_it_could_not_read(tmp_path, cell):
    reader = carrying(player(tmp_path, PACK, gear=f"{GEAR}Sack,{cell},1 gp"), "rope")
    assert "added up without" not in reader.page.words
    assert "Weight in Pack is added up without Sack" in carrying(reader, "sack").page.words
    assert values(reader, "load", "worth") == [Fraction(3, 2), 3]


def test_two_lists_count_in_one_coin(tmp_path):
    sheet = (
        f"{PACK}  meals: {{type: list, from: food.csv}}\n  all: {{formula: worth + meals_price}}"
    )
    reader = carrying(player(tmp_path, sheet, gear=GEAR, food="Name,Price\nPie,3 sp"), "rope")
    assert values(carrying(reader, "pie", within="meals"), "all") == [Fraction("2.3")]


def test_a_players_own_item_counts_and_so_does_one_that_has_left_the_stock(tmp_path):
    reader = carrying(player(tmp_path, PACK, gear=GEAR), "torch")
    reader.press("add-pack", item="something-else", name="Idol", its_weight="2¼", its_price="3 sp")
    later = book(tmp_path, PACK, gear=GEAR.replace("Torch", "Lamp")).tool("sheet", save=reader.save)
    assert (
        values(reader, "load", "worth")
        == values(later, "load", "worth")
        == [Fraction(11, 4), Fraction(4, 5)]
    )


def test_slots_may_be_fractions(tmp_path):
    gear = "Name,Slots\nDart,1/3\nRing,—"
    reader = player(tmp_path, "fields: {pack: {slots: 1, from: gear.csv}}", gear=gear)
    assert "2/3 / 1" in carrying(reader, "dart", "dart", "ring").page.words
    assert "has 0 free" in carrying(reader, "dart").press("add-pack", item="dart").page.words


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("formula: half + half + half", Fraction(15, 2)),
        ("formula: half * 3 - 0.25", Fraction(29, 4)),
        ("formula: 'max(0, half - 1/2 - ¼)'", Fraction(7, 4)),
        ("formula: 1/2 * five", Fraction(5, 2)),
        ("formula: half > 2", 1),
        ("formula: (half <= 2) + (half = 2.5)", 1),
        ("formula: ceil(half) + floor(-half) + round(half)", 3),
        # As in any roll, these round down.
        ("formula: five / 2 + half", Fraction(9, 2)),
        ("formula: five * 1.5", 7),
        ("formula: five * -1.5", -8),
        ("formula: 'min(10 - five / 2, 9)'", 7),
        ("formula: half / 2", 1),
        ("formula: half / 2 + five * 0.1, exact: true", Fraction(7, 4)),
        ("formula: 'max(five / 3, 1)', exact: true", Fraction(5, 3)),
        ("formula: half / 2 - 5 cp, type: coins", Fraction("1.2")),
        ("options: {Light: 0.5, Heavy: 2}", Fraction(1, 2)),
        ("options: [4, 6, 8]", 4),
        ("default: 3 gp 5 sp", Fraction(7, 2)),
        ("default: -½, min: -1.5", Fraction(-1, 2)),
        ("type: track, max: half", Fraction(5, 2)),
    ],
)
def test_a_value_keeps_its_fraction(tmp_path, field, value):
    sheet = f"fields:\n  half: {{default: 2.5}}\n  five: {{default: 5}}\n  it: {{{field}}}"
    assert values(player(tmp_path, sheet), "it") == [value]


@pytest.mark.parametrize(
    ("dice", "says"),
    [
        ("1d10 <= half", "Success 20%"),
        ("1d10 < half", "Success 20%"),
        ("1d10 >= half", "Success 80%"),
        ("1d10 > half", "Success 80%"),
        ("1d10 = half", "Success 0%"),
        ("1d10 + half > 7", "Success 60%"),
        ("1d10 + half >= 7", "Success 60%"),
        ("1d10 + half <= 7", "Success 40%"),
        ("1d10 + half < 7", "Success 40%"),
        ("1d4 + half + half", "average 7.5"),
        ("1d4 - half", "average −0.5"),
        ("(half)d4", "Try 2d4"),
        ("5d10>=half", "average 4"),
    ],
)
def test_a_fraction_feeds_a_roll(tmp_path, dice, says):
    reader = player(tmp_path, f"fields: {{half: {{default: 2.5}}}}\nrolls:\n  Try: {dice}")
    assert says in reader.page.words
    assert reader.press("do-try", seed=1).reply.acted


PURSE = """fields: {purse: {default: 10 gp, min: 0}, silver: number}
buttons:
  Spend: {ask: cost, set: {purse: purse - cost}}
  Share: {set: {purse: purse / 3}}
  Drink: {set: {purse: purse - 4 cp}}
"""


def test_money_is_typed_and_spent_in_any_coin(tmp_path):
    reader = player(tmp_path, PURSE).press("do-spend", amount="1 gp 5 sp").press("do-drink")
    assert "Purse 8.5 gp → 8.46 gp" in reader.page.words
    assert values(reader.press("set-purse", value="1,200 sp").press("do-share"), "purse") == [40]
    assert values(reader.press("do-share"), "purse") == [Fraction(40, 3)]
    assert "must be a number" in reader.press("set-silver", value="5 sp").page.words
    silver = "coins: {sp: 1, gp: 10, cp: 1/10}\n" + PURSE
    assert values(book(tmp_path, silver).tool("sheet", save=reader.save), "purse") == [
        Fraction(400, 3)
    ]
    for _ in range(25):
        assert reader.press("do-share").reply.acted


@pytest.mark.parametrize("by_file", [True, False])
def test_fractions_merge_and_undo(tmp_path, by_file):
    one = player(tmp_path, PURSE).press("set-purse", value="2.5")
    other = another_device(one)
    stepped(stepped(one, "purse", 1), "purse", 1).press("do-spend", amount="1/3")
    stepped(other, "purse", 1).press("do-spend", amount="5 sp")
    if by_file:
        one.press("import", text=other.exported())
    else:
        one.send(link=other.link)
    assert values(one.press("merge"), "purse") == [Fraction(14, 3)]
    assert values(one.press("undo"), "purse") == [Fraction(25, 6)]
    assert values(one.press("undo"), "purse") == [Fraction(9, 2)]
    assert values(one.press("redo"), "purse") == [Fraction(25, 6)]


def test_two_rests_do_not_raise_a_maximum(tmp_path):
    sheet = "fields: {hp: {type: track, default: 10}}\nbuttons: {Rest: {set: {hp: hp + 3}}}"
    one = player(tmp_path, sheet).press("set-hp", value="6")
    other = another_device(one).press("do-rest")
    one.press("do-rest").send(link=other.link).press("merge")
    assert values(one, "hp", "hp_max") == [10, 10]


def test_a_track_that_was_cut_down_does_not_spring_back(tmp_path):
    reader = player(tmp_path, "fields: {con: {default: 9}, hp: {type: track, max: con}}")
    reader.press("set-hp", value="8").press("set-con", value="5").press("set-con", value="9")
    assert values(reader, "hp") == [5]


def test_what_cannot_be_worked_out_is_never_used_as_nothing(tmp_path):
    sheet = """fields:
  men: {default: 2}
  share: {formula: 12 / men}
  more: {formula: share + 1}
  hp: {type: track, max: share}
rolls: {Try: 1d6 + more}
buttons: {Grow: {set: {men: more}}}"""
    reader = player(tmp_path, sheet).press("set-hp", value="4").press("set-men", value="0")
    assert "More ?" in reader.page.words
    assert not any(reader.press(each).reply.acted for each in ("do-try", "do-grow"))
    assert values(reader.press("set-men", value="2"), "hp") == [4]


def test_a_field_that_was_split_gives_its_value_to_both(tmp_path):
    save = player(tmp_path, "fields: {body: number}").press("set-body", value="3").save
    reader = book(tmp_path, "fields: {str: {was: body}, con: {was: body}}").tool("sheet", save=save)
    assert values(reader.press("set-str", value="4"), "str", "con") == [4, 3]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("fields: {kin: {options: [Elf, Orc]}, ac: {formula: kin}}", "“kin” has no number"),
        ("fields: {kin: {options: {Elf: tall}}}", "“Elf” must be given a number"),
        ("fields: {aa: {roll: 1d6 + bb}, bb: {roll: cc}, cc: {formula: aa}}", "cannot be rolled"),
        ("fields: {might: {was: str}, str: number}", "“str” is still a field"),
        ("fields: {gold: {default: 5 ducats}}", "“default” must be a number"),
        ("fields: {gold: {max: [5]}}", "will not do"),
        ("coins: {crown: 2}\nfields: {gold: coins}", "is worth 1"),
        ("fields: {hp: {formula: '1,5'}}", "is not dice notation"),
    ],
)
def test_a_slip_that_would_give_a_wrong_number_stops_the_build(tmp_path, sheet, cause):
    assert cause in " ".join(book(tmp_path, sheet).said(Level.ERROR))


@pytest.mark.parametrize(
    ("text", "english", "german"),
    [
        ("1,200", 1200, Fraction("1.2")),
        ("1.200", Fraction("1.2"), 1200),
        ("0,125", Fraction(1, 8), Fraction(1, 8)),
        ("1.200,5", Fraction("1200.5"), Fraction("1200.5")),
        ("1 1/2", Fraction(3, 2), Fraction(3, 2)),
        ("1 100/200", Fraction(3, 2), Fraction(3, 2)),
        ("−1½", Fraction(-3, 2), Fraction(-3, 2)),
        *((bad, None, None) for bad in ("", "-", "1/0", "1 2", "1,2,3", "1e3", "5+3", "9" * 99)),
    ],
)
def test_a_reader_types_in_their_own_language(text, english, german):
    assert read_by_reader(text) == english
    with speaking(Language("de", signs=",.")):
        assert read_by_reader(text) == german


@pytest.mark.parametrize(
    "amount", [Fraction(1, 8), Fraction(-7, 3), Fraction(9001, 8), Fraction(1, 10**6), -1200]
)
def test_an_amount_is_shown_unrounded(amount):
    assert amount_in(written(amount)) == amount


def test_dice_are_no_amount():
    assert parts_of("1d4 fire") == []


@pytest.mark.parametrize(
    ("field", "is_noted"),
    [
        ("formula: pack_weight / 2", True),
        ("formula: str * 0.1", True),
        ("formula: str / 2", False),
        ("formula: floor(pack_weight / 2) + 0.5", False),
        ("formula: pack_weight / 2, exact: false", False),
    ],
)
def test_the_build_notes_a_rounding_that_may_not_be_meant(tmp_path, field, is_noted):
    page = book(tmp_path, f"{PACK}  str: number\n  it: {{{field}}}", gear=GEAR)
    assert ("rounds down" in " ".join(page.said(Level.NOTE))) == is_noted
