"""Whatever is typed, linked or imported, the outcome is a result or a clear error."""

import json
import random
import sys
from contextlib import contextmanager, suppress

import pytest

from rules_engine import RulesError, odds, roll
from rules_engine.dice.bands import read_bands
from rules_engine.dice.notation import limits
from rules_engine.dice.notation.several import read_rolls
from rules_engine.dice.solvers import effort
from rules_engine.games import pool_party
from rules_engine.games.alpha.rules.bodies import read_shape
from site_tests.engine.reader import GAMES, TRACKERS, Reader
from site_tests.engine.support import FUZZ
from site_tests.engine.wandering import MARKUP, NASTY, started, wander

TOOLS = [
    f"{game.id}.{tool.id}"
    for game in GAMES.values()
    for tool in game.tools
    if not getattr(tool, "in_pages_only", False) and tool.id not in ("workbench", "finder")
]


def jumbles(pieces, count):
    chance = random.Random(1)
    for _ in range(count * FUZZ):
        yield "".join(chance.choices(pieces, k=chance.randint(1, 8)))


STEPS = 60_000
MOST_LINES = 4 * STEPS
MOST_BITS = 400 * STEPS


@pytest.fixture
def small_limits(monkeypatch):
    """Scaled down, so that work which the estimates miss soon shows."""
    monkeypatch.setattr(effort, "MAX_STEPS", STEPS)
    monkeypatch.setattr(limits, "MAX_EXPECTED_DRAWS", 100)


@contextmanager
def budget(text):
    """Fail once more than MOST_LINES lines of Python have run."""
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            pytest.fail(f"{text} takes too much work")
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def is_read(text):
    """Whether a text is rolled and solved. If not, it must be refused, and both within budget."""
    with suppress(RulesError):
        with budget(text):
            total = roll(text, seed=1).total
        with budget(text):
            chances = odds(text)
        assert total in chances or chances.open_ended, text
        assert {type(each) for each in (total, *chances)} == {int}, text
        # One line of Python can be any amount of work, if its numbers are long.
        assert len(chances) * chances.total.bit_length() < MOST_BITS, text
        return True
    return False


def chains(count):
    """Dice with modifiers one after another, now and then the same few many times over."""
    chance = random.Random(1)
    dice = "d4 1d6 2d6 3d4 5d10 12d6 d100 4dF 2d{1,1,9} (1d3)d4 2d(1d3+1) {1d4,2d6,3}".split()
    modifiers = (
        "kh kl2 k3 dl dh2 -L -H kh(1d2) ! !! !p !!p !>3 !p<2 !!1 xo xo<3 e e2 ie4 u s sd "
        "r1 r2 r<3 r<4 r>2 r>3 r=4 ir2 r(1d2) r>(1d4) ro1 ro<3 ro>1 min2 max3 min9 max0 mi(1d3) "
        "min99999 ma-999 cs>=3 t4 >2 f1"
    ).split()
    around = "@ @ @ @ 6/@ (@)d4 ceil(@/3) round(9/@) abs(2-@) max(@,1d4/2) @*1.5 @[a]-@[b]".split()
    for _ in range(count * FUZZ):
        chain = "".join(chance.choices(modifiers, k=chance.randint(1, 4)))
        term = chance.choice(dice) + chain * chance.choice([1, 1, 1, 1, 2, 7, 22])
        yield chance.choice(around).replace("@", term)


def test_notation(small_limits):
    pieces = (
        "d d d6 2d6 3d4 d20 W6 1 2 0 66 1.5 % F k kl dh ! !! p x xo r ro cs f e t u s min ma L "
        ">= < = + - * / ( ) { } , [a] [[ ]] floor( max( /r ; 2x"
    ).split()
    words = [" ", " adv", " drop", " the", " lowest", " halved", "−", "²", "İ", "(1d2)"]
    read = 0
    for text in jumbles(pieces + words, 10_000):
        read += is_read(text)
        with suppress(RulesError):
            read_rolls(text)
    assert read > 300


def test_chained_modifiers(small_limits):
    assert sum(map(is_read, chains(1500))) > 300


def test_the_budget_stops_a_runaway():
    with pytest.raises(pytest.fail.Exception, match="too much work"), budget("1000d100"):
        odds("1000d100")


@pytest.mark.parametrize(
    ("read", "pieces"),
    [
        (lambda t: pool_party.odds(t, ["Red: 4"], "Any: 3"), "Red: |Any:|2d6|d|0|{|}|1|,|;|+|-| "),
        (lambda t: pool_party.odds("Red: 2d6", [t], t), "Red: |Any:|4|0|x|99|+|,|;|:|²| "),
        (lambda t: pool_party.resolve(t, [], "Any: 3"), "Red: |Any:|4|0|-|99999|,|;|:|٣| "),
        (read_bands, "1|00|20|-|–|+|,| or less| to |≥|Jan|/|.|²| "),
        (read_shape, "1-20 body|1|10+|-| or less| head|:|\n|;|,|00| "),
    ],
    ids=["pools", "patterns", "rolls", "ranges", "bodies"],
)
def test_other_notations(read, pieces):
    results = 0
    for text in jumbles(pieces.split("|"), 4000):
        with suppress(RulesError):
            read(text)
            results += 1
    assert results > 5


@pytest.mark.parametrize("name", TOOLS)
def test_every_tools_inputs(name):
    steps = 150 if name in TRACKERS else 40
    taken = sum(wander(started(name), random.Random(seed), steps) for seed in range(FUZZ))
    assert taken > 10 * FUZZ or name not in TRACKERS


@pytest.mark.parametrize("game", ["pool-party", "homebrew-d20", "alpha", "new-combat"])
def test_rulings_at_their_extremes(game):
    chance, kind = random.Random(2), GAMES[game].rulings
    for _ in range(4 * FUZZ):
        rulings = {
            name: chance.choice(
                [f"{float(field.low):g}", f"{float(field.high):g}", field.default]
                if hasattr(field, "low")
                else ["on", "off"]
            )
            for name, field in kind.inputs.items()
        }
        for name in (each for each in TOOLS if each.startswith(game)):
            reader = Reader(name, rulings=rulings)
            assert "ignored" not in reader.page.words
            wander(reader, chance, 8)


def spoiled(data, chance):
    """Some JSON data with one value in it changed."""
    if isinstance(data, dict | list) and data and chance.random() < 0.9:
        copy, key = (
            data.copy(),
            chance.choice(list(data if type(data) is dict else range(len(data)))),
        )
        copy[key] = spoiled(data[key], chance)
        return copy
    alike = {int: [-1, 0, 1, 7, 10**9], str: ["", MARKUP, "Ace", "d6"], bool: [True, False]}
    return chance.choice(alike.get(type(data), []) * 3 + [None, [], {}, 1.5, "x", [[]], [data]])


def opens(reader):
    return "could not be opened" not in reader.page.words


@pytest.mark.parametrize("name", TRACKERS)
def test_saves(name):
    chance, reader, outcomes = random.Random(3), started(name), set()
    for _ in range(10 * FUZZ):
        wander(reader, chance, 6)
        for _ in range(5 if reader.save else 0):
            data = json.loads(reader.save)
            data = spoiled(data, chance) if chance.random() < 0.2 else data
            if isinstance(data, dict) and chance.random() < 0.9:
                part = chance.choice(["state", "ledger", "steps", "undo"])
                data[part] = spoiled(data.get(part), chance)
            opened = Reader(name, save=json.dumps(data))
            outcomes.add(opens(opened))
            if opens(opened):
                wander(opened.press("undo"), chance, 3)
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["pool-party.table", "homebrew-d20.gm", "alpha.gm"])
def test_merges(name):
    chance, mine, merged = random.Random(5), started(name), 0
    theirs = Reader(name, link=mine.link)
    for _ in range(6 * FUZZ):
        for reader in (mine, theirs):
            wander(reader, chance, 4)
        for _ in range(6):
            data, part = json.loads(theirs.exported()), chance.choice(["steps", "steps", "ledger"])
            text = json.dumps(data | {part: spoiled(data[part], chance)})
            opened = Reader(name, save=mine.save).press("import", text=text).press("merge")
            merged += opened.reply.announce.startswith("Merged")
            assert opens(opened.press("undo").send())
    assert merged


@pytest.mark.parametrize("name", ["pool-party.table", "homebrew-d20.gm"])
def test_messages_at_a_live_table(name):
    chance, mine, taken = random.Random(6), started(name), 0
    theirs = Reader(name, link=mine.link, device="theirs")
    seat = {"is_gm": True, "origin": mine.session.origin, "who": "", "taken": []}
    for _ in range(4 * FUZZ):
        for reader in (mine, theirs):
            wander(reader, chance, 4)
        for _ in range(8):
            data, part = json.loads(theirs.save), chance.choice(["steps", "state", "ledger"])
            text = json.dumps(data | {part: spoiled(data[part], chance)})
            opened = Reader(name, save=mine.save, seat=seat | {"heard": [text]})
            taken += opened.save != mine.save
            assert opens(opened.press("undo").send())
            assert not opened.page.tags & {"blink", "onblur"}
    assert taken


@pytest.mark.parametrize("name", [*TOOLS, "alpha.example.hatchet", "new-combat.rulings"])
def test_links(name):
    chance, refused = random.Random(4), 0
    link = Reader(name).link
    for _ in range(25 * FUZZ):
        at, insert = chance.randrange(len(link)), chance.choice(["", "%", "&faces=1 x&", *NASTY])
        page = Reader(name, link=link[:at] + insert + link[at + chance.choice([0, 1, 9999]) :]).page
        refused += "could not be read" in page.words
        assert not page.tags & {"blink", "onblur"}
        assert page.forms or page.presses
    assert refused
