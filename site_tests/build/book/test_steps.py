"""A step's link is seldom in a built page, since most steps are drawn only after a roll."""

import pytest

from macros.hosts.mkdocs.building import read_book
from macros.problems import Level
from site_tests.books import problems, write_book

MARSH = """\
from rules_engine.tools import Beat, Example, Game, Number, Tool
from rules_engine.views import Step, Steps, Verdict

class Spear(Tool):
    id, title = "spear", "Spear"
    skill = Number("Skill", 1, 0, 3)

    def roll(self, dice):
        steps = [Step("Thrown.", "hunt#spears"), Step("See.", "hunt"), Step("Room#1")]
        steps.append(Step("Aimed.", f"hunt#skill-{self.skill == 3:d}"))
        if self.skill == 2:
            steps.append(Step("Practised.", "hunt#" + "practice"))
        if dice.pool(1, 1000) == (0,):
            rare = "hunt#eels"
            steps += [Step("Never.", rule="rulings#barbs"), Step("Nor this.", rare)]
        return [Verdict("Hit"), Steps(steps)]

STORY = Example("story", "A throw", [Beat("Mo throws.", Spear(skill=2), "5", "Hit")])
GAME = Game("marsh", "The Marsh", tools=[Spear], examples=[STORY])
"""
HUNT = """\
# Hunt
## Spears
## Skill 0
## Skill 1
## Eels
## Practice
{{ tool("marsh.spear") }}

{{ example("marsh.story") }}
"""


def book(folder, right="", wrong="", **config):
    files = {"marsh.py": MARSH, "marsh/hunt.md": HUNT, "marsh/rulings.md": "# Rulings\n## Barbs"}
    changed = {name: text.replace(right, wrong) for name, text in files.items()}
    return write_book(folder, changed, config, modules=["marsh"])


@pytest.mark.parametrize("folders", [True, False])
def test_steps_that_lead_to_pages_and_headings_pass(tmp_path, folders):
    assert problems(book(tmp_path, use_directory_urls=folders)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "place", "cause"),
    [
        ("## Spears", "", "marsh.py:9", "marsh/hunt.md has no #spears"),
        ('"rulings#barbs"', '"rules#barbs"', "marsh.py:15", "There is no marsh/rules.md"),
        ('"hunt")', '"hunting")', "marsh.py:9", "There is no marsh/hunting.md"),
        ("## Eels", "", "marsh.py:14", "“hunt#eels”"),
        ("## Skill 1", "", "marsh.py:4", "“hunt#skill-1”"),
        ("## Practice", "", "docs/marsh/hunt.md:1", "marsh/hunt/#practice"),
    ],
)
def test_a_dead_step_is_one_error_which_stops_any_build(tmp_path, right, wrong, place, cause):
    (problem,) = read_book(book(tmp_path, right, wrong) / "mkdocs.yml").problems
    assert (f"{problem.file}:{problem.line}", problem.level) == (place, Level.ERROR)
    assert cause in problem.message
