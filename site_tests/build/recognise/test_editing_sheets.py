"""A player edits a character, their lists and their rows, and the GM looks over everyone."""

import re

import pytest

from rules_engine.tools.screens.request import Press
from site_tests.build.sheet_players import book, player, values

SHEET = """title: Hero
vitals: [hp, speed]
fields:
  hp: {type: track, default: 8}
  speed: {default: 30, max: 60}
  might: {default: 10, modifier: (this - 10) / 2}
  climb: {type: dots, max: 2, modifier: might_mod + 2 * this}
  states: {type: choices, options: [Prone, Held]}
  weapon: dice
  story: long text
  patron: {from: spells.csv}
  pack: {slots: 3}
  spells:
    from: spells.csv
    rows: {level: number, echo: {from: spells.csv}, words: text}
while:
  states_prone: {speed: speed / 2}
"""
SPELLS = "Spell,Level,School\n" + "".join(f"Charm {n},{n},Wyrd\n" for n in range(1, 21))


@pytest.fixture
def ada(tmp_path):
    return player(tmp_path, SHEET, spells=SPELLS).goes("edit")


def form_for(reader, action):
    (sent,) = (each for each in reader.page.submits.values() if each and each["action"] == action)
    return sent


def shown(reader, action, name="value"):
    return reader.page.forms[form_for(reader, action)["form"]][name][-1]


def types(reader, action, **texts):
    return reader.type(form_for(reader, action)["form"], **texts)


def saves(reader, action, **texts):
    sent = form_for(types(reader, action, **texts), action)
    return reader.send(press=Press(**sent | {"values": sent["values"] | texts}))


def presses(reader, action, **given):
    """Tap the first button that sends an action with these values."""
    sent = (each for each in reader.page.presses if each["action"] == action)
    return reader.send(press=Press(**next(e for e in sent if given.items() <= e["values"].items())))


def opens(reader, panel):
    return presses(reader, "@set", sheet=f"edit {panel}")


def names(reader, key):
    (entry,) = (e for e in reader.state["characters"][0]["entries"] if e["key"] == key)
    return [each["name"] for each in entry["items"]]


def test_what_is_written_is_edited_and_what_follows_from_it_is_shown(ada):
    assert shown(ada.tap("Prone"), "set-speed") == "30"
    saves(saves(ada, "set-speed", value="40"), "set-hp_max", value="12")
    assert values(ada, "speed", "hp", "hp_max") == [20, 8, 12]
    saves(ada, "set-might", value="14")
    rungs = [re.search(r"Climb (\S\d)", ada.tap("Climb").page.words)[1] for _ in range(3)]
    assert rungs == ["+4", "+6", "+2"]


@pytest.mark.parametrize(
    ("action", "text", "why"),
    [
        ("set-speed", "61", "Speed must be a number from"),
        ("set-hp", "9", "Hp stops at 8."),
        ("set-weapon", "2d6 + mihgt", "mihgt"),
    ],
)
def test_a_bad_value_says_why_beside_its_field_and_again_if_it_is_left(ada, action, text, why):
    before = ada.save
    for reader in (saves(ada, action, value=text), ada.send()):
        beside = reader.reply.html.partition("aria-invalid")[2].partition("</form>")[0]
        assert why in beside
        assert shown(reader, action) == text
    assert why in ada.tap("Done").page.words.partition("Not saved.")[2]
    assert (ada.save, "aria-invalid" in ada.goes("edit").reply.html) == (before, False)


def test_half_typed_words_outlast_other_changes_and_are_marked_to_be_sent(ada):
    types(ada, "set-story", value="Born in a")
    ada.press("set-speed", value="25").press("set-story", value="The GM's words")
    assert "Born in a</textarea>" in ada.reply.html
    assert ada.reply.html.count("data-unsent") == 1


@pytest.mark.parametrize("mode", ["play", "edit"])
def test_a_row_is_picked_or_written_and_then_opens_for_editing(ada, mode):
    assert "Charm 19" not in ada.goes(mode).page.words
    opens(ada, "spells").tap("Charm 19")
    assert shown(ada, "set-spells-level") == "19"
    ada.tap("Echo").tap("Charm 4")
    saves(ada, "RenameItem", name="Ward").tap("Done")
    opens(ada, "spells").type("search", **{"for": "Fog"}).tap("Something else")
    saves(ada, "add-spells", name=shown(ada, "add-spells", "name"))
    saves(ada, "set-spells-level", value="2")
    assert (names(ada, "spells"), values(ada, "spells_level")) == (["Ward", "Fog"], [21])
    assert "Charm 4" in ada.tap("Done").page.words


def test_items_are_moved_resized_and_removed_with_undo(ada):
    for name in ("Rope", "Lamp"):
        saves(opens(ada, "pack"), "add-pack", name=name)
    assert names(presses(ada, "MoveItem", places="-1"), "pack") == ["Lamp", "Rope"]
    assert values(saves(ada.tap("Rope"), "ResizeItem", size="2"), "pack") == [3]
    assert names(ada.tap("Remove"), "pack") == ["Lamp"]
    assert names(ada.tap("Undo"), "pack") == ["Lamp", "Rope"]
    assert ada.tap("Remove Ada").state["characters"] == []
    assert names(ada.tap("Undo"), "pack") == ["Lamp", "Rope"]


def test_what_a_row_has_no_field_for_can_be_discarded(ada, tmp_path):
    saves(opens(ada, "spells").tap("Charm 2"), "set-spells-words", value="Hocus")
    later = book(tmp_path, SHEET.replace(", words: text", ""), spells=SPELLS)
    reader = later.tool("sheet", save=ada.save).goes("edit")
    assert "No longer on the sheet" in reader.page.words
    assert "Hocus" in reader.tap("Charm 2").page.words
    assert "Hocus" not in str(reader.tap("Discard").state)
    assert values(reader, "spells_level") == [2]


def test_everyone_has_a_card_with_their_vitals_and_conditions_which_opens_them(ada):
    ada.tap("Held").press("Create", name="Bo").goes("everyone")
    cards = [" ".join(says) for says, _ in ada.page.buttons][-2:]
    assert cards == ["Bo Hp 8 /8 Speed 30", "Ada Hp 8 /8 Speed 30 Held"]
    assert ada.tap("Ada").reply.character["name"] == "Ada"
