"""What a sheet shows and offers in play."""

import re
from pathlib import Path

import pytest

from rules_engine.sheets.arrangement import arranged
from rules_engine.sheets.presets import sheet_in
from rules_engine.tools.screens.request import Press
from site_tests.build.sheet_players import player, values

DELVER = Path(__file__).parents[2] / "browser" / "data" / "delver.yml"


@pytest.fixture
def delver(tmp_path):
    return player(tmp_path, DELVER.read_text(encoding="utf-8"))


def shown(reader, style):
    """The words in each element of a class, without those that are only spoken."""
    html = re.sub('<span class="rb-unseen">.*?</span>', "", reader.reply.html)
    found = re.findall(f'class="{style}"[^>]*>(.*?)</(?:button|div)>', html)
    return [" ".join(re.sub("<.*?>", " ", each).split()) for each in found]


def layout(reader):
    found = arranged(sheet_in(reader.preset))
    tabs = {each.title: [[*group.keys] for group in each.groups] for each in found.sections}
    return [*found.vitals], tabs, found.taps


@pytest.mark.parametrize(
    ("outcomes", "legend", "figures"),
    [
        ("{1-2: Miss., 3-4: Hit.}", "% Hit", "50%"),
        ("{roll = 4: Hit., otherwise: Miss.}", "% Hit", "25%"),
        ("{1: Miss., 2-3: Graze., 4: Hit.}", "% Miss Graze Hit", "25 50 25"),
        (
            "{1: Miss., 2-3: {say: Hit., tone: good}, 4: {say: Rout., tone: great}}",
            "% Hit or better",
            "75%",
        ),
        (
            "{1: Miss., 2-3: {say: Cost., tone: warning}, 4: {say: Hit., tone: good}}",
            "✓ Hit ◐ Cost",
            "✓ 25% ◐ 50%",
        ),
    ],
)
def test_a_chance_is_bare_only_under_its_legend(tmp_path, outcomes, legend, figures):
    rolls = "".join(f"  {name}: {{dice: 1d4, outcomes: {outcomes}}}\n" for name in ("Try", "Pry"))
    rolls += "  Dare: 1d4 > 3\n  Hurl: 2d6 + luck"
    reader = player(tmp_path, f"fields: {{luck: {{default: 1}}}}\nrolls:\n{rolls}")
    assert shown(reader, "rb-group-head") == [legend]
    assert shown(reader, "rb-stakes") == [figures, figures, "Success 25%", "2d6+1"]


def test_a_short_sheet_with_no_sections_has_no_tabs_and_its_rolls_on_their_stats(tmp_path):
    sheet = """
fields: {motto: text, hp: {type: track, max: 6}, luck: number, wits: number, strength: number}
rolls: {Wits: 1d6 + wits + luck, STR save: 1d20 <= strength, Gamble: 1d6 + luck}
buttons: {Rest: {set: {hp: 6}}}"""
    groups = [["wits", "strength"], ["luck"], ["do-gamble"], ["do-rest"], ["motto"]]
    taps = {"wits": "do-wits", "strength": "do-str-save"}
    assert layout(player(tmp_path, sheet)) == (["hp"], {"Hero": groups}, taps)


def test_a_long_one_has_tabs_that_leave_nothing_out(tmp_path):
    skills, numbers = [f"skill{n}" for n in range(20)], [f"number{n}" for n in range(60)]
    fields = "".join(f"  {key}: number\n" for key in (*skills, *numbers))
    rolls = "".join(f"  {key}: 1d20 + {key}\n" for key in skills)
    _, tabs, _ = layout(player(tmp_path, f"fields:\n{fields}  pack: list\nrolls:\n{rolls}"))
    assert [*tabs] == ["Stats", "Stats 2", "Rolls", "Gear"]
    assert [key for tab in tabs.values() for keys in tab for key in keys] == [
        *numbers,
        *skills,
        "pack",
    ]


def test_what_sections_do_not_name_is_under_more_unless_it_is_hidden(tmp_path):
    sheet = "sections: {Main: [aim]}\nfields: {aim: number, luck: number, fate: {hidden: true}}"
    assert layout(player(tmp_path, sheet))[1] == {"Main": [["aim"]], "More": [["luck"]]}


def test_rolls_that_ask_for_one_number_take_it_from_the_bar_which_then_clears(tmp_path):
    rolls = "".join(f"  {n}: {{ask: bonus, dice: 1d1 + bonus + {n}}}\n" for n in ("hunt", "sway"))
    sheet = f"fields: {{hunt: number, sway: {{default: 10}}}}\nrolls:\n{rolls}"
    reader = player(tmp_path, sheet).type("bar", bonus="2")
    assert shown(reader, "rb-stakes") == ["1d1+2+0", "1d1+2+10"]
    assert (reader.tap("Sway").reply.announce, "Bonus: 2" in reader.page.words) == (
        "Ada, sway: 13.",
        True,
    )
    assert reader.tap("Sway").reply.announce == "Ada, sway: 11."


def test_a_choice_that_one_roll_asks_for_is_a_button_for_each_option(tmp_path):
    roll = "{ask: {range: {options: {Near: 0, Far: 2}}}, dice: 1d4 - range > 1}"
    reader = player(tmp_path, f"fields: {{aim: number}}\nrolls: {{Shoot: {roll}}}").tap("Shoot")
    assert {"Near Success 75%", "Far Success 25%"} <= {*shown(reader, "rb-button")}
    assert reader.tap("Far").session.events[-1].values["with_range"] == "Far"
    assert "dialog" not in re.findall('role="(.*?)"', reader.reply.html)


def test_a_stat_to_pick_is_asked_for_at_each_tap(tmp_path):
    sheet = """rules: {Try: {ask: {skill: 0, stat: 0}, dice: 1d4 + skill + stat > 4}}
fields:
  might: {default: 1}
  wits: {default: 2}
  climb: {rule: Try, with: {skill: this, stat: [might, wits]}}
  swim: {like: climb}"""
    reader = player(tmp_path, sheet).tap("Climb")
    assert {"Might Success 25%", "Wits Success 50%"} <= {*shown(reader, "rb-button")}


@pytest.mark.parametrize(
    ("typed", "button", "after"),
    [
        ("7", "Take damage", [36, 0]),
        ("7", "− Lose", [33, 3]),
        ("", "− Lose", [39, 3]),
        ("7", "Set", [7, 3]),
        ("", "Set", [40, 3]),
        ("7", "+ Gain", [40, 3]),
    ],
)
def test_a_tracks_pad_has_the_authors_button_too(delver, typed, button, after):
    delver.press("set-ward", value="3").tap("HP").type("panel", number=typed)
    (*_, press) = (press for says, press in delver.page.buttons if says == [button])
    assert values(delver.send(press=Press(**press)), "hp", "ward") == after


def test_play_changes_only_what_is_in_play(delver):
    writes = {each["action"] for each in delver.page.presses if each["action"].startswith("set-")}
    assert writes == {"set-inspired", "set-slots-left", "set-spells-ready"}
    assert not any(delver.page.submits.values())


def test_a_derived_number_says_where_it_came_from_only_when_asked(tmp_path):
    sheet = """
fields:
  grace: {default: 14, modifier: (this - 10) / 2}
  mail: check
  shield: {type: check, default: 1}
  guard: {formula: "if(mail, 16, 12 + grace_mod)"}
while: {shield: {guard: guard + 2}}"""
    reader, working = player(tmp_path, sheet), "12 + Grace modifier (2) = 14"
    assert ("Guard 16✦" in reader.page.words, working in reader.page.words) == (True, False)
    assert f"{working}✦ Shield: 14 → 16" in reader.tap("Guard").page.words


def test_a_sum_of_conditions_is_told_as_a_count(tmp_path):
    sheet = """
fields: {aim: {default: 2}, run: number, hide: {default: 1},
  poise: {formula: (aim > 0) + (run > 0) + (hide > 1)}}"""
    tests = "Aim (2) is more than 0, Run (0) is more than 0 and Hide (1) is more than 1"
    assert f"how many of these hold: {tests} = 1" in player(tmp_path, sheet).tap("Poise").page.words


def test_dice_that_a_rows_rule_throws_are_rolled_alone_only_from_its_panel(tmp_path):
    sheet = """
rules: {Strike: {dice: {dealt: harm + 1}}}
fields:
  arms: {rows: {harm: dice, burn: dice}, rule: Strike, default: {Brand: {harm: 1d8, burn: 1d4}}}"""
    reader = player(tmp_path, sheet)
    assert shown(reader, "rb-values")[0].startswith("Harm 1d8")
    assert {"Harm 1d8", "Burn 1d4"} & {*shown(reader, "rb-button")} == {"Burn 1d4"}
    assert "Harm 1d8" in shown(reader.tap("Brand").tap("About"), "rb-button")


@pytest.mark.parametrize(
    ("action", "value", "receipt"),
    [
        ("set-hp", "2", "Hp 6 → 2"),
        ("set-lit", "on", "Lit: on"),
        ("set-vow_ticks", "3", "Vow ticks 0 → 3"),
        ("set-vow_ticks", "9", "Vow 0 → 2/10"),
    ],
)
def test_a_change_to_one_field_has_a_short_receipt(tmp_path, action, value, receipt):
    reader = player(tmp_path, "fields: {hp: {type: track, max: 6}, lit: check, vow: progress}")
    assert shown(reader.press(action, value=value), "rb-said-line") == [receipt]


def test_a_links_copy_is_marked_and_can_be_played_without_touching_ones_own(tmp_path):
    sheet = "fields: {hp: {type: track, max: 6}}"
    mine, theirs = (player(tmp_path, sheet) for _ in range(2))
    saved, link = mine.save, theirs.press("Rename", name="Bo").link
    mine.send(link=link).tap("−")
    assert ("Not saved: this is another copy." in mine.page.words, mine.save) == (True, saved)
    assert ("Bo" in shown(mine, "rb-who")[0], "Hp 5 /6" in shown(mine, "rb-face")) == (True, True)
    assert "Hp 6 /6" in shown(mine.tap("Back to mine"), "rb-face")
