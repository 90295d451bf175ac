import re

import pytest

from site_tests.engine.reader import Reader


def test_the_lab_compares_and_exports():
    reader = Reader("dice.lab").type(a="1d4", b="1d2", measure="at-least")
    assert "62.5%" in reader.page.words  # A d4 beats a d2 in 5 ways of 8.
    assert reader.page.downloads["dice-odds.csv"].split("\r\n")[2] == "2,0.75,0.5"


def test_the_lab_names_a_checks_results():
    assert re.search(r"Success\s*58.3%", Reader("dice.lab").type(a="(2d6)>=7").page.words)


def test_the_tray_starts_afresh_after_a_roll_and_can_repeat_it():
    reader = Reader("dice.tray").tap("d6").tap("d6").press("go")
    assert "(2d6)" in reader.press("go").reply.log
    assert "(1d20)" in reader.tap("d20").press("go").reply.log


def test_the_tray_makes_repeats_and_several_rolls():
    reader = Reader("dice.tray").type(dice="2x 2d6kh1; d20+5>=15")
    assert re.search(r"Average\s*4.47.*success\s*55%", reader.page.words)
    reader.type(faces="1 4 6 2 10").press("real")
    assert reader.reply.announce == "4, 6; Success (2x 2d6kh1; d20+5>=15)"
    assert "6 (2d6kh1): [6, ~2~]" in reader.reply.log


def test_the_trays_keys_add_to_the_last_roll_of_a_line():
    reader = Reader("dice.tray").type(dice="1d6; 3x ").tap("d6").tap("d6").tap("+1")
    assert "(1d6; 3x 2d6+1)" in reader.press("go").reply.log


def test_the_tray_gives_subtotals():
    reader = Reader("dice.tray").type(dice="1d8[cold]+2d6[fire]", faces="5 3 4").press("real")
    assert reader.reply.announce == "12 (1d8[cold]+2d6[fire]: 5 cold, 7 fire)"


def test_the_tray_and_the_lab_say_how_to_write_another_rollers_reading():
    assert "write *5" in Reader("dice.tray").type(dice="2d6x5").press("go").page.words
    assert "A: x5 explodes" in Reader("dice.lab").type(a="2d6x5").page.words


@pytest.mark.parametrize(
    ("typed", "way"),
    [
        ("2d6 doubles", "(1d6-1d6)=0"),
        ("4d6 middle 2", "5d6dh1dl1"),
        ("4d6 best 3 of 4", "4d6kh3"),
        ("6d6 count sixes", "10d6>=5"),
        ("2d6 at least 7", "(2d6)>=7"),
        ("2d6 twice", "2d6+2d6"),
    ],
)
def test_the_lab_refuses_words_that_read_the_dice(typed, way):
    words = Reader("dice.lab").type(a=typed, b="").page.words
    assert (way in words, "Median" in words) == (True, False)


def test_the_way_to_write_doubles_has_their_odds():
    assert re.search(r"Success\s*16.7%", Reader("dice.lab").type(a="(1d6-1d6)=0").page.words)


def test_the_lab_says_that_a_label_changes_nothing():
    assert "“boxcars” is only a label" in Reader("dice.lab").type(a="2d6 boxcars").page.words


@pytest.mark.parametrize(
    ("typed", "key", "after"),
    [
        ("1d20+5>=15", "+1", "1d20+6>=15"),
        ("d20>=15", "−1", "d20-1>=15"),
        ("1d20 adv", "+1", "1d20+1 adv"),
        ("1d20+5 dex save", "d4", "1d20+5+1d4 dex save"),
        ("2d6; 8d6 halved", "d6", "2d6; 9d6 halved"),
        ("10d6>=5", "d6", "11d6>=5"),
        ("4d6kh3", "d6", "4d6kh3+1d6"),
    ],
)
def test_the_trays_keys_add_to_the_roll_and_not_to_its_target(typed, key, after):
    assert Reader("dice.tray").type(dice=typed).tap(key).drafts["inputs"]["dice"] == after
