"""The macros that draw or quote a rule's odds."""

from pathlib import Path

import pytest

from site_tests.build.written import Written

EXAMPLES = Path(__file__).parents[2] / "engine/rules/examples"
FILES = {path.name: path.read_text() for path in EXAMPLES.glob("*.yml")}
FILES["coin.yml"] = "faces: {coin: [up, down]}\ndice: {toss: 2d coin, ups: 'count(toss, up)'}"
UNDER = """
```rule
title: D10 test
ask: {skill: {min: 1, max: 3}, luck: {min: 0, max: 9}}
dice: 1d10
outcomes: {roll <= skill + luck: Hit., otherwise: Miss.}
then: {Again: {when: roll > 5, reroll: roll}}
```
"""
LATER = UNDER.replace("D10 test", "Roll under")


def rows(page):
    found = (each for each in page.all("rb-cells")[0].descendants() if each.tag == "tr")
    return [" ".join(" | ".join(cell.text for cell in row.elements).split()) for row in found]


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ('chance("two-challenges.yml", "Strong hit", stat=1, momentum=8, then="Burn")', "49%"),
        ('chance("two-challenges.yml", "twist")', "10%"),
        ('chance("attack.yml", "Hit", "Critical hit", edge="Plain")', "55%"),
        ('chance("attack.yml", "die", at_least=20, edge="Advantage", places=2)', "9.75%"),
        ('number("attack.yml")', "4.35"),
        ('number("push.yml", "banes", training=0, places=3)', "0.667"),
        ('chance("Roll under", "Hit", ask={"skill": 3})', "30%"),
        ('chance("roll under", "Again")', "50%"),
        ('number("Roll under")', "5.5"),
        (
            'chance("2d6", 12) ~ " " ~ number("1d4 / 3", 1) ~ " " ~ number("max(1, 2)")',
            "2.8% 0.5 2",
        ),
    ],
)
def test_a_sentence_quotes_one_figure(tmp_path, call, says):
    page = Written(tmp_path, f"It is {{{{ {call} }}}} here.\n{LATER}", FILES)
    assert page.faults == []
    assert f"<p>It is {says} here.</p>" in page.html


@pytest.mark.parametrize(
    ("arguments", "table"),
    [
        ("", ["Skill | Hit | Miss", "1 | 10% | 90%", "2 | 20% | 80%", "3 | 30% | 70%"]),
        (", skill=2, luck=[4, 5]", ["Luck | Hit | Miss", "4 | 60% | 40%", "5 | 70% | 30%"]),
        (', over="luck", skill=1', ["Luck | Hit | Miss", "0 | 10% | 90%"]),
        (', skill="2-3", then="Again"', ["Skill | Hit | Miss", "2 | 30% | 70%"]),
        (', compare="Again"', ["Skill | Hit | Miss", "1 | 10% → 15% ▲5 | 90% → 85% ▼5"]),
        (', "old.yml"', ["Skill | Hit | Miss", "1 | 10% → 20% ▲10 | 90% → 80% ▼10"]),
    ],
)
@pytest.mark.parametrize("macro", ["odds_table", "chart"])
def test_a_rule_that_comes_later_is_swept(tmp_path, macro, arguments, table):
    files = {"old.yml": LATER.replace("roll <= skill", "roll <= 2 * skill")}
    page = Written(tmp_path, f'{{{{ {macro}("Roll under"{arguments}) }}}}\n{LATER}', files)
    assert page.faults == []
    assert rows(page)[: len(table)] == table
    assert bool(page.all("rb-plot")) == (macro == "chart")
    assert "data-later" not in page.html


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ('chart("attack.yml", over="armor")', "Did you mean “armour”"),
        ('chart("attack.yml", bonus=99)', "from −5 to 15"),
        ('chart("push.yml", then="Posh")', "Did you mean “Push”"),
        ('chart("attack.yml", bonus=[0, 3], armour=[5, 9])', "one value"),
        ('chart("attack.yml", "2d6")', "not both"),
        ('chart("D10 tset", over="skill")', "is dice"),
        ('chart("D10 test")', "both dice and a rule's title"),
        ('chart("2d6zz")', "zz"),
        ('chance("attack.yml")', "Say what"),
        ('chance("attack.yml", ["Hit", "Miss"])', "no square brackets"),
        ('chance("attack.yml", "Hti")', "Did you mean “Hit”"),
        ('chance("two-challenges.yml", "Miss", "Twist")', "Only outcomes"),
        ('number("coin.yml", "toss")', "only symbols"),
        ('number("attack.yml", "damge")', "Did you mean “damage”"),
    ],
)
def test_a_mistake_is_reported_at_its_macro(tmp_path, call, says):
    (fault,) = Written(tmp_path, f"# Odds\n\n{{{{ {call} }}}}\n{UNDER}", FILES).faults
    assert fault.startswith("3: ")
    assert says in fault
