"""The faces of small dice, typed without spaces."""

import pytest

from rules_engine import RulesError, TypedDice
from site_tests.engine.reader import Reader


@pytest.mark.parametrize("count", [2, 9, 10, 12, 60, 5000])
def test_a_run_may_be_of_any_length(count):
    faces = [1 + n * n % 6 for n in range(count)]
    dice = TypedDice("".join(map(str, faces)))
    assert [dice.roll(6) for _ in faces] == faces
    dice.finish()


def test_runs_go_under_labels():
    dice = TypedDice("Magical 21; Physical 123456654321")
    assert (sum(dice.pool(12, 6, "Physical")), dice.pool(2, 6, "Magical")) == (42, (2, 1))


@pytest.mark.parametrize(
    ("typed", "count", "sides", "says"),
    [
        ("123456754321", 12, 6, "cannot show 7:"),
        ("17", 2, 6, "cannot show 17:"),
        ("123456654321", 10, 6, "leaves “2 1” over"),
        ("3 123456654321", 1, 6, "leaves “123456654321” over"),
        ("123456654321", 12, 20, "Put a space after each"),
    ],
)
def test_a_slip_in_a_run_is_named(typed, count, sides, says):
    dice = TypedDice(typed)
    with pytest.raises(RulesError, match=says):
        dice.pool(count, sides), dice.finish()


@pytest.mark.parametrize(
    ("dice", "typed", "left"), [("4d6", "531", "53"), ("4d20", "5 13", "5"), ("4d6", "53 1", "53")]
)
def test_the_keypad_takes_back_one_face_of_a_run(dice, typed, left):
    reader = Reader("dice.roll", real_dice=True).type(dice=dice, faces=typed).tap("Back")
    assert reader.drafts["inputs"]["faces"] == left
