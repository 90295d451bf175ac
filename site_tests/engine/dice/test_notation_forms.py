"""The forms that other rollers taught people to type."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import icepool
import pytest

from rules_engine import Dice, RulesError, TypedDice, odds, roll
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.several import read_rolls


class Fork(Exception):
    pass


class Scripted(Dice):
    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def _face(self, die, label, wanted):
        if (face := next(self.faces, None)) is None:
            raise Fork(die.faces)
        return face


def walked(text, rarest):
    """Roll every sequence of faces that is not rarer than one in `rarest`, with no solver."""
    chances, waiting = Counter(), [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            chances[roll(text, dice=Scripted(faces)).total] += Fraction(1, ways)
        except Fork as fork:
            (shown,) = fork.args
            if ways * len(shown) <= rarest:
                waiting += [((*faces, face), ways * len(shown)) for face in shown]
    return chances


def chances_of(totals):
    counts = Counter(totals)
    return {total: Fraction(n, counts.total()) for total, n in counts.items()}


def test_chained_modifiers_roll_what_their_odds_say():
    chance, checked = random.Random(1), 0
    modifiers = "r1 r2 r1r4 ro1 !p !!p e xo u min2 max2 mi(1d2) kh1 -L -H s".split()
    around = ["@", "@", "ceil(@/2)", "abs(3-@)", "max(@,1d3)", "@*1.5", "round(@/4)"]
    for _ in range(90):
        term = chance.choice(["1d4", "2d4", "2d3"]) + "".join(chance.sample(modifiers, 2))
        text = chance.choice(around).replace("@", term + chance.choice(["", "", " t2"]))
        try:
            chances = odds(text)
        except RulesError:
            continue
        seen = walked(text, 1100)
        # Each total has at least what was walked, so none is off by more than what was not.
        assert all(p <= chances.exactly(n) + Fraction(1, 10**12) for n, p in seen.items()), text
        checked += seen.total() > 0.95
    assert checked > 45


@pytest.mark.parametrize(
    ("text", "sides", "rule"),
    [
        ("2d8min3", (8, 8), lambda a, b: max(a, 3) + max(b, 3)),
        ("2d6mi2ma4", (6, 6), lambda a, b: min(max(a, 2), 4) + min(max(b, 2), 4)),
        ("3d4 max 3 kh2", (4, 4, 4), lambda *d: sum(sorted(min(n, 3) for n in d)[1:])),
        ("3d4kl2min2", (4, 4, 4), lambda *d: sum(max(n, 2) for n in sorted(d)[:2])),
        ("1d4min9", (4,), lambda a: 9),
        ("3d6 t5 f2", (6, 6, 6), lambda *d: sum((n >= 5) - (n <= 2) for n in d)),
        ("ceil(2d6/4)", (6, 6), lambda a, b: math.ceil((a + b) / 4)),
        ("floor(1d6/2+1d6/2)", (6, 6), lambda a, b: (a + b) // 2),
        ("1d6/2+1d6/2", (6, 6), lambda a, b: a // 2 + b // 2),
        ("round((1d8-4)/2)", (8,), lambda a: [-1, -1, 0, 0, 1, 1, 2, 2][a - 1]),
        ("ceil(1d6/1d4)", (6, 4), lambda a, b: math.ceil(a / b)),
        ("ceil(max(1d6/4,1d4/3)*2)", (6, 4), lambda a, b: math.ceil(max(a / 2, 2 * b / 3))),
        ("ceil(({1d6/4,0})/2)", (6,), lambda a: int(a >= 4)),
        ("abs(1d6-1d8)", (6, 8), lambda a, b: abs(a - b)),
        ("abs((1d6-9)/2)", (6,), lambda a: (9 - a) // 2),
        ("max(1d4-2,1)", (4,), lambda a: max(a - 2, 1)),
        ("min(1d6,1d8,1d4+1)", (6, 8, 4), lambda a, b, c: min(a, b, c + 1)),
        ("2d6*1.5", (6, 6), lambda a, b: (a + b) * 3 // 2),
        ("-.5*1d6+1d6/1.5", (6, 6), lambda a, b: -a // 2 + 2 * b // 3),
        ("floor(1d100*0.29)", (100,), lambda a: a * 29 // 100),
        ("2d6+1 halved", (6, 6), lambda a, b: (a + b + 1) // 2),
        ("2d6/4 rounded up", (6, 6), lambda a, b: math.ceil((a + b) / 4)),
        ("1d6*1.5 halved, round up", (6,), lambda a: math.ceil(a * 0.75)),
        ("1d6*1.5 doubled", (6,), lambda a: a * 3 // 2 * 2),
        ("1d4-2, minimum 1", (4,), lambda a: max(a - 2, 1)),
    ],
)
def test_odds_and_rolls_agree_with_listing_every_roll(text, sides, rule):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    assert odds(text) == chances_of(rule(*faces) for faces in rolls)
    for faces in rolls:
        assert roll(text, dice=TypedDice(faces)).total == rule(*faces)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("4d7u", sum),
        ("4d7ukh3dh", lambda faces: sum(sorted(faces)[1:3])),
        ("4d7umin3kl2", lambda faces: sum(max(face, 3) for face in sorted(faces)[:2])),
        ("4d7u>=5f1", lambda faces: sum((face >= 5) - (face == 1) for face in faces)),
    ],
)
def test_dice_that_all_differ_agree_with_listing_every_roll(text, rule):
    assert odds(text) == chances_of(map(rule, permutations(range(1, 8), 4)))


def test_penetrating_dice_agree_with_icepool():
    added = icepool.Die([0, 1, 2, 3, 4, 5 + icepool.Again], again_depth=25)
    one = icepool.Die([1, 2, 3, 4, 5, 6 + added])
    for text, die in [("3d6!p", 3 @ one), ("3d6!!pkh2", one.highest(3, 2))]:
        ours = odds(text)
        theirs = {n: Fraction(ways, die.denominator()) for n, ways in die.items()}
        assert sum(abs(ours.exactly(n) - theirs.get(n, 0)) for n in {*ours, *theirs}) < 2e-12


def test_rerolls_in_a_row_hold_together():
    assert odds("1d6r1r2") == odds("1d6r2 r1") == dict.fromkeys((3, 4, 5, 6), Fraction(1, 4))
    assert odds("1d20" + "".join(f"r{face}" for face in range(1, 20))) == {20: 1}
    assert odds("1d6" + "ro1" * 22)[1] == Fraction(1, 6**23)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d6r1r2", "2 1 2 5", 5),
        # Each reroll still has its own pass, so that links to such rolls replay as they did.
        ("2d6r1r2kl1", "2 1 6 3", 3),
        ("1d6!p", "6 6 1", 11),
        ("2d6!pkh2", "6 2 4", 9),
        ("2d6!!pkh1", "6 2 4", 9),
        ("3d6u", "2 2 5 2 5 1", 8),
    ],
)
def test_rolls_by_hand(text, faces, total):
    dice = TypedDice(faces)
    assert roll(text, dice=dice).total == total
    dice.finish()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("1d20+5", "/r 1d20+5|!r 1d20+5|/roll 1d20+5|!rd20+5|[[1d20+5]]|[[/r 1d20+5]]|[[1d20]]+5"),
        ("2d20kh1", "2d20 keep the highest|2d20 take the best|[[1d20 adv]]|1d20[attack] adv"),
        ("4d6dl1", "4d6-L|4d6 - l|4d6 drop the lowest|4d6, drop lowest die|4d6 and drop one"),
        ("4d6dl1", "4d6 minus the lowest|4d6 ignore lowest|4d6 droplowest"),
        ("4d6kh3+1", "4d6 keep 3 + 1|4d6 keeping the best three+1|4d6 keep 3 highest + 1|4d6-L+1"),
        ("5d6dh1dl2", "5d6-H-2L|5d6 drop the highest and drop the lowest 2|5d6sdhdl2"),
        ("2d6+1", "2W6+1|2w6+1|2 W6 + 1|2d6s+1|2d6 sd + 1|2d6[fire]+1"),
        ("3d6!", "3d6e|3d6 e|3d6e6|3d6 e6|3d6 ie6|3d6 e fire"),
        ("3d6!>=5", "3d6 ie5|3d6e>4"),
        ("4d6r<3", "4d6 ir2"),
        ("6d10cs>=7", "6d10 t7|6d10t7|6D10 T7"),
        ("6d10cs<=3", "6d10 tl3"),
        ("4d10!cs>=8f1", "4d10 t8 ie10 f1|4d10 f1 e t8"),
    ],
)
def test_other_spellings(ours, theirs):
    for text in theirs.split("|"):
        assert odds(text) == odds(ours), text
        assert roll(text, 3).total == roll(ours, 3).total, text


def test_sorting_changes_only_how_dice_are_shown():
    for text, shown in [("3d6s", [1, 3, 5]), ("3d6usd", [5, 3, 1]), ("3d6", [3, 5, 1])]:
        assert [die.face for die in roll(text, dice=TypedDice("3 5 1")).dice[0]] == shown


@pytest.mark.parametrize(
    ("text", "subtotals"),
    [
        ("1d8[slashing]+2d6[fire]", {"slashing": 5, "fire": 7}),
        ("1d8[Fire] + 1d6 [cold] + 1d6[fire] + 2", {"fire": 9, "cold": 3, "untyped": 2}),
        ("(1d8+3)[slashing]-2d6[ward]", {"slashing": 8, "ward": -7}),
        ("2*(1d8[slashing]+2d6[fire])", {"slashing": 10, "fire": 14}),
        ("1d8[slashing]+2d6[fire]/2", {"slashing": 5, "fire": 3}),
        ("ceil((1d8+2d6[fire])/5)+1[cold]", {"untyped": 3, "cold": 1}),
        ("(1d8[slashing]+2d6[fire])/2", {}),
        ("1d8+2d6 [fire]", {}),
    ],
)
def test_types_have_subtotals(text, subtotals):
    rolled = roll(text, dice=TypedDice("5 3 4"))
    assert rolled.subtotals == subtotals
    assert not subtotals or sum(subtotals.values()) == rolled.total


@pytest.mark.parametrize(
    "label",
    "min|mi|max|min (1 turn)|max HP|feet|trees|deer|seeds|set|use|e.g. rats|s/he|u-boats|T rex|B1"
    "|DC 15|keep guards|keep the top floor|drop one item|take 10|halved on a save|[fire]"
    "|[fire] - ouch|[[Fire]]|# t7|attack; then run|W3".split("|"),
)
def test_words_are_still_a_label(label):
    for dice in ("2d6", "1d20+5"):
        ((times, expression),) = read_rolls(f"{dice} {label}")
        assert (times, expression.label) == (1, label.removeprefix("#").strip(" []"))
        assert odds(expression.text) == odds(dice)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1d6r<4r>3", "never end"),
        ("d4r=2r<2r>2", "never end"),
        ("1d3r(1d3)r(1d3)r(1d3)", "never end"),
        ("6/(1d6r1ro2-1)", "divide by zero"),
        ("6/1d6!pkl1", "divide by zero"),
        ("floor(6/(1d4/2-1))", "divide by zero"),
        ("7d6u", "cannot all differ"),
        ("2d{1,1,2}u", "faces all differ"),
        ("3d6u!", "cannot also"),
        ("3d6r1u", "4d10ukh2"),
        ("2d6+1.5", "floor()"),
        ("1.5d6", "floor()"),
        ("2d6*1.000", "Write 1000 or 1"),
        ("max(2d6)", "several"),
        ("1d20dex", "not dice notation"),
        ("4d6[hits]>=5", "count dice or check"),
        ("5d10 t7ds10", "{0,0,0,0,0,0,1,1,1,2}"),
        ("1d20cf<3", "f1"),
        ("1d6ra6", "xo6"),
        ("1d6!o", "xo"),
        ("4d6pl1", "dl1"),
        ("4d6 rg5", "ro>=5"),
        ("5d6 km3", "dh1dl1"),
        ("2d6 adv1", "dl1"),
        ("3d6 reroll the ones", "r1"),
        ("4d6+2 drop the lowest", "straight after its dice"),
        ("2d20+5 take the highest", "straight after its dice"),
        ("2d6+3 t7", "looks like part of the roll"),
        ("1d4-2 min 1", "max(1d4-2, 1)"),
        ("(1d8,1d6)kh1", "{1d8,1d6}kh1"),
        ("6 4d6", "6x"),
        ("6x 4d6", "dice tray"),
        ("d20; 2d6", "dice tray"),
    ],
)
def test_a_refusal_gives_its_cause_or_our_form(text, says):
    for function in (roll, odds):
        with pytest.raises(RulesError) as caught:
            function(text)
        assert says in str(caught.value)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1d20cs>19", "leave out cs>19"),
        ("2d6r<3", "ro<3"),
        ("4d6k>3", "4d{0,0,0,4,5,6}"),
        ("2d6x5", "*5"),
        ("3d6 e5", "xo>=5"),
        ("+d20", "d20 adv"),
        ("/r -d20", "d20 dis"),
    ],
)
def test_text_that_other_rollers_read_differently_gets_one_line(text, says):
    (hint,) = parse(text).hints
    assert says in hint


def test_text_that_all_agree_on_gets_none():
    assert not any(parse(text).hints for text in ("4d6k3", "2d6rr1", "2d6ro1", "3d6x", "5+d20"))


def test_functions_of_named_values():
    for n in range(-3, 21):
        for text, total in [
            ("floor((n1-10)/2)", math.floor((n - 10) / 2)),
            ("ceil(n1/2)", math.ceil(n / 2)),
            ("max(1, n1/2)*2", max(1, n // 2) * 2),
            ("ceil(abs(n1)/4)d1", math.ceil(abs(n) / 4)),
            ("1d1 min n1", max(1, n)),
        ]:
            assert roll(text, values={"n1": n}).total == total
            written = text.replace("n1", str(n) if n >= 0 else f"({n})")
            assert odds(text, {"n1": n}) == odds(written) == {total: 1}


def test_a_value_may_share_a_name_with_a_function_or_a_modifier():
    values = {"max": 3, "round": 2, "w6": 5, "hp": 1}
    assert odds("max(max, round) + w6 + 4d6kh max - hp", values) == odds("4d6kh3+7")
    assert odds("4d6 keep the highest max", values) == odds("4d6kh3")


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("6x 4d6kh3", [(6, "4d6kh3")]),
        ("/r 2x3d6; 3#d20 adv;", [(2, "3d6"), (3, "d20 adv")]),
        ("d20+5 attack; 1d8[a;b]+1", [(1, "d20+5 attack"), (1, "1d8[a;b]+1")]),
        ("6× 4d6", [(1, "6× 4d6")]),
    ],
)
def test_a_line_may_hold_several_rolls(text, rolls):
    assert [(times, each.text) for times, each in read_rolls(text)] == rolls


@pytest.mark.parametrize(
    ("text", "says", "place"),
    [
        ("d20; 2x 4d6zz", "not dice notation", 11),
        ("0x d6", "1 to 100 rolls", 2),
        ("60x d6; 60x d6", "1 to 100 rolls", 11),
        ("d6;" * 11, "10 expressions", 30),
        ("100x 101d6", "10,000 dice", 4),
        ("6000d6; 6000d6", "10,000 dice", 8),
    ],
)
def test_several_rolls_share_the_limits_of_one(text, says, place):
    with pytest.raises(RulesError, match=says) as caught:
        read_rolls(text)
    assert caught.value.position == place
