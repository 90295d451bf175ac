"""What a rule in a page, or on the bench, sees of a sheet's dice, choices, coins and effects."""

import json
from functools import partial

import pytest

from macros.bench.alone import standing_alone
from macros.html.tree import parse
from macros.problems import Place
from rules_engine.basics.rule.form import rule_in
from rules_engine.rules.reading import read_rule
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import sheet_tracker
from rules_engine.sheets.trials import trials
from rules_engine.tools.screens.request import Press
from rules_engine.views.part import Page
from site_tests.build.sheet_players import InPage, lender, values
from site_tests.build.written import Written
from site_tests.engine.reader import Reader

SHEET = """
rules: {Check: {ask: stat, dice: 1d20 + stat}}
fields:
  might: {default: 14, modifier: (this - 10) / 2, rule: Check}
  wits: {like: might}
  kin: {options: [Dwarf, Wood Elf], default: Wood Elf}
  blade: {type: dice, default: 1d8 + might_mod slashing}
  purse: {default: 1 gp}
  load: {default: 5, exact: true}
  speed: {default: 30}
  states: {type: choices, options: [Prone], default: [Prone]}
  strain: {type: boxes, max: 2, default: 1}
  arms: {rows: {harm: {type: dice, default: 2d4}, aim: number}, default: [Bow], rule: Shoot}
while: {states_prone: {speed: speed / 2}}
when: {strain >= 2: {say: You break., set: {strain: 0}}}
buttons:
  Haggle: {dice: "1d6 + (kin = Dwarf)", set: {purse: purse - roll * 4 cp}}
"""
SHOOT = "```rule\ntitle: Shoot\ndice: highest(harm) + aim\n```"


def book(folder, text, **options):
    """The sheet comes last, so nothing is known of it as the rest is read."""
    page = f'{text}\n\n{SHOOT}\n\n{{{{ sheet("hero.yml") }}}}'
    return Written(folder, page, {"hero.yml": SHEET}, **options)


def played(folder, text, **options):
    page = book(folder, text, **options)
    assert page.faults == []
    first = next(e for e in page.root.descendants() if e.attrs.get("data-tool") == "rule")
    sheet = page.tool("sheet", device="one").press("Create", name="Ada")
    return InPage(sheet, json.loads(first.attrs["data-preset"]))


def fence(text):
    return f"```rule\n{text}\n```"


@pytest.mark.parametrize(
    ("text", "faces", "says"),
    [
        (fence("dice: blade + blade"), "3 4", "3 + 2 + 4 + 2 = 11"),
        (fence("dice: count(blade, 8)"), "8", "Ada's blade is 1d8 + 2"),
        (fence("dice: if(kin = Wood Elf, 1d4, 1d6) + speed"), "4", "= 19"),
        (fence("ask: {kin: {options: {Orc: 1, wood elf: 7}}}\ndice: 1d4 + kin"), "1", "= 8"),
        ('{{ move("Cut", "blade + might_mod", {"5-": "No", "6+": "Yes"}) }}', "2", "Rolled 6."),
    ],
)
def test_a_rule_rolls_with_what_the_sheet_would_give_it(tmp_path, text, faces, says):
    page = played(tmp_path, text)
    assert says in page.send(Press("real"), faces)
    link = page.tool.page.links[-1].partition("#")[0]
    stranger = Reader("dice.rule", preset=page.tool.preset, link=link)
    assert "Replay" in stranger.page.words


def test_a_rule_sets_coins_and_fractions_and_tells_of_a_threshold(tmp_path):
    rule = "dice: 1d6\nset: {purse: purse - 4 cp, load: load / 2, strain: strain + 1}"
    page = played(tmp_path, fence(rule))
    assert "You break." in page.send(Press("real"), "3")
    assert [*map(float, values(page.sheet, "purse", "load", "strain"))] == [0.96, 2.5, 0]


@pytest.mark.parametrize(
    ("rolls", "words", "says"),
    [
        ({"roll +$stat": "Try"}, "roll +might", "Odds of 1d6 + 2"),
        ({"roll +$stat": "Try"}, "roll +speed", "Odds of 1d6 + 15"),
        ({"roll under $stat": "Under"}, "roll under might", "70%"),
        ({"hit with $arm": "Try"}, "hit with blade", "Odds of 1d8 + 2"),
        ({"${n}d${size} harm": "Try arm=${n}d${size}"}, "2d4 harm", "Odds of 2d4"),
        ({"slash": "blade + 1"}, "slash", "Odds of 1d8 + 2 + 1"),
    ],
)
def test_a_phrase_takes_a_fields_modifier_or_its_dice(tmp_path, rolls, words, says):
    rule = fence("title: Try\nask: {stat: 0, arm: {type: dice, default: 1d6}}\ndice: arm + stat")
    rule += "\n\n" + fence("title: Under\nask: {stat: 0}\ndice: 1d20 <= stat")
    assert says in played(tmp_path, f"Now {words}.\n\n{rule}", rolls=rolls).send(None)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("dice: 1d6 + might_mdo", "“might_mod”"),
        ("dice: 1d6 + (kin = Dwraf)", "“Dwarf”"),
        ("dice: 1d6 + kin", "has no number"),
        ("dice: 1d6\nset: {blade: 2}", "cannot be set"),
    ],
)
def test_a_slip_is_found_against_the_sheet(tmp_path, rule, cause):
    (fault,) = book(tmp_path, fence(rule)).faults
    assert cause in str(fault)


def test_each_different_rule_of_a_sheet_can_be_tried_without_it(tmp_path):
    sheet = book(tmp_path, "").tool("sheet", device="one").press("Create", name="Ada")
    tracker = sheet_tracker(lender(sheet)["preset"])
    reading = Reading(tracker.sheet, sheet.session.state.characters[0])
    buttons = parse(trials(tracker.deeds.values(), reading).html(Page())).descendants()
    presets = {e.text: json.loads(e.attrs["data-rule"]) for e in buttons if e.tag == "button"}
    assert {name: each["values"] for name, each in presets.items()} == {
        "Haggle": {"kin": "Wood Elf", "purse": "1"},
        "Check": {"stat": "2"},
        "Shoot": {"harm": "2d4", "aim": "0"},
    }
    haggle, shoot = (read_rule(standing_alone(rule_in(presets[n]))) for n in ("Haggle", "Shoot"))
    assert (haggle.sets[0].formula.text, [*haggle.asks], [*shoot.dice_asks]) == (
        "purse - roll * (1/25)",
        ["kin"],
        ["harm"],
    )


def test_a_chance_from_a_file_takes_a_sheets_dice_and_options(tmp_path):
    rule = "dice: blade + (kin = Wood Elf)\noutcomes: {4+: Hit., otherwise: Miss.}"
    text = (
        'It is {{ chance("cut.yml", "Hit", blade="1d4", kin="Wood Elf") }}. {{ sheet("hero.yml") }}'
    )
    page = Written(tmp_path, f"{text}\n\n{SHOOT}", {"hero.yml": SHEET, "cut.yml": rule})
    assert (page.faults, "It is 50%." in page.root.text) == ([], True)


def test_a_rule_is_read_against_a_sheet_whose_page_is_not_built_again(tmp_path):
    again = Written(tmp_path / "again", "")
    again.book.keep("hero/", book(tmp_path, "").html)
    rule = again.book.index.rules.add("dice: blade + (kin = Wood Elf)", partial(Place, "a.md")).rule
    assert [*rule.inputs] == ["kin", "blade"]
