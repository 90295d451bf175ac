"""The manual's tool and tracker, and the slips that an author makes in writing their own."""

import json
import re

import pytest

from macros.games.registry import Games
from macros.problems import BookError
from site_tests.books import ROOT, problems, run, write_book

MANUAL = (ROOT / "docs" / "manual" / "python.md").read_text(encoding="utf-8")
MARSH = re.search(r'title="marsh.py"\n(.*?)```', MANUAL, re.DOTALL)[1]
PAGE = '{{ tool("marsh.spear") }}\n\n{{ tool("marsh.boat", room=6) }}{{ switch("marsh.barbed") }}'
MECHANIC = """
from rules_engine.tools import Beat, mechanic
@mechanic("Wade", depth=Number("Depth", 2, 1, 3))
def wade(dice, depth):
    return dice.pool(depth, 6)[0]
STEP = Beat("Mo wades.", wade(), "5 3", "5")
"""


def test_the_manuals_tool_and_tracker_work(tmp_path):
    book = write_book(tmp_path, {"index.md": PAGE, "marsh.py": MARSH}, modules=["marsh"])
    assert problems(book) == []
    thrown = run(book, "rollbook", "run", "marsh.spear", "--faces", "3 4").stdout
    assert "Chance: 58.3%\n\nHit" in thrown
    boat = ("rollbook", "run", "marsh.boat", "--save", "boat.json")
    assert "not that many eels" in run(book, *boat, "action=eat").stderr
    assert "Eels: 5" in run(book, *boat, "action=Fish", "--faces", "5").stdout
    assert "Eels: 0" in run(book, *boat, "action=undo").stdout
    assert "Eels: 5" in run(book, *boat, "action=redo").stdout
    session = re.search(r'title="test_marsh.py"\n(.*?)```', MANUAL, re.DOTALL)[1]
    assert run(book, "python", "-c", session).returncode == 0
    old = {"format": 1, "save": "marsh.boat", "version": 1, "state": {"baskets": 2}}
    (book / "boat.json").write_text(json.dumps(old), encoding="utf-8")
    assert "Eels: 11" in run(book, *boat, "action=eat").stdout


@pytest.mark.parametrize(
    ("right", "wrong", "place", "cause"),
    [
        ("eels: int = 0", "eels: float = 0", "class Boat", "Hold.eels cannot be saved"),
        ("eels: int = 0", "eels: int = 0; nets: tuple = ()", "class Boat", "tuple[X, ...]"),
        ("eels: int = 0", "eels: int | str = 0", "class Boat", "not int | str"),
        ("(Fish, Eat)", "(Fish,)", "class Boat", "Eat is in the view, but not"),
        (
            "return Done(replace(self.state, eels=self.state.eels - 1),",
            "return (0,",
            "class Boat",
            "Done(",
        ),
        ('title = "Throw a spear"', "", "class Spear", "Spear needs a title"),
        ('id = "spear"', "", "from dataclasses", "Spear needs an id"),
        ("sum(dice.pool(2, 6))", "dice.roll(2, 6)", "total, needed =", "dice.pool(count, sides)"),
        ('"Hit", "good"', '"Hit", "green"', "verdict =", "A tone is one of"),
        ("Faces.drawn(dice.drawn)", "Faces([total])", "return [verdict", "must be a Face"),
        ('Step(f"{total} against {needed}.")', '"Why"', "return [verdict", "must be a Step"),
        ('"Skill", 1, 0, 3', '"Skill", 0, 3, 1', "skill = Number", "Give the default, then"),
        ('"Depth", 2, 1, 3', '"Depth", 2, 0, 3', "return dice.pool(depth", "IndexError"),
        ("wade(dice, depth)", "wade(dice, dept)", "@mechanic", "wade must take (dice, depth)"),
        ('"5 3", "5"', '"5 3", 5', "STEP", "as text"),
    ],
)
def test_a_slip_is_reported_at_its_line(tmp_path, right, wrong, place, cause):
    source = (MARSH.partition("GAME =")[0] + MECHANIC).replace(right, wrong)
    source = source.replace("target(self.rulings)", "8").replace(
        "@dataclass\nclass Boat", "class Boat"
    )
    (tmp_path / "marsh.py").write_text(source, encoding="utf-8")
    games = Games(tmp_path, ["marsh"])
    (problem,) = [*games.problems, *games.faulty_tools()]
    assert source.splitlines()[problem.line - 1].strip().startswith(place)
    assert cause in problem.message


def test_a_module_that_fails_to_load_is_the_only_fault_of_the_pages_that_use_it(tmp_path):
    (tmp_path / "marsh.py").write_text("\nclass Spear\n", encoding="utf-8")
    with pytest.raises(BookError, match=r"marsh.py:2: .*expected ':'"):
        Games(tmp_path, ["marsh"]).get("marsh")
