"""What the sheets of common games need, written as a designer would first try it."""

import json

import pytest

from macros.problems import Level
from rules_engine import TypedDice
from rules_engine.sheets.presets import sheet_in
from rules_engine.sheets.random_character import rolled_up
from rules_engine.sheets.reading import Reading
from site_tests.books import build, write_book
from site_tests.build.sheet_players import another_device, book, player, values

PROWLER = """\
rules:
  Pool:
    ask: {attribute: number, skill: number}
    dice: {pool: (attribute + skill)d10}
    outcomes:
      count(pool, 6+) > 0: {say: Win., tone: good}
      otherwise: Loss.
    then:
      Again: {reroll: all}
fields:
  might: {type: dots, default: 1}
  wits: {type: dots, default: 3, label: Cunning}
  brawl: {type: dots, default: 1, rule: Pool, with: {attribute: [might, wits]}}
  lore: {like: brawl, default: 0}
rolls:
  Any: {rule: Pool, with: {attribute: [might, wits], skill: [brawl, lore]}}
"""
PORTER = """\
fields:
  mood: {options: [Calm, Wary, Wild]}
  patron: {options: [Sun, Moon], optional: true}
  states: {type: choices, options: [Prone, Half-blind, Hidden], default: [Prone, Hidden]}
  pack: {slots: 4}
  spent: check
  stress: {type: boxes, max: 2}
  oaths: {rows: {rank: {options: [New, Old]}, kept: check}, default: [Home]}
rolls:
  Cast:
    dice: 1d6
    outcomes:
      1-2: {say: Drained., set: {pack: pack + Fatigue, mood: Wild}}
      3-4: {say: Shaken., set: {mood: wary}}
      5+: Cast.
    then:
      Again: {reroll: all}
      Shout: {set: {spent: true}}
buttons:
  Toil: {set: {pack: pack + Fatigue + Rope}}
  Nap: {set: {pack: pack - Fatigue, states: states + Half-blind - Prone}}
  Sleep: {set: {pack: pack - all Fatigue, states: none, patron: none}}
  Strain: {set: {stress: stress + 2}}
  Age: {each: {oaths: {rank: Old, kept: yes}}}
when:
  stress >= 2: {set: {patron: Moon, pack: pack + Scar}}
"""


def reading(reader):
    return Reading(sheet_in(reader.preset), reader.session.state.characters[0])


def pack(reader):
    now = reading(reader)
    return [each.name for each in now.sheet.fields["pack"].held(now)]


def follow_up(reader, name, **faces):
    roll = reader.state["characters"][0]["rolls"][-1]["id"]
    assert reader.press("FollowUp", roll=roll, name=name, **faces).reply.acted
    return reader


@pytest.mark.parametrize(
    ("action", "picks", "faces"),
    [
        ("roll-brawl", {"with_attribute": "Might"}, "1 6"),
        ("roll-brawl", {"with_attribute": "Cunning"}, "1 1 1 6"),
        ("roll-lore", {"with_attribute": "Cunning"}, "1 1 6"),
        ("do-any", {"with_attribute": "Cunning", "with_skill": "Brawl"}, "1 1 1 6"),
        ("do-any", {"with_attribute": "Might", "with_skill": "Lore"}, "6"),
    ],
)
def test_the_player_picks_which_stats_a_roll_adds(tmp_path, action, picks, faces):
    ada = player(tmp_path, PROWLER).press(action, faces=faces, **picks)
    assert ada.reply.announce.endswith(": Win.")
    assert "Loss" in follow_up(ada, "Again", faces=faces.replace("6", "2")).reply.announce


def test_the_chance_beside_a_stat_follows_the_pick(tmp_path):
    ada = player(tmp_path, PROWLER)
    # Each die wins half the time. Brawl has two dice with Might, and four with Cunning.
    assert "75%" in ada.page.words
    assert "94%" not in ada.page.words
    assert "94%" in ada.type("bar", attribute="Cunning").page.words


def test_a_change_adds_and_takes_items(tmp_path):
    ada = player(tmp_path, PORTER).press("do-toil").press("do-toil").press("do-toil")
    assert pack(ada) == ["Fatigue", "Rope"] * 3
    assert pack(ada.press("do-nap")).count("Fatigue") == 2
    assert pack(ada.press("do-sleep")) == ["Rope"] * 3
    assert pack(another_device(ada.press("do-nap"))) == ["Rope"] * 3


def test_a_change_turns_options_on_and_off(tmp_path):
    ada, names = player(tmp_path, PORTER), ("states_prone", "states_half_blind", "states_hidden")
    assert values(ada.press("do-nap"), *names) == [0, 1, 1]
    assert values(ada.press("do-sleep"), *names) == [0, 0, 0]


@pytest.mark.parametrize(("face", "mood", "items"), [("3", "Wary", []), ("6", "Calm", [])])
def test_a_follow_up_takes_back_an_option_and_an_item(tmp_path, face, mood, items):
    ada = follow_up(player(tmp_path, PORTER).press("do-cast", faces="1"), "Shout")
    assert (reading(ada).option("mood"), pack(ada)) == ("Wild", ["Fatigue"])
    follow_up(ada, "Again", faces=face)
    assert (reading(ada).option("mood"), pack(ada), values(ada, "spent")) == (mood, items, [1])


def test_a_threshold_and_each_row_take_the_same_changes(tmp_path):
    ada = player(tmp_path, PORTER).press("do-strain")
    assert "Patron: Moon" in ada.reply.announce
    assert pack(ada) == ["Scar"]
    assert reading(ada.press("do-sleep")).option("patron") == ""
    (oath,) = reading(ada.press("do-age")).scopes("oaths")
    assert (oath.option("rank"), oath.value("kept")) == ("Old", 1)


def test_a_rule_for_rows_sets_their_field_before_a_list_of_that_name(tmp_path):
    sheet = """\
rules: {Fire: {dice: 1d6, set: {arrows: arrows - 1}}}
fields:
  arrows: list
  bows: {rows: {arrows: {default: 3}}, default: [Yew], rule: Fire}
"""
    ada = player(tmp_path, sheet)
    ada.press("roll-bows", row=reading(ada).scopes("bows")[0].row.key, faces="2")
    assert values(ada, "bows_arrows", "arrows") == [2, 0]


def test_a_default_follows_its_formula_until_a_number_is_written(tmp_path):
    sheet = """\
fields:
  trade: {options: {Clerk: 1, Smith: 9}}
  might: {type: dots, default: trade}
  hp: {type: track, default: 5 + might}
  nerve: {type: track, max: 99, default: might * 10}
  spot: {default: 25%}
"""
    ada, names = player(tmp_path, sheet), ("might", "hp", "hp_max", "nerve", "spot")
    assert values(ada, *names) == [1, 6, 6, 10, 25]
    assert values(ada.press("set-trade", value="Smith"), *names) == [5, 10, 10, 50, 25]
    ada.press("set-hp", value="3").press("set-nerve", value="41").press("set-might", value="2")
    assert values(ada.press("set-trade", value="Clerk"), *names) == [2, 3, 10, 41, 25]


def with_inputs(ask, dice, more=""):
    return (
        f"rules: {{Test: {{ask: [{ask}], dice: {dice}}}}}\n"
        f"fields: {{grit: {{default: 3, rule: Test{more}}}}}"
    )


@pytest.mark.parametrize(
    ("ask", "more", "filled"),
    [
        ("bonus, stat", "", "stat"),
        ("dc, bonus", "", "bonus"),
        ("target, skill", "", "skill"),
        ("target", "", "target"),
        ("difficulty, stat", ", with: {difficulty: 2}", "stat"),
    ],
)
def test_a_tap_fills_no_input_that_is_plainly_something_else(tmp_path, ask, more, filled):
    page = book(tmp_path, with_inputs(ask, f"1d6 + {ask.replace(',', ' +')}", more))
    (deed,) = page.tool("sheet").preset["deeds"]
    assert [name for name, text in deed["fills"].items() if text == "grit"] == [filled]
    assert page.said(Level.NOTE) == []


def test_the_build_says_which_of_two_likely_inputs_a_tap_fills(tmp_path):
    (note,) = book(tmp_path, with_inputs("ours, theirs", "1d6 + ours - theirs")).said(Level.NOTE)
    assert "fills “ours”, and not “theirs”" in note


def test_one_of_the_sheets_own_rules_is_warned_of_as_any_other_is(tmp_path):
    sheet = """\
rules: {Test: {dice: 1d6, outcomes: {roll > 6: Never., otherwise: Always.}}}
fields: {luck: {type: check, rule: Test}}
"""
    (warning,) = book(tmp_path, sheet).said(Level.WARNING)
    assert warning.startswith("1: ")
    assert "never" in warning


def test_a_folder_offers_neither_its_own_note_nor_a_page_of_links(tmp_path):
    files = {f"gifts/gift{n}.md": f"# Gift {n}\n\nIt glows." for n in range(9)}
    files |= {
        "gifts/Gifts.md": "# Gifts\n\nTake one.",
        "gifts/all.md": "# All\n\n[1](gift1.md)",
    }
    files |= {"index.md": '{{ sheet("hero.yml") }}', "hero.yml": "fields: {gift: {from: gifts/}}"}
    site = build(write_book(tmp_path, files))
    (shipped,) = json.loads(next(site.rglob("sheets.*.json")).read_text("utf-8"))
    (gift,) = sheet_in(json.loads(shipped["preset"])).fields.values()
    assert [*gift.options] == [f"Gift {n}" for n in range(9)]


def test_keywords_and_lists_are_read_as_people_type_them(tmp_path):
    sheet = """\
Fields:
  Story: long_text
  luck: {Type: Dots, In Play: true}
  kin:
    options: Elf, Dwarf
  hit: {look up: luck, table: {0-1: -1, 2: 0, 3: 1, 4+: 1d4}}
"""
    now = reading(player(tmp_path, sheet).press("set-luck", value="4"))
    story, luck, kin, _ = now.sheet.fields.values()
    assert (story.kind, luck.in_play, [*kin.options]) == ("long text", True, ["Elf", "Dwarf"])
    assert now.dice("hit") == "1d4"


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("fields: {kin: [Elf, Dwarf]}", "{options: [Elf, Dwarf]}"),
        ("fields: {kin: {options: Elf, Dwarf}}", "square brackets"),
        ("fields: {hp: {default: 1d6}}", "use roll"),
        ("fields: {hp: {default: mp}, mp: {default: hp}}", "circle"),
        (PORTER.replace("mood: wary", "mood: weary"), "Did you mean “Wary”?"),
        (PORTER.replace("pack + Scar", "Scar"), "pack + Name"),
        (PORTER.replace("states: none", "states: Prone"), "states + Name"),
        ("fields: {tale: text}\nbuttons: {Wipe: {set: {tale: none}}}", "Only a player"),
        (PROWLER.replace("[brawl, lore]", "[brawl, lure]"), "“lore”"),
        (PROWLER.replace("skill: [", "skil: ["), "must be a number in the rule"),
        (
            PROWLER.replace("attribute: number", "attribute: {options: [might, wits]}"),
            "`with: {attribute: [might, wits]}`",
        ),
        (with_inputs("dc", "1d20 >= dc"), "no input for “grit”"),
    ],
)
def test_a_wrong_guess_is_told_what_to_write(tmp_path, sheet, says):
    (fault,) = book(tmp_path, sheet).faults
    assert says in fault


TRADES = """
## Trades

### Smith

#### Names

Ada, Bo, Cy.

#### Gear

- 2d6 nails
- Hammer (d8, *heavy*)

#### Levels

| Level | Feats |
|-|-|
| Level 1 apprentice | 0 |
| Level 1 | 1 |
| Level 2 | 4 |

#### Armour

| Armour | Guard |
|-|-|
| None | 10 |
| Mail | 14 |
| Shield | +1 |

### Monk

#### Names

- Dov

## Load

| Item | Weight |
|-|-|
| Pot | 2 |
| Pan | 3 |
| **Total** | 5 |

## Gifts

### Sight

<input type="checkbox"checked>You see in the dark, and it sees you too.
"""
TRADER = """\
name: trade#names
fields:
  pack: {slots: 6, roll: [Bread, "trade#gear"]}
  trade: {from: "index.md#trades", take: headings, roll: any}
  level: {default: 1}
  feats: {look_up: level, from: trade, column: Feats, without: Level 1 apprentice}
  armour: {options: [None, Mail]}
  guard: {look_up: armour, from: trade, column: Guard}
  load: {from: "index.md#load"}
  gift: {from: "index.md#gifts"}
"""


@pytest.fixture
def trader(tmp_path):
    page = book(tmp_path, TRADER, TRADES)
    assert page.faults == []
    return page


@pytest.mark.parametrize(
    ("faces", "name", "items"),
    [
        ([1, 3, 4, 2], "Bo", ["Bread", "7 nails", "Hammer (d8, heavy)"]),
        ([2], "Dov", ["Bread"]),
    ],
)
def test_a_chosen_entry_gives_a_new_character_a_name_and_gear(trader, faces, name, items):
    sheet = sheet_in(trader.tool("sheet").preset)
    hero = rolled_up(sheet, "one", TypedDice(faces))
    assert (hero.name, [each.name for each in hero.entry("pack").items]) == (name, items)
    assert any("under “gear” for “Monk”" in each for each in trader.said(Level.NOTE))


def test_a_step_rolls_a_name_after_the_choice_that_has_it(trader):
    ada = trader.tool("sheet", device="one").press("Begin")
    ada.press("RollParts", parts="name,trade", faces="1 3")
    assert ada.state["characters"][0]["name"] == "Cy"


def test_a_chosen_table_can_leave_out_a_row_and_keeps_one_for_none(trader):
    ada = trader.tool("sheet", device="one").press("Create", name="Ada")
    assert values(ada.press("set-trade", value="Smith"), "feats", "guard") == [1, 10]
    assert not sheet_in(ada.preset).fields["guard"].is_signed


def test_a_total_is_no_entry_and_a_broken_tag_is_no_note(trader):
    fields = sheet_in(trader.tool("sheet").preset).fields
    assert [*fields["load"].options] == ["Pot", "Pan"]
    assert fields["gift"].stock["Sight"].note == "You see in the dark, and it sees you too."
