"""A sheet's marks, rows, dice, effects and thresholds. The figures are worked out by hand."""

import json
from pathlib import Path

import pytest

from site_tests.build.sheet_players import another_device, book, player, values

RANGER = """\
rules:
  Test:
    ask: {stat: number, bonus: number}
    dice: {die: 1d20, total: die + stat + bonus}
    outcomes: {total >= 15: Made it., otherwise: Failed.}
  Strike:
    ask: {aim: number, weapon: dice}
    dice:
      die: 1d20
      harm: if(die + aim >= 10, weapon + if(die = 20, weapon, 0), 0)
    show: [harm]
    then:
      Press on: {change: {die: die + 5}, set: {uses: uses - 1}}
fields:
  might: {default: 14, modifier: (this - 10) / 2, rule: Test}
  grace: {like: might, default: 7}
  climb: {type: dots, max: 2, modifier: might_mod + 3 * this, rule: Test}
  speed: {default: 30}
  guard: {formula: 10 + grace_mod}
  hp: {type: track, default: 10}
  stress: {type: boxes, max: 4}
  scars: {type: boxes, max: 2}
  xp: number
  level: {default: 1}
  states: {type: choices, options: [Slowed, Held fast, Hidden], max: 2}
  heal: {type: dice, default: 1d4 + might_mod}
  story: long text
  arms:
    rows:
      level: number
      weight: {default: 0.5}
      aim: {formula: might_mod + level}
      damage: dice
      worn: check
      uses: {type: track, max: 1 + level}
    rule: Strike
    with: {weapon: damage}
    buttons: {Use: {set: {uses: uses - 1, xp: xp + 1}}}
    while: {worn: {guard: guard + level}}
    when: {uses = 0: It breaks.}
  oaths:
    default: {Home: {rank: Hard}}
    rows:
      rank: {options: {Easy: 8, Hard: 3}}
      progress: {type: progress, step: rank, dice: 2d10 < this}
    buttons: {Mark: {set: {progress_ticks: progress_ticks + progress_step}}}
rolls:
  Strain:
    dice: 1d6
    outcomes:
      1-3: {say: Hurt., set: {stress: stress + 2}}
      4+: Fine.
    then:
      Again: {reroll: all}
      Shout: {set: {xp: xp + 1}}
buttons:
  Mend: {set: {hp: hp + heal}}
  Oil: {each: {arms: {uses: uses_max}}}
  Hide: {set: {states_hidden: 1}}
while:
  states_slowed: {speed: speed / 2}
  states_held_fast: {speed: 0, might: might - 4}
  arms_weight > 1: {hp: 0}
when:
  stress >= 4: {say: "Scar {scars}.", set: {stress: 0, scars: scars + 1}}
  scars >= 2: You retire.
  xp >= 10: {set: {xp: xp - 10, level: level + 1}}
"""


@pytest.fixture
def ada(tmp_path):
    return player(tmp_path, RANGER)


def rows(reader, key="arms"):
    (entry,) = (each for each in reader.state["characters"][0]["entries"] if each["key"] == key)
    return entry["items"]


def armed(reader, name, **cells):
    """Add a row, and give its id."""
    row = rows(reader.press("add-arms", name=name))[-1]["id"]
    for key, value in cells.items():
        assert reader.press(f"set-arms-{key}", row=row, value=value).reply.acted
    return row


def follow_up(reader, name, faces=None):
    roll = reader.state["characters"][0]["rolls"][-1]["id"]
    return reader.press("FollowUp", roll=roll, name=name, **({"faces": faces} if faces else {}))


@pytest.mark.parametrize(
    ("stat", "face", "verdict"),
    [
        ("might", 13, "Made it"),
        ("might", 12, "Failed"),
        ("grace", 17, "Made it"),
        ("grace", 16, "Failed"),
        ("climb", 7, "Made it"),
        ("climb", 6, "Failed"),
    ],
)
def test_a_field_rolls_a_rule_with_its_modifier(ada, stat, face, verdict):
    ada.press("set-climb", value="2").press(f"roll-{stat}", faces=str(face))
    assert ada.reply.announce == f"Ada, {stat.title()}: {verdict}."


def test_a_row_sees_its_own_fields_first_and_the_sheet_sums_them(ada):
    armed(ada, "Axe", level="3"), armed(ada, "Knife")
    assert values(ada, "arms", "arms_aim", "arms_weight", "level") == [2, 7, 1, 1]


@pytest.mark.parametrize(("faces", "harm"), [("20 3 4", 11), ("8 3", 5), ("7", 0)])
def test_a_row_rolls_its_dice_each_time_they_are_named(ada, faces, harm):
    axe = armed(ada, "Axe", damage="1d6 + might_mod slashing")
    assert ada.press("roll-arms", row=axe, faces=faces).reply.acted
    assert ada.reply.announce == f"Ada, Axe: {harm}."


def test_a_row_s_follow_up_changes_that_row(ada):
    armed(ada, "Knife")
    ada.press("roll-arms", row=armed(ada, "Axe", damage="1d6", level="1"), faces="3")
    assert "Uses 2 → 1" in follow_up(ada, "Press on", "4").reply.announce
    assert values(ada, "arms_uses") == [2]


def test_a_button_sets_something_in_each_row(ada):
    armed(ada, "Axe", level="2", uses="1"), armed(ada, "Bow"), armed(ada, "Cord", uses="0")
    assert ada.press("do-oil").reply.announce == "Ada, Oil: Axe: Uses 1 → 3, Cord: Uses 0 → 1."
    assert values(ada, "arms_uses") == [5]


def test_a_dice_field_refuses_what_is_not_dice(ada):
    assert not ada.press("set-heal", value="1d4 + luck").reply.acted
    ada.press("set-hp", value="1").press("do-mend", faces="3")
    assert values(ada, "hp") == [6]


def test_rows_are_ordered_renamed_and_removed(ada):
    axe, bow, cord = (armed(ada, name) for name in ("Axe", "Bow", "Cord"))
    ada.press("MoveItem", within_list="arms", item=cord, places="-2")
    ada.press("RenameItem", within_list="arms", item=bow, name="Sling")
    assert [each["name"] for each in rows(ada)] == ["Cord", "Axe", "Sling"]
    ada.press("DropItem", within_list="arms", item=axe)
    assert not ada.press("do-arms--use", row=axe).reply.acted
    ada.press("undo").press("undo").press("undo")
    assert [each["name"] for each in rows(ada)] == ["Axe", "Bow", "Cord"]


@pytest.mark.parametrize("by_file", [True, False])
def test_two_players_changes_to_rows_all_stand(ada, by_file):
    axe, bow = armed(ada, "Axe", level="4"), armed(ada, "Bow")
    other = another_device(ada).press("adopt")
    ada.press("do-arms--use", row=axe).press("set-arms-damage", row=axe, value="1d8")
    ada.press("MoveItem", within_list="arms", item=bow, places="-1")
    other.press("do-arms--use", row=axe).press("set-arms-level", row=bow, value="2")
    other.press("add-arms", name="Cord")
    ada.press("import", text=other.exported()) if by_file else ada.send(link=other.link)
    assert [each["name"] for each in rows(ada.press("merge"))] == ["Bow", "Axe", "Cord"]
    assert values(ada, "arms_uses", "arms_level", "xp") == [3 + 3 + 1, 6, 2]
    assert {"key": "damage", "text": "1d8"} in rows(ada)[1]["cells"]


def test_progress_counts_only_full_boxes(ada):
    for _ in range(3):
        ada.press("do-oaths--mark", row="oaths-0")
    assert values(ada, "oaths_progress", "oaths_progress_ticks") == [2, 9]


def test_effects_last_while_they_are_on_and_save_nothing(ada):
    ada.press("set-states_slowed", value="on")
    assert values(ada, "speed", "states") == [15, 1]
    ada.press("set-states_held_fast", value="on").press("set-might", value="16")
    assert values(ada, "speed", "might", "climb_mod") == [0, 12, 1]
    assert not ada.press("set-states_hidden", value="on").reply.acted
    ada.press("set-states_slowed", value="off").press("set-states_held_fast", value="off")
    assert values(ada.press("do-hide"), "speed", "might", "states_hidden") == [30, 16, 1]


def test_each_item_that_is_on_has_its_effect(ada):
    armed(ada, "Cap", level="1", worn="on"), armed(ada, "Coat", level="2", worn="on")
    assert values(ada, "guard", "hp") == [11, 10]
    spare = armed(ada, "Spare coat", level="2")
    assert values(ada, "guard", "hp") == [11, 0]
    assert values(ada.press("DropItem", within_list="arms", item=spare), "hp") == [10]


def test_a_threshold_is_crossed_once_and_may_bring_on_another(ada):
    said = ada.press("set-stress", value="4").reply.announce
    assert said == "Ada has Stress: 4. Scar 1. Stress 4 → 0, Scars 0 → 1."
    assert ada.press("set-stress", value="4").reply.announce.endswith("You retire.")
    assert "retire" not in ada.press("set-stress", value="1").reply.announce
    assert values(ada.press("undo").press("undo"), "stress", "scars") == [0, 1]
    assert values(ada.press("set-xp", value="25"), "xp", "level") == [5, 3]
    assert ada.press("do-arms--use", row=armed(ada, "Axe")).reply.announce.endswith("It breaks.")


@pytest.mark.parametrize(
    ("name", "faces", "after"),
    [("Again", "6", [3, 0]), ("Again", "2", [0, 1]), ("Shout", None, [0, 1])],
)
def test_a_follow_up_takes_back_a_threshold_with_its_cause(ada, name, faces, after):
    ada.press("set-stress", value="3").press("do-strain", faces="1")
    assert values(ada, "stress", "scars") == [0, 1]
    assert values(follow_up(ada, name, faces), "stress", "scars") == after


@pytest.mark.parametrize(
    ("name", "faces", "after"), [("Shout", None, [1, 1]), ("Again", "6", [0, 1])]
)
def test_a_follow_up_keeps_what_was_done_since_a_threshold(ada, name, faces, after):
    """Without the strain, the first 3 stress and the later 1 still bring a scar."""
    ada.press("set-stress", value="3").press("do-strain", faces="1").press("set-stress", value="1")
    assert values(follow_up(ada, name, faces), "stress", "scars") == after


FORGE = """\
fields:
  heat: number
  xp: {roll: 12}
  level: number
  con: {default: 10}
  hp: {type: track, max: 2 * con}
  weak: check
  pool: {default: 5}
  arms: {rows: {melted: check, uses: number}, default: [Axe], when: {heat > 0: {set: {melted: 1}}}}
rolls:
  Stoke:
    dice: 1d6
    outcomes: {1-3: {say: Hot., set: {heat: heat + 1}}, 4+: Cool.}
    then: {Again: {reroll: all}}
buttons:
  Share: {set: {pool: 0}, each: {arms: {uses: uses + pool}}}
  Heal: {set: {hp: hp + 5}}
while: {weak: {con: con - 4}}
when: {xp >= 10: {set: {xp: xp - 10, level: level + 1}}}
"""


def test_a_row_s_threshold_is_taken_back_too_and_each_sees_the_values_before(tmp_path):
    smith = player(tmp_path, FORGE).press("do-stoke", faces="1")
    assert values(smith, "heat", "arms_melted") == [1, 1]
    assert values(follow_up(smith, "Again", "6"), "heat", "arms_melted") == [0, 0]
    assert values(smith.press("do-share"), "pool", "arms_uses") == [0, 5]


def test_a_threshold_is_never_left_undone(tmp_path):
    smith = book(tmp_path, FORGE).tool("sheet").press("RollUp")
    assert values(smith, "xp", "level") == [2, 1]
    assert values(smith.press("set-xp", value="300"), "xp", "level") == [0, 31]
    assert not smith.press("set-xp", value="5000").reply.acted


def test_a_maximum_that_is_lowered_for_a_while_costs_nothing(tmp_path):
    smith = player(tmp_path, FORGE).press("set-hp", value="19")
    other = another_device(smith).press("set-pool", value="1")
    smith.press("set-weak", value="on").send(link=other.link).press("merge")
    assert values(smith, "hp", "hp_max", "pool") == [12, 12, 1]
    assert values(smith.press("set-weak", value="off"), "hp") == [19]
    smith.press("set-weak", value="on").press("set-hp", value="10").press("do-heal")
    assert values(smith.press("set-weak", value="off"), "hp") == [12]


def test_a_list_s_items_keep_their_numbers_as_rows_and_rows_show_theirs_as_a_list(tmp_path):
    gear, sheet = "Name,Slots,Weight\nAxe,2,4 lb", "fields: {{load: {{formula: arms_weight}}{}}}"
    listed = player(tmp_path, sheet.format(", arms: {slots: 9, from: gear.csv}"), gear=gear)
    listed.press("add-arms", item="Axe")
    listed.press("add-arms", item="something-else", name="Anvil", size="3", its_weight="50")
    for slots in ("", ", slots: number"):
        arms = f", arms: {{slots: 9, from: gear.csv, rows: {{weight: number{slots}}}}}"
        rowed = book(tmp_path, sheet.format(arms), gear=gear).tool("sheet", save=listed.save)
        assert values(rowed, "arms", "load") == [5, 54]
    rowed.press("set-arms-weight", row=rows(rowed)[1]["id"], value="61")
    for fields in ("arms: list", "xp: number"):
        later = book(tmp_path, f"fields: {{{fields}}}").tool("sheet", save=rowed.save)
        assert "weight 61" in later.page.words


def test_a_list_becomes_rows_and_a_row_s_field_is_renamed(tmp_path):
    listed = player(tmp_path, "fields: {arms: list}").press("add-arms", name="Axe")
    rowed = book(tmp_path, "fields: {arms: {rows: {mass: number}}}").tool("sheet", save=listed.save)
    rowed.press("set-arms-mass", row=rows(rowed)[0]["id"], value="4")
    renamed = "fields: {arms: {rows: {weight: {was: mass}}}, xp: number}"
    later = book(tmp_path, renamed).tool("sheet", save=rowed.save)
    assert values(later.press("set-xp", value="1").press("undo"), "arms_weight") == [4]
    assert values(later.press("undo"), "arms", "arms_weight") == [1, 0]


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("  b1: {like: aq}", "no field called “aq”"),
        ("  b1: {like: b1}", "cannot be like itself"),
        ("  b1: {type: boxes}", "how many boxes"),
        ("  b1: {type: dots, max: 99}", "at most 40"),
        ("  b1: {rows: {c1: list}}", "cannot hold a list"),
        ("  b1: {rows: {c1: {formula: b1_c1}}}", "in a circle"),
        ("  b1: {rows: {c1: {max: 2}}, default: {Axe: {c1: 3}}}", "“c1” cannot be “3”"),
        ("  b1: {type: dice, default: lots}", "lots"),
        ("  b1: dice\n  b2: {formula: b1}", "holds dice"),
        ("  b1: {rule: Tset}\nrules: {Test: 1d6}", "test"),
        ("  b1: {formula: aa}\nwhile: {b1 > 2: {aa: 0}}", "in a circle"),
        ("while: {aa: {ab: 0}}", "called “ab”"),
        ("when: {aa > 2: {set: {aa: 1d6}}}", "No dice"),
        ("sections: {Main: [ab]}", "called “ab”"),
        ("sections: {Main: [aa], More: {Again: [aa]}}", "twice"),
    ],
)
def test_a_mistake_is_named(tmp_path, more, says):
    (fault,) = book(tmp_path, f"fields:\n  aa: number\n{more}").faults
    assert says.lower() in str(fault).lower()


@pytest.mark.parametrize("pack", ["{slots: 4 + grit}", "{slots: 4 + grit, rows: {worn: check}}"])
def test_a_released_character_opens_whole_and_still_undoes_and_merges(tmp_path, pack):
    """The release itself made this save, and the link before its last two actions."""
    old = json.loads(Path(__file__).with_name("sheet_in_format_2.json").read_text("utf-8"))
    page = book(tmp_path, old["sheet"].replace("{slots: 4 + grit}", pack))
    reader = page.tool("sheet", device="new").takes_in(old["save"])
    names = ("grit", "hp", "hp_max", "luck_max", "defence", "weary", "pack")
    assert values(reader, *names) == [2, 5, 8, 5, 9, 1, 2]
    assert "Tinker" in reader.reply.html
    assert "No longer" not in reader.page.words
    other = page.tool("sheet", device="other", link=old["link"]).press("add-pack", name="Map")
    reader.send(link=other.link).press("merge")
    assert [each["name"] for each in rows(reader, "pack")] == ["Knife (d4)", "Lamp", "Map"]
    assert values(reader.press("undo").press("undo").press("undo"), "hp", "pack") == [8, 3]
