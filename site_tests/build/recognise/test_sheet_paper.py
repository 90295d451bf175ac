"""What a sheet puts on paper. Its pages are counted in the browser's tests."""

import re

import pytest

from site_tests.build.long_sheet import SHEET, leaves
from site_tests.build.recognise.test_sheet_parts import RANGER, armed
from site_tests.build.sheet_players import book, player
from site_tests.engine.reader import Controls


def words(reader):
    """Each row of marks is there as a screen reader has it, such as [2/4]."""
    spoken = re.sub(r'<span [^>]*aria-label="(.*?)">', r"[\1]", leaves(reader))
    return " ".join(Controls(spoken.replace("<", " <")).words.split())


def lacks(reader, *facts):
    printed = words(reader)
    return [fact for fact in facts if fact not in printed]


def test_a_blank_sheet_says_each_rule_once_and_by_labels(tmp_path):
    reader = book(tmp_path, SHEET).tool("sheet")
    once = (
        "Might, Grace, Grit, Lore, Sense, Charm: modifier = (score − 10) ÷ 2, rounded down",
        "Modifier = X + dots × Knack: Might save, Tumbling, Reading folk, Minstrelsy (Might",
        "Guard: Armour + Grace modifier",
        "Armour: None = 10, Leather = 11, Mail = 16",
        "Test: Die: 1d20. Total: Die + Stat. If Total is at least Goal: Made it.",
        "Attacks (Stat = Aim)",
        "Take a blow: Lower HP by Harm.",
        "While Slowed: Set Speed to Speed ÷ 2, rounded down.",
        "When HP is 0: You fall.",
        "Made it",
    )
    printed = words(reader)
    assert {each: printed.count(each) for each in once} == dict.fromkeys(once, 1)
    assert "_" not in printed
    assert lacks(reader, "Armour [0/1] None [0/1] Leather", "[0/2] Creeping", "Oath [0/40]") == []


def test_rolls_that_differ_only_in_a_field_are_one(tmp_path):
    keys = ("swimming", "climbing", "riding", "sailing", "cooking", "singing")
    fields = "".join(f"  {key}: number\n" for key in keys)
    rolls = "".join(f"  {key.title()}: 3d6 + {key} >= 12\n" for key in keys)
    printed = words(book(tmp_path, f"fields:\n{fields}rolls:\n{rolls}").tool("sheet"))
    assert printed.count("3d6") == printed.count("Success if 3d6 + X is at least 12") == 1


@pytest.mark.parametrize(
    ("action", "value", "before", "after"),
    [
        ("set-might", "18", "Might +2 14", "Might +4 18"),
        ("set-might", "18", "[0/2] Climb +2", "[0/2] Climb +4"),
        ("set-might", "18", "Heal 1d4 + 2", "Heal 1d4 + 4"),
        ("set-might", "18", "Bow 0 0.5 2", "Bow 0 0.5 4"),
        ("set-climb", "1", "[0/2] Climb +2", "[1/2] Climb +5"),
        ("set-stress", "3", "Stress [0/4]", "Stress [3/4]"),
        ("set-states_slowed", "on", "[0/1] Slowed", "[1/1] Slowed"),
        ("set-states_slowed", "on", "Speed 30", "Speed 15 (30)"),
        ("set-story", "<b>One</b>\nTwo", "Story", "Story <b>One</b> Two"),
    ],
)
def test_paper_follows_a_change_wherever_it_shows(tmp_path, action, value, before, after):
    ada = player(tmp_path, RANGER)
    armed(ada, "Bow")
    assert lacks(ada, before, after) == [after]
    assert lacks(ada.press(action, value=value), after) == []


def test_a_progress_track_has_a_stroke_for_each_tick(tmp_path):
    ada = player(tmp_path, "fields: {vow: {type: progress, boxes: 3}}")
    drawn = re.search(r'<path d="(.*?)"', leaves(ada.press("set-vow_ticks", value="6")))[1]
    assert [box.count("l") for box in drawn.split("z")[1:]] == [4, 2, 0]


def test_paper_has_what_an_edition_dropped_from_a_row(tmp_path):
    ada = player(tmp_path, RANGER)
    armed(ada, "Bow", weight="7")
    later = RANGER.replace("      weight: {default: 0.5}\n", "").replace("arms_weight", "arms")
    reader = book(tmp_path, later).tool("sheet", save=ada.save)
    assert lacks(reader, "No longer on the sheet Bow, weight: 7") == []
