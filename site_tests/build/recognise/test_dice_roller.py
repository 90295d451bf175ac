"""Dice Roller's spans, and dice that a book writes as code."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from macros.html.tree import parse
from macros.recognise.dice_roller.spans import span_in
from rules_engine import odds
from rules_engine.basics.game import GAME
from rules_engine.tools.screens.request import Press, Request
from site_tests.build.written import Written, pipes


def one_die(faces, rerolls=0, explosions=0, when=None, shown=()):
    """The plugin's rule, walked out: the chance of each run of faces that a die leaves."""
    for face in faces:
        if rerolls and (when or {faces[0]}) & {face}:
            runs = one_die(faces, rerolls - 1, explosions, when, shown)
        elif explosions and (when or {faces[-1]}) & {face}:
            runs = one_die(faces, 0, explosions - 1, when, (*shown, face))
        else:
            runs = [((*shown, face), Fraction(1))]
        yield from ((run, chance / len(faces)) for run, chance in runs)


def walked(count, faces, read=sum, **rule):
    totals = Counter()
    for dice in product(list(one_die(faces, **rule)), repeat=count):
        chance = Fraction(1)
        for _, each in dice:
            chance *= each
        totals[read(sorted(face for run, _ in dice for face in run))] += chance
    return totals


D4, D6 = range(1, 5), range(1, 7)


@pytest.mark.parametrize(
    ("formula", "count", "faces", "rule"),
    [
        ("2d4r3", 2, D4, {"rerolls": 3}),
        ("1d4r<3", 1, D4, {"rerolls": 1, "when": {1, 2}}),
        ("1d6r2=1=2", 1, D6, {"rerolls": 2, "when": {1, 2}}),
        ("1d4r=!4", 1, D4, {"rerolls": 1, "when": {1, 2, 3}}),
        ("1d4ri<2>3", 1, (2, 3), {}),
        ("1d6!", 1, D6, {"explosions": 1}),
        ("2d4!3", 2, D4, {"explosions": 3}),
        ("2d4!!", 2, D4, {"explosions": 2}),
        ("2d6!>=5", 2, D6, {"explosions": 1, "when": {5, 6}}),
        ("2d4r!", 2, D4, {"rerolls": 1, "explosions": 1}),
        ("3d4dl1!", 3, D4, {"explosions": 1, "read": lambda dice: sum(dice[-2:])}),
        ("3d4kh2r", 3, D4, {"rerolls": 1, "read": lambda dice: sum(dice[-2:])}),
        ("3d4dh", 3, D4, {"read": lambda dice: sum(dice[:2])}),
        ("3d6>=5", 3, D6, {"read": lambda dice: sum(face >= 5 for face in dice)}),
        ("1d66", 1, range(1, 67), {}),
        ("1d43%", 1, [10 * a + b for a in D4 for b in (1, 2, 3)], {}),
        ("d", 1, range(1, 101), {}),
        ("2dF", 2, (-1, 0, 1), {}),
        ("1d[3,5]", 1, (3, 5), {}),
        ("2d[3-5]*2", 2, (6, 8, 10), {}),
        ("2d[0-2]r", 2, (0, 1, 2), {"rerolls": 1}),
        ("1d6/2*3|ceil", 1, (2, 3, 5, 6, 8, 9), {}),
    ],
)
def test_a_formula_has_the_odds_of_the_plugins_rule(formula, count, faces, rule):
    ours, theirs = odds(span_in(f"dice: {formula}").dice({}).notation), walked(count, faces, **rule)
    assert set(ours) == set(theirs)
    assert all(abs(ours.exactly(total) - p) < 1e-9 for total, p in theirs.items())


def vault(folder, text, files=None, **options):
    return Written(folder, text, files, dialect="obsidian", **options)


@pytest.mark.parametrize(
    ("span", "words", "dice"),
    [
        ("dice: 2d6+1|text(8)", "8", "2d6+1"),
        ("dice:2d6+1|noform|avg|text(8)", "8", "2d6+1"),
        ("dice: 2d6+1|avg", "8 (2d6+1)", "2d6+1"),
        ("dice: d20|form|text(Hit)|nodice", "Hit (d20)", "d20"),
        ("dice-mod: 1d6!", "1d6!", "1d6xo"),
        ("dice: 1d20 + str + Wits", "1d20 + 3 - 1", "1d20 + 3 + -1"),
        ("dice: str", "3", None),
    ],
)
def test_a_span_shows_words_that_roll(tmp_path, span, words, dice):
    page = vault(tmp_path, f"---\nstr: 3\n---\n# T\nwits:: -1\n\nA `{span}`")
    assert page.root.text.endswith(f"A {words}")
    assert (page.dice, page.faults) == ([dice] * bool(dice), [])


@pytest.mark.parametrize(
    "formula",
    "1d6/2 2^d4 1d4r<2>3 2d4!3kh 4d6kh3>=5 d20+5>=15 1dS d20+luck #npc [[#^nil]] [[Nil^a]]".split(),
)
def test_what_cannot_be_said_exactly_is_words_and_is_reported(tmp_path, formula):
    page = vault(tmp_path, f"# T\n\n`dice: {formula}`")
    assert (page.all("rb-dice"), [each[:2] for each in page.faults]) == ([], ["3:"])
    assert "<code" not in page.html


def test_no_span_is_left_as_code(tmp_path):
    text = (
        "# T\n## Hit `dice: 1d4`\n> [!tip]- `dice: 1d6`\n\n> [!tip] `dice: 1d8`\n\n![[Orc]]\n\n"
        + pipes("`dice: 1d2`, A / 1-2, B")
        + pipes("dice: 1d66, C / 1-66, D")
        + "```statblock\nname: Rat\nbite: '`dice: 1d10`'\n```"
    )
    page = vault(tmp_path, text, {"Orc.md": "---\nstr: 4\n---\n`dice: d20+str`"})
    assert "dice:" not in page.root.text
    assert (page.dice, page.faults) == (["1d8", "d20+4", "1d10"], [])
    assert [each.preset["scales"][0]["dice"] for each in page.tables] == ["1d2", "1d(66)"]


TABLES = (
    "# T\n## Gems\n"
    + pipes("dice: 1d4, Stone, Cut / 1-3, Ruby, Rough / 4, Opal, Fine").rstrip()
    + "\n^gems\n\n## Names\n"
    + pipes("First, Last / Ann, Ash / Bo, / Cy, Cole")
    + "^names\n\n## Loot\n- `dice: [[#^gems]]|Stone` and `dice: [[#^gems]]|Stone`\n"
    "- `dice: 1d2[[#^names]]|First` in a cage\n^loot\n\n"
)


@pytest.mark.parametrize(
    ("span", "words", "faces", "result"),
    [
        ("[[index#^gems]]", "Gems", "4", "Stone Opal Cut Fine"),
        ("[[index^gems]]|Cut|nodice", "Cut", "1", "Cut Rough"),
        ("[](#^names)", "Names", "3", "First Cy Last Cole"),
        ("2d[[#^names]]|Last", "2 × Last", "2,1", "Last Cole Last Ash"),
        ("1d4[[#^gems]]|Stone", "1d4 × Stone", "1,4", "Stone Opal"),
        ("[[#^names]]|xy|text(Who)", "Who", "2", "Last Cole"),
        ("[[#^loot]]", "Loot", "1,4,2", "Opal and Ruby"),
        ("[[#^loot]]", "Loot", "2,2,3,1", "Cy, Ann in a cage"),
    ],
)
def test_a_span_rolls_its_table_in_place(tmp_path, span, words, faces, result):
    page = vault(tmp_path, f"{TABLES}`dice: {span}`")
    button = page.all("rb-from-table")[-1]
    preset, drafts = json.loads(button.attrs["data-preset"]), {"inputs": {"faces": faces}}
    request = Request(preset=preset, drafts=drafts, press=Press("real"))
    shown = parse(GAME.answer(button.attrs["data-tool"], request).html)
    (verdict,) = (each for each in shown.descendants() if each.has_class("rb-verdict"))
    assert (button.text, verdict.elements[0].text, page.faults) == (words, result, [])


def test_links_chain_tables_and_rollers_keep_their_anchors(tmp_path):
    text = TABLES + pipes("d2, Find / 1, A [[#^gems|gem]] / 2, A [[#Gems]]")
    page = vault(tmp_path, text + '{{ generator("Gift", "A [[index#^gems]]") }}')
    anchors = [each.anchor.removesuffix("-table") for each in page.tables]
    assert anchors == ["stone", "names", "find"]
    assert all("Opal" in page.tables[-1].roll(faces) for faces in ("1,4", "2,4"))
    assert page.faults == []


def test_a_datas_links_and_a_catalogue_follow_the_vault(tmp_path):
    files = {
        "foes.yml": "- {name: Rat, bite: '[[Grab|grabs]], [holds](Grab.md) and [[Nil]]'}",
        "Rules/Grab.md": "---\nkind: '[[Moves|move]]'\n---\nHold on.",
    }
    text = '{{ stat_block("foes.yml", markdown=true) }}\n\n{{ catalogue("Rules", columns="kind") }}'
    page = vault(tmp_path, text, files)
    links = [e.attrs["href"] for e in page.root.descendants() if e.tag == "a"]
    assert [link.removeprefix("./") for link in links] == ["Rules/Grab.html"] * 3
    assert "[[" not in page.html


@pytest.mark.parametrize("dialect", ["", "github", "obsidian"])
def test_one_option_makes_dice_in_code_roll(tmp_path, dialect):
    text = "`2d6+1`, `1d6!`, `d8 + STR`, `+4 to hit`, `roll('d4')`, `12`, `max(1,2)`\n\n"
    text += pipes("`d2`, A / 1-2, B") + "```\n1d12\n```"
    options = {"dialect": dialect, "rolls": {"$n to hit": "1d20+$n"}}
    page = Written(tmp_path / "on", text, dice_in_code=True, **options)
    assert (page.dice, len(page.tables)) == (["2d6+1", "1d6!", "d8", "1d20+4"], 1)
    assert Written(tmp_path / "off", text, **options).dice == []
