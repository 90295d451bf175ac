"""Exact odds reuse work only for what cannot have changed."""

from array import array
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import product
from types import ModuleType, SimpleNamespace

import pytest

from rules_engine import NamedDie, TypedDice, exact_odds
from rules_engine.tools import Number, Tool, mechanic
from rules_engine.views.part import as_text

TARGET = 3
TABLE = {"target": 3}
HOUSE = ModuleType("house")
Pair = namedtuple("Pair", "first second")


def enumerated(rule, *sides):
    """The odds from rolling every list of faces, with no walk at all."""
    chances = {}
    lists = list(product(*(range(1, each + 1) for each in sides)))
    for faces in lists:
        outcome = rule(TypedDice(faces))
        chances[outcome] = chances.get(outcome, 0) + Fraction(1, len(lists))
    return chances


class Hero:
    def __init__(self, target=3):
        self.target = target

    def hit(self, face):
        return face >= self.target

    __call__ = __contains__ = hit


class Slotted:
    __slots__ = ("target",)
    hit = Hero.hit


class Named(Hero):
    def __eq__(self, other):
        return isinstance(other, Named)

    def __hash__(self):
        return 1


class Kin:
    target = 3
    hit = Hero.hit


@dataclass(frozen=True)
class Holder:
    held: object


class Stance(Enum):
    CALM = 1


ROSTER = {n: Hero() for n in range(20)}
KIN = [Kin() for _ in range(20)]
ROWS = tuple([3] for _ in range(20))


def by_global(face):
    return face >= TARGET


def by_helper(face):
    return by_global(face)


def by_table(face):
    return face >= TABLE["target"]


def by_module(face):
    return face >= HOUSE.target


def by_class(face):
    return face >= Kin.target


def by_attribute(face):
    return face >= by_attribute.target


def on(thing, test):
    return test(thing), partial(setattr, thing, "target")


def within(thing, key):
    return lambda face: face >= thing[key], partial(thing.__setitem__, key)


def by_closure():
    target = 3

    def change(to):
        nonlocal target
        target = to

    return lambda face: face >= target, change


def by_set():
    faces = set()
    return faces.__contains__, lambda to: faces.clear() or faces.update(range(to, 4))


# Each gives a test of a face, and a way to change the least face that passes it.
CHANGING = {
    "a bound method": lambda: on(Hero(), lambda hero: hero.hit),
    "a lambda over an object": lambda: on(Hero(), lambda hero: lambda face: hero.hit(face)),
    "a callable object": lambda: on(Hero(), lambda hero: hero),
    "slots": lambda: on(Slotted(), lambda hero: hero.hit),
    "an object that is always equal": lambda: on(Named(), lambda hero: hero.hit),
    "a namespace": lambda: on(SimpleNamespace(), lambda it: lambda face: face >= it.target),
    "a default": lambda: on(Hero(), lambda hero: lambda face, who=hero: who.hit(face)),
    "a keyword": lambda: on(Hero(), lambda hero: lambda face, *, who=hero: who.hit(face)),
    "a partial": lambda: on(Hero(), lambda hero: partial(Hero.hit, hero)),
    "a frozen holder": lambda: on(Hero(), lambda h: partial(lambda it, f: it.held(f), Holder(h))),
    "a named tuple": lambda: on(Hero(), lambda h: partial(lambda it, f: it[0](f), Pair(h, 1))),
    "a frozenset": lambda: on(Hero(), lambda h: partial(lambda it, f: min(it)(f), frozenset([h]))),
    "an enum member": lambda: on(Stance.CALM, lambda it: lambda face: face >= it.target),
    "a list": lambda: within([3], 0),
    "a long list": lambda: within([3] * 20, 7),
    "an object in a long table": lambda: on(ROSTER[4], lambda _: lambda face: ROSTER[4].hit(face)),
    "the class in a long table": lambda: on(Kin, lambda _: partial(lambda f: KIN[2].hit(f))),
    "a row in a long table": lambda: (lambda f: f >= ROWS[3][0], partial(ROWS[3].__setitem__, 0)),
    "a deque": lambda: within(deque([3]), 0),
    "what cannot be looked into": lambda: within(array("b", [3]), 0),
    "a set's method": by_set,
    "a closure": by_closure,
    "a global": lambda: (by_global, set_target),
    "a helper's global": lambda: (by_helper, set_target),
    "a global table": lambda: (by_table, partial(TABLE.__setitem__, "target")),
    "a module": lambda: on(HOUSE, lambda _: by_module),
    "a class": lambda: on(Kin, lambda _: by_class),
    "an object's class": lambda: on(Kin, lambda kind: kind().hit),
    "a function's attribute": lambda: on(by_attribute, lambda test: test),
}


def set_target(to):
    global TARGET
    TARGET = to


def one_hit(dice, test):
    return int(test(dice.roll(3)))


CALLS = {
    "tally": lambda dice, test: dice.tally(2, 3, test)[0],
    "scan": lambda dice, test: dice.scan(lambda hits, face, n: hits + n * test(face), 0, [3, 3]),
    "until": lambda dice, test: dice.scan(lambda _, f, n: f, 0, [3, 3], until=test),
    "step": lambda dice, test: dice.step(one_hit, test) + dice.step(one_hit, test),
    "repeat": lambda dice, test: dice.repeat(2, lambda own: one_hit(own, test)),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("what", CHANGING)
def test_a_call_is_worked_out_again_once_something_it_reads_has_changed(what, call):
    def rule(dice):
        test, change = CHANGING[what]()
        change(3)
        first = CALLS[call](dice, test)
        change(2 - first % 2)
        return first, CALLS[call](dice, test)

    assert exact_odds(rule) == enumerated(rule, 3, 3, 3, 3)


def test_a_hero_whose_target_drops():
    def hits(dice):
        hero = Hero(5)
        (first,) = dice.tally(2, 6, hero.hit)
        hero.target = 2
        return first + dice.tally(2, 6, hero.hit)[0]

    assert exact_odds(hits)[0] == Fraction(4 * 4, 36) * Fraction(1, 36)


def global_hit(dice):
    return dice.roll(3) >= TARGET


def test_a_step_sees_what_its_caller_lends_and_takes_back():
    def rule(dice):
        hero = Hero(2)
        set_target(2)
        try:
            return dice.step(one_hit, hero), dice.step(global_hit)
        finally:
            hero.target = 3
            set_target(3)

    assert exact_odds(rule) == enumerated(rule, 3, 3)


def shown(dice, value):
    return f"{value!r} {dice.roll(2)}"


ALIKE = [
    (1, True),
    (1, 1.0),
    (0.0, -0.0),
    (1, Fraction(1)),
    (1, IntEnum("Rank", "LOW").LOW),
    ((1, 0), (True, False)),
    (Pair(1, 2), Pair(True, 2)),
    (Pair(1, 2), (1, 2)),
    (Holder(1), Holder(True)),
    (frozenset([1]), frozenset([True])),
]


@pytest.mark.parametrize(("one", "other"), [*ALIKE, ([1], (1,)), ({1}, {True}), ({1: 1}, {1: 1.0})])
def test_equal_arguments_are_not_the_same(one, other):
    def rule(dice):
        return dice.step(shown, one), dice.step(shown, other)

    assert exact_odds(rule) == enumerated(rule, 2, 2)


@pytest.mark.parametrize("pair", ALIKE)
def test_equal_results_and_states_are_not_the_same(pair):
    def turn(state, face, count):
        return pair[count % 2] if face == 2 else state

    def rule(dice):
        result = dice.step(lambda own: pair[own.roll(3) > 1])
        return repr((result, dice.scan(turn, pair[0], [3] * 3), dice.scan(turn, pair[1], [2, 3])))

    assert exact_odds(rule) == enumerated(rule, 3, 3, 3, 3, 2, 3)


def test_like_rows_of_a_table_are_not_the_same_row():
    def leads(dice, hero):
        return dice.roll(2) + (hero is KIN[0])

    def rule(dice):
        return dice.step(leads, KIN[0]), dice.step(leads, KIN[1])

    assert exact_odds(rule) == enumerated(rule, 2, 2)


def test_true_and_one_still_add_up():
    def rule(dice):
        return dice.repeat(2, lambda own: (True, 1, 0)[own.roll(3) - 1])

    assert exact_odds(rule) == enumerated(rule, 3, 3)


def test_a_die_of_texts_is_not_one_of_an_enum():
    side = StrEnum("Side", "heads tails")
    for faces in (["heads", "tails"], list(side)):
        coin = NamedDie("coin", faces)
        assert exact_odds(lambda dice, coin=coin: type(dice.roll(coin))) == {type(faces[0]): 1}


def wounding(dice):
    def wound(own, hero):
        hero.target = 3 - (own.roll(3) == 2)

    dice.step(wound, hero := Hero())
    return hero.target, dice.roll(3)


def counting(dice):
    def note(own):
        nonlocal total
        total += own.roll(3)
        return 0

    total = 0
    dice.repeat(2, note)
    return total


def setting(dice):
    set_target(0)
    dice.step(roll_target)
    return TARGET, dice.roll(3)


def roll_target(dice):
    set_target(dice.roll(3) == 2)


def training(dice):
    hero = dice.step(lambda own: Hero(own.roll(3)))
    hero.target += dice.roll(3)
    return hero.target


def gathering(dice):
    def add(hero, face, count):
        hero.target += face * count
        return hero

    return dice.scan(add, Hero(), [3, 3]).target


@pytest.mark.parametrize("rule", [wounding, counting, setting, training, gathering])
def test_what_a_rule_alters_is_followed_die_by_die(rule):
    assert exact_odds(rule) == enumerated(rule, 3, 3)


class Archer(Hero):
    @cached_property
    def reach(self):
        return self.target + 1


class Volley(Tool):
    target = Number("Target", 4, 1, 6)


@lru_cache
def needed(target):
    return target + 1


@pytest.mark.parametrize(
    "target_of",
    [
        lambda: partial(lambda archer: archer.reach, Archer()),
        lambda: partial(lambda tool: tool.target, Volley()),
        lambda: partial(lambda holder: needed(holder.held.first), Holder(Pair(3, Stance.CALM))),
    ],
)
def test_objects_that_stay_as_they_are_still_merge(target_of):
    def volley(dice):
        target = target_of()
        return dice.repeat(40, lambda own: own.roll(6) >= target())

    assert exact_odds(volley)[0] == Fraction(1, 2**40)


def test_a_tool_does_not_show_the_odds_of_a_table_that_has_changed():
    tool = mechanic("Hit")(lambda dice: by_table(dice.roll(4)))
    for target, chance in ((2, "75%"), (3, "50%")):
        TABLE["target"] = target
        assert chance in as_text(tool().odds())
