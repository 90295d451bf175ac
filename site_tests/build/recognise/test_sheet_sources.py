"""Sheets that draw on the book's tables, headings, lists and folders."""

import json
from fractions import Fraction

import pytest

from macros.problems import Level
from rules_engine import RulesError, TypedDice
from rules_engine.sheets.characters import Entry, Hero
from rules_engine.sheets.presets import sheet_in
from rules_engine.sheets.random_character import rolled_up
from rules_engine.sheets.reading import Reading
from site_tests.books import build, problems, write_book
from site_tests.build.sheet_players import book, carrying, values
from site_tests.engine.tools.state.campaigns import form

ARMOUR = """
## Armour

**Table: Harness**

| Kind | Cost | Guard Class (GC) | Might | Noisy | Bash |
|-|-|-|-|-|-|
| *Soft kinds* | | | | | |
| Quilt† | 5 sp | 11 + Grace bonus | — | | 1d4 blunt |
| [Hide](#hides) | 10 gp | 12 + Grace bonus (max 2) | — | - | 1 blunt |
| **Hard kinds** | | | | | |
| Plate<sup>2</sup> | 1,500 gp | 18 | Might 15 | Yes | 2d6+1 |
| Glass | 20 gp | varies | 3rd | No | special |
| Shield | | | | | |
| Shield | 10 gp | +2 | — | | — |
| | | | | | |

## Hides

## Hard kinds
"""
LEVELS = """
## Levels

| Points | Level | Bonus | Strike | 1st | Gift |
|-|-|-|-|-|-|
| 0 | 1st | +2 | 1d4 | — | Sight |
| 300 | 2nd | +2 | 1d6 | 2 | Speed |
| 2,700 | 3rd | +3 | 1d6 | Unlimited | Flight |
"""


def sheet_of(folder, fields, text, more=""):
    page = book(folder, f"fields:\n  {fields}\n{more}", text)
    assert page.faults == []
    return sheet_in(page.tool("sheet").preset)


def reading(sheet, **texts):
    return Reading(sheet, Hero("Ada", tuple(Entry(k, str(v)) for k, v in texts.items())))


def shown(hero, name):
    """A number, some dice, or None for what cannot be worked out."""
    if name in hero.sheet.givers:
        return None if hero.fault(name) else hero.value(name)
    try:
        return hero.dice(name)
    except RulesError:
        return None


def test_a_choice_brings_the_numbers_the_dice_and_the_link_of_its_row(tmp_path):
    names = ["worn_cost", "worn_gc", "worn_might", "worn_hard_kinds", "worn_bash"]
    fields = f'worn: {{from: "index.md#armour", hint: {" ".join(names)}}}'
    sheet = sheet_of(tmp_path, fields, ARMOUR)
    worn = sheet.fields["worn"]
    heroes = {name: reading(sheet, worn=name) for name in ["", *worn.options]}
    assert {name: [shown(hero, n) for n in names] for name, hero in heroes.items()} == {
        "": [0, 0, 0, 0, ""],
        "Quilt": [Fraction(1, 2), 11, 0, 0, "1d4"],
        "Hide": [10, 12, 0, 0, "1"],
        "Plate": [1500, 18, 15, 1, "2d6+1"],
        "Glass": [20, None, 3, 1, None],
        "Shield": [10, 2, 0, 0, ""],
    }
    links = [worn.about(hero).link for hero in heroes.values()]
    assert links == ["", "#armour", "#hides", "#hard-kinds", "#hard-kinds", "#armour"]
    assert worn.stocked("Shield").note == "Cost 10 gp · Guard Class (GC) +2"
    assert reading(sheet).text(worn) == ""


def test_the_log_says_what_was_read_in_part_and_a_page_carries_only_what_is_used(tmp_path):
    sheet = "fields:\n  worn: {from: index.md}\n  guard: {formula: 'if(worn = None, 10, worn_gc)'}"
    page = book(tmp_path, sheet, ARMOUR.partition("## Hides")[0])
    assert page.said(Level.NOTE) == [
        "2: Under “Guard Class (GC)”, the sheet finds no number in “varies”.",
        "2: Under “Guard Class (GC)”, the sheet reads “11 + Grace bonus” as 11, "
        "“12 + Grace bonus (max 2)” as 12.",
    ]
    sheet = sheet_in(page.tool("sheet").preset)
    assert [*sheet.givers] == ["worn_gc", "guard"]
    assert [reading(sheet, worn=each).value("guard") for each in ("", "Plate")] == [10, 18]


def test_a_choice_from_a_data_file_starts_on_its_first_row_and_yields_to_fields(tmp_path):
    sheet = """fields:
      kin: {type: choice, from: kin.csv}
      other: {from: kin.csv, optional: true}
      kin_speed: {default: 7}
      sum: {formula: kin_speed + kin_size + other_size}"""
    page = book(tmp_path, sheet, kin="Kin,Speed,Size\nElf,30,2\nOgre,20,5\n")
    assert values(page.tool("sheet").press("Create", name="Ada"), "sum") == [9]


@pytest.mark.parametrize(
    ("text", "settings", "offered"),
    [
        ("| d6 | Kin |\n|-|-|\n| 1-3 | Elf |\n| 4-6 | Orc |", "", "Elf, Orc"),
        ("| | |\n|-|-|\n| Rope | 5 |\n| Lamp | 2 |", "", "Rope, Lamp"),
        ("| Rope | 5 |\n|-|-|\n| Lamp | 2 |", "", "Rope, Lamp"),
        ("| It | Cost | It | Cost |\n|-|-|-|-|\n| A | 1 | C | 3 |\n| B | 2 | | |", "", "A, B, C"),
        ("| It | Cost |\n|-|-|\n| Bare | |\n| It | Cost |\n| Fur | 2 |", "", "Bare, Fur"),
        ("| It | Cost |\n|-|-|\n| Rods | |\n| ~ Oak | 1 |\n| Fur | 2 |", "without: Rods", "Fur"),
        ("| It | N |\n|-|-|\n| *A* | |\n| Rod | 1 |\n| *B* | |\n| Rod | 2 |", "", "Rod, Rod (B)"),
        ("| It | Lore |\n|-|-|\n| Orb | Old |\n| Rod | New |", "by: Lore", "Old, New"),
        (
            "<table><tr><th colspan=2>Arms<tr><th>It<th>Cost<tr><td colspan=2>Light"
            "<tr><td>Dirk<td>2</table>",
            "only: {Category: light}",
            "Dirk",
        ),
        ("### Prone\n\nDown.\n\n#### Aside\n\n### Dazed\n\n## Next", "", "Prone, Dazed"),
        ("### Ill\n\n### Tired\n\n| Step | Harm |\n|-|-|\n| 1 | Slow |", "", "Ill, Tired"),
        ("### Ill\n\n### Tired\n\n| It | N |\n|-|-|\n| A | 1 |", "take: headings", "Ill, Tired"),
        ("| It |\n|-|\n| A |\n\nMore:\n\n| It |\n|-|\n| B |", "take: tables", "A, B"),
        ("* **Cold**: Unmoved.\n* **Soft.** Gentle.\n    * Inner\n* Wild", "", "Cold, Soft, Wild"),
        ("**Faith:** Prayer.\n\n**Dice** are rolled.\n\n**Luck:** Cards.", "", "Faith, Luck"),
        ("### Open\n\n%%\n### Secret\n%%\n\n### Shut", "", "Open, Shut"),
    ],
)
def test_what_a_heading_offers(tmp_path, text, settings, offered):
    fields = f'pick: {{from: "index.md#things", {settings}}}'
    sheet = sheet_of(tmp_path, fields, f"## Things\n\n{text}\n")
    assert ", ".join(sheet.fields["pick"].options) == offered


def test_a_note_leaves_out_the_dice_of_a_random_table(tmp_path):
    table = "| d2 | Tool | Use |\n|-|-|-|\n| 1 | Awl | Holes |\n| 2 | Saw | Cuts |"
    sheet = sheet_of(tmp_path, "pack: {slots: 2, from: index.md}", table)
    assert sheet.fields["pack"].stocked("Saw").note == "Use Cuts"


def test_a_list_adds_up_a_table_even_for_a_renamed_item(tmp_path):
    sheet = """fields:
      pack: {slots: 9, from: [index.md#wares, hats.csv]}
      sum: {formula: pack_2}
      guard: {formula: pack_guard + 10 * pack_bulky}"""
    wares = "## Wares\n\n| | |\n|-|-|\n| Mail (2 Guard, *bulky*) | 40 |\n| Cart (+4 slots) | 30 |"
    page = book(tmp_path, sheet, wares, hats="Item,Guard\nCap,1\n")
    reader = page.tool("sheet").press("Create", name="Ada")
    carrying(reader, "mail-2-guard-bulky", "cart-4-slots", "cap")
    mail = reader.state["characters"][0]["entries"][0]["items"][0]["id"]
    given = {"who": "Ada", "within_list": "pack", "item": mail, "name": "Old Faithful"}
    assert reader.send(press=form("rename-item", {}, given)).reply.acted
    assert values(reader, "pack", "sum", "guard") == [3, 70, 13]


def test_a_picked_row_is_filled_from_its_columns(tmp_path):
    fields = """arms:
    from: index.md
    default: [Dirk]
    rows:
      harm: dice
      reach: {column: Length}
      light: {type: check, column: Traits}
      loud: check
      uses: track
      lore: {type: text, label: Story}"""
    table = """
| Name | Harm | Length | Traits | Loud | Uses | Story | Cost |
|-|-|-|-|-|-|-|-|
| Dirk | 1d4 piercing | 5 ft. | Light, thrown | — | 3 | Old | 2 gp |
| Maul | 2d6 + Might | 20/60 | Twilight | Very | - | | 9 gp |
"""
    page = book(tmp_path, f"fields:\n  {fields}", table)
    arms = (sheet := sheet_in(page.tool("sheet").preset)).fields["arms"]
    assert {name: dict(each.cells) for name, each in arms.stock.items()} == {
        "Dirk": {"harm": "1d4 piercing", "reach": "5", "light": "1", "lore": "Old"}
        | {"uses": "3", "uses_max": "3"},
        "Maul": {"harm": "2d6", "light": "0", "loud": "1"},
    }
    assert page.said(Level.NOTE) == [
        "3: For “harm”, the sheet reads “2d6 + Might” as 2d6.",
        "3: “reach” cannot be “20/60”, so a row keeps its default there.",
    ]
    (row,) = arms.rows(reading(sheet))
    assert (row.value("reach"), arms.about(row).note) == (5, "Traits Light, thrown · Cost 2 gp")


@pytest.mark.parametrize(
    ("settings", "name", "expected"),
    [
        ("from: index.md, column: Bonus", "it", {0: None, 1: 2, 3: 3, 4: None}),
        ("from: index.md, column: Strike", "it", {1: "1d4", 2: "1d6", 9: None}),
        ("from: index.md, hint: it_1st", "it_1st", {1: 0, 2: 2, 3: None}),
        ("from: index.md, by: Points, column: Level", "it", {-1: None, 299: 1, 300: 2, 9000: 3}),
        ("table: {1-4: 2, 5th–8th: 3, 17+: 6}", "it", {4: 2, 5: 3, 9: None, 17: 6, 99: 6}),
        ("table: {1: 2, 5: 3, 9+: 4}", "it", {0: None, 4: 2, 8: 3, 50: 4}),
        ("table: {3 or less: -3, '4, 5': -2, 'Level 6': 0}", "it", {-9: -3, 5: -2, 6: 0, 7: None}),
        ("table: {1-3: 500, 4/5: 1.5k}", "it", {3: 500, 4: 1500, 5: 1500, 6: None}),
        ("table: {0: 1, 1/8: 2, 1/2: 3, 1: 4}", "it", {"1/4": 2, "1/2": 3, 1: 4}),
        ("table: {'0-999': 1, '1,000-2,999 XP': 2}", "it", {999: 1, 2999: 2, 3000: None}),
    ],
)
def test_a_look_up_finds_its_row(tmp_path, settings, name, expected):
    sheet = sheet_of(tmp_path, f"level: number\n  it: {{look_up: level, {settings}}}", LEVELS)
    assert {level: shown(reading(sheet, level=level), name) for level in expected} == expected


def test_a_look_up_of_an_option_or_of_words_says_where_it_is_from(tmp_path):
    fields = """kin: {options: [Elf, Orc, Imp]}
  level: {default: 2}
  speed: {look_up: kin, table: {"Elf, Orc": 30}}
  gift: {look_up: level, from: "index.md#levels", column: Gift}"""
    sheet = sheet_of(tmp_path, fields, LEVELS)
    gift = sheet.fields["gift"]
    assert (gift.summary(reading(sheet)), gift.about(reading(sheet)).link) == ("Speed", "#levels")
    assert reading(sheet, kin="Orc").value("speed") == 30
    fault = "Speed cannot be worked out. Its table has no row for Imp."
    assert reading(sheet, kin="Imp").fault("speed") == fault


def test_a_chosen_entry_has_the_table_and_is_rolled_before_what_needs_it(tmp_path):
    fields = """level: {default: 2}
  hp: {roll: spells}
  calling: {from: "index.md#callings", roll: any}
  spells: {look_up: level, from: calling, column: Spells}"""
    text = """## Callings

### Guard

| Level | Blows |
|-|-|
| 1-2 | 1 |

### Seer

| Omen | Sign |
|-|-|
| Owl | Bad |

| Level | Spells |
|-|-|
| 1 | 3 |
| 2 | 5 |
"""
    sheet = sheet_of(tmp_path, fields.replace("roll: any", "roll: any, take: headings"), text)
    heroes = [Reading(sheet, rolled_up(sheet, "a", TypedDice([face]))) for face in (1, 2)]
    assert [(e.option("calling"), e.value("hp")) for e in heroes] == [("Guard", 0), ("Seer", 5)]


@pytest.mark.parametrize(
    ("field", "says"),
    [
        ("{from: indx.md}", "no published page called “indx.md”. Did you mean “index.md”?"),
        ("{from: 'index.md#armor'}", "table in index.md called “armor”. Did you mean “armour”?"),
        ("{from: index.md}", "has 2 tables under it. Name one: #harness, #levels."),
        ("{from: 'index.md#hides'}", "has no table, headings or list under it."),
        ("{from: spells/}", "There is no folder of pages called “spells/”."),
        ("{from: 'index.md#harness', show: Coast}", "column called “Coast”. Did you mean “Cost”?"),
        ("{from: 'index.md#harness', without: Plait}", "Did you mean “Plate”?"),
        ("{options: [A], show: Cost}", "“show” needs “from”."),
        ("{link: 'index.md#level'}", "heading in index.md called “level”. Did you mean “levels”?"),
        ("{link: 'javascript:alert(1)'}", "A link is to a page or to https://."),
        ("{look_up: 1, from: 'index.md#levels', column: Bonu}", "Did you mean “Bonus”?"),
        ("{look_up: 1, from: 'index.md#harness'}", "“Quilt” under “Kind” is not a number"),
        ("{look_up: 1, table: {1-4: 2, 4-8: 3}}", "The rows for “1-4” and “4-8” overlap."),
        ("{look_up: it, table: {1: 2}}", "goes in a circle"),
        ("{look_up: 1}", "Name its table with “from”"),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, field, says):
    (fault,) = book(tmp_path, f"fields:\n  hp: number\n  it: {field}", ARMOUR + LEVELS).faults
    assert fault.startswith("3: ")
    assert says in fault


SPELLS = {
    "a/hero.md": '{{ sheet("../hero.yml") }}',
    "index.md": "# Home",
    "spells/index.md": "# All spells",
    "spells/Fire Ball.md": "---\nlevel: 3\nplot: Zebra\n---\n# Fire *Ball*\n\n*Evocation*\n\n"
    "**Range:** 150 feet\n**Harm**: 8d6 fire\n\n%% **Cure:** Zebra %%\n",
    "spells/dark/gloom.md": "# Gloom\n\nThe lights go out. All of them.\n",
    "spells/wish.md": "---\npublish: false\n---\n# Zebra\n",
    "tables.md": f"# Tables\n{LEVELS}",
}


@pytest.mark.parametrize(
    ("dialect", "ending", "source"),
    [("mkdocs", "/", "tables.md#levels"), ("obsidian", ".html", "[[Tables#Levels]]")],
)
def test_a_folder_of_later_pages_is_offered_without_anything_private(
    tmp_path, dialect, ending, source
):
    sheet = f"""fields:
      spell: {{from: spells/, link: spells/wish.md}}
      cost: {{formula: spell_level + spell_range, link: "{source}"}}
      bonus: {{look_up: 3, by: Level, from: "{source}", column: Bonus}}"""
    config = {"use_directory_urls": ending == "/"}
    site = build(write_book(tmp_path, {**SPELLS, "hero.yml": sheet}, config, dialect=dialect))
    (shipped,) = json.loads(next(site.rglob("sheets.*.json")).read_text("utf-8"))
    sheet = sheet_in(json.loads(shipped["preset"]))
    spell, cost, bonus = sheet.fields.values()
    assert {name: (e.link, e.group, e.note) for name, e in spell.stock.items()} == {
        "Gloom": (f"spells/dark/gloom{ending}", "Dark", "The lights go out. All of them."),
        "Fire Ball": (
            f"spells/Fire%20Ball{ending}",
            "",
            "Evocation · Range 150 feet · Harm 8d6 fire",
        ),
    }
    hero = reading(sheet, spell="Fire Ball")
    assert (hero.value("cost"), hero.value("bonus")) == (153, 3)
    assert [spell.link, cost.link, bonus.about(hero).link] == ["", *[f"tables{ending}#levels"] * 2]
    assert "Zebra" not in shipped["preset"]


def test_a_private_page_is_no_source(tmp_path):
    write_book(tmp_path, {**SPELLS, "hero.yml": "fields: {it: {from: spells/wish.md}}"})
    (fault,) = problems(tmp_path)
    assert "hero.yml:1: There is no published page called “spells/wish.md”." in fault
