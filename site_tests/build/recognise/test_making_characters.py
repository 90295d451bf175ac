"""A player makes a character step by step."""

import pytest

from rules_engine.sheets.arrangement import arranged
from rules_engine.sheets.presets import sheet_in
from rules_engine.sheets.steps import steps_of
from rules_engine.tools.screens.live.seats import SIT
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import NEWCOMER
from rules_engine.tools.state import live
from site_tests.build.sheet_players import book, values
from site_tests.engine.reader import Reader

FIELDS = """title: Hero
name: Number 1d4
subtitle: [kin]
vitals: [hp]
fields:
  kin: {options: [Human, Elf, Dwarf]}
  hp: {type: track, default: 3, roll: 1d6 + might}
  might: {max: 12, roll: 3d6kh2}
  wits: {like: might}
  luck: {max: 3, roll: 3d6kh2}
  mana: {type: track, max: 1 + wits}
  stress: {type: boxes, max: 4}
  states: {type: choices, options: [Prone, Held]}
  gold: {default: 5}
  pack: list
  notes: long text
buttons:
  Inherit: {set: {gold: gold + 10}}
when:
  might = 1: You die.
  kin = Elf: {say: Elves are rich., set: {gold: gold + 100}}
"""
STEPS = f"""{FIELDS}steps:
  Kin: [kin]
  Scores: {{say: Roll them., fields: [hp, might, wits, mana]}}
  Fortune: [luck, Inherit]
"""


def begun(folder, sheet=STEPS, **request):
    return book(folder, sheet).tool("sheet", **request).tap("Make a character")


def rolls(reader, parts, faces):
    return reader.press("RollParts", parts=parts, faces=faces)


MANY = [f"skill_{letter}" for letter in "abcdefghijklmnopqrst"]


@pytest.mark.parametrize(
    ("sheet", "steps"),
    [
        (STEPS, ["name kin", "hp might wits mana", "luck do-inherit"]),
        (
            f"{FIELDS}sections:\n  Main: [might, wits, luck, mana, Inherit]\n"
            "  State: [stress, states]\n  Rest: [kin, gold, pack, notes]",
            ["name kin", "might wits luck hp", "pack notes"],
        ),
        (
            "title: Hero\nfields:\n" + "".join(f"  {key}: number\n" for key in MANY),
            ["name", " ".join(MANY[:10]), " ".join(MANY[10:])],
        ),
        ("title: Hero\nfields: {grit: number, trade: text}", ["name trade", "grit"]),
        ("title: Hero\nfields: {hurt: check}", ["name"]),
    ],
)
def test_the_steps_are_the_authors_or_else_what_there_is_to_choose(tmp_path, sheet, steps):
    read = sheet_in(book(tmp_path, sheet).tool("sheet").preset)
    assert [" ".join(each.keys) for each in steps_of(read, arranged(read))] == steps


def test_parts_are_rolled_after_what_they_need_and_can_be_swapped(tmp_path):
    reader = rolls(begun(tmp_path), "name,kin", "4 3")
    assert reader.page.words.startswith("Number 4 Dwarf")
    rolls(reader.tap("Next"), "hp,might,wits", "1 5 6 2 2 1 2")
    assert reader.reply.html.count("data-dropped") == 2
    assert values(reader, "might", "hp", "hp_max", "wits", "mana") == [11, 13, 13, 4, 5]
    reader.tap("Swap").tap("Might").tap("Wits")
    assert values(reader, "might", "wits", "mana") == [4, 11, 12]
    assert reader.press("Swap", one="luck", other="wits").reply.announce == "Luck cannot be 11."
    assert reader.session.replayed().state == reader.session.state


def test_real_dice_are_asked_for(tmp_path):
    reader = begun(tmp_path, real_dice=True).tap("Roll these").tap("2").tap("3")
    assert reader.page.words.startswith("Number 2 Dwarf")


def test_tracks_start_full_and_thresholds_wait_for_the_end(tmp_path):
    reader = begun(tmp_path)
    for key, value in [("might", "1"), ("kin", "Elf"), ("kin", "Human"), ("kin", "Elf")]:
        says = reader.press(f"set-{key}", value=value).reply.announce
        assert says == f"Hero has {key.title()}: {value}."
    reader.press("set-might", value="9").press("set-hp_max", value="14")
    reader.tap("Next").tap("Next").tap("Inherit").tap("Finish")
    assert reader.reply.announce == "Hero joins. Elves are rich. Gold 15 → 115."
    assert values(reader, "hp", "hp_max", "gold") == [14, 14, 115]
    assert "You die." in reader.press("set-might", value="1").reply.announce
    assert "Step 3 of 3" in reader.press("undo").press("undo").page.words


def test_a_character_stays_unfinished_on_another_device_until_they_are_finished(tmp_path):
    reader = begun(tmp_path).tap("Next")
    assert "Step 2 of 3 ScoresFinish nowRoll them." in reader.send().page.words
    other = Reader("dice.sheet", preset=reader.preset, save=reader.save)
    assert "Step 1 of 3" in other.page.words
    assert "Step" not in other.tap("Finish now").page.words


def test_a_newcomer_makes_a_character_while_the_table_plays_on(tmp_path):
    gm = book(tmp_path, STEPS).tool("sheet", device="gm").press("Create", name="Ada")
    gm.seat = {"is_gm": True, "origin": "", "who": "", "taken": [], "heard": []}

    def news(reader):
        return [live.copy_of(reader.send().session)["text"]]

    heard = news(gm)
    seat = gm.seat | {"is_gm": False, "who": None, "heard": heard}
    new = Reader("dice.sheet", preset=gm.preset, device="new", seat=seat)
    new.send(press=Press(SIT, values={"who": NEWCOMER})).tap("Make a character").tap("Next")
    new.seat["heard"] = news(gm.press("set-gold", value="6"))
    assert "Step 2 of 3" in new.send(changed=True).page.words
    gm.seat["heard"] = news(new)
    assert "Being made" in gm.send(changed=True).goes("everyone").page.words
    gm.seat["heard"] = news(new.tap("Finish now"))
    assert "Being made" not in gm.send(changed=True).page.words
    assert new.reply.table["name"] == "Hero"
