"""A sheet's rolls as whole rules, their follow-ups, and a page's rule that changes a character."""

import pytest
import yaml
from jsonschema import Draft202012Validator

from macros.data.described import schema_of
from macros.problems import Level
from rules_engine.tools.screens.request import Press
from site_tests.build.sheet_players import InPage, another_device, lender, stepped, values
from site_tests.build.written import Written
from site_tests.engine.reader import Controls, Reader

RISK = """\
title: Take a risk
ask:
  stat: {min: 0, max: 5, default: 2}
  momentum: {min: -6, max: 10, default: 2}
dice:
  action: 1d6
  challenge: 2d10
  score: min(action + stat, 10)
outcomes:
  score > highest(challenge): Strong hit.
  score > lowest(challenge): Weak hit.
  otherwise: {say: Miss., set: {health: health - 2}}
then:
  Burn:
    when: momentum > score
    change: {score: momentum}
    set: {momentum: 2}
  Push:
    reroll: {challenge: all}
    set: {stress: stress + 1}
"""
HERO = """\
fields:
  edge: {default: 1}
  momentum: {min: -6, max: 10, default: 8}
  health: {type: track, default: 5}
  stress: {min: 0, max: 9}
  kin: {options: [Elf, Dwarf]}
  sight: {formula: "if(kin = Elf and not stress, 60, 30)"}
rolls:
  Face danger: {rule: risk.yml, with: {stat: edge}}
  Strike:
    ask:
      foe: {min: 1, max: 20, default: 10}
      cover: check
      range: {options: [Near, Far]}
    dice:
      die: 1d20
      total: die + edge - 2 * cover - if(range = Far and kin != Elf, 5, 0)
    outcomes:
      total >= foe: Hit with {total}.
      otherwise: Miss.
  Plain: 1d6
"""


def book(folder, hero=HERO, risk=RISK, more=""):
    return Written(
        folder, f'{{{{ sheet("hero.yml") }}}}\n\n{more}', {"hero.yml": hero, "risk.yml": risk}
    )


def kira(folder, **more):
    page = book(folder, **more)
    assert page.faults == []
    return page.tool("sheet", device="one").press("Create", name="Kira").goes("play")


def missed(folder, **more):
    """A score of 3 against 5 and 9."""
    return kira(folder, **more).press("do-face-danger", faces="2 5 9")


def offer(reader, name):
    (press,) = (p for p in reader.page.presses if p["values"].get("name") == name)
    return press


def take(reader, press, **more):
    return reader.send(press=Press(**press | {"values": press["values"] | more}))


def offered(reader):
    return [p["values"]["name"] for p in reader.page.presses if p["action"] == "FollowUp"]


def meters(reader):
    return values(reader, "momentum", "health", "stress")


def test_a_rule_in_place_asks_for_several_things_and_reads_the_sheets_choices(tmp_path):
    reader, asked = kira(tmp_path), {"with_foe": "9", "with_cover": "on", "with_range": "Far"}
    assert (
        "Kira, Strike: Hit with 9." in reader.press("do-strike", faces="10", **asked).reply.announce
    )
    assert values(reader, "sight") == [60]
    reader.press("set-kin", value="dwarf").press("do-strike", faces="10", **asked)
    assert ("Kira, Strike: Miss." in reader.reply.announce, values(reader, "sight")) == (True, [30])


def test_a_rule_is_used_by_its_title_from_further_on(tmp_path):
    hero = HERO.replace("risk.yml", "take a RISK")
    reader = missed(tmp_path, hero=hero, more='{{ rule("risk.yml") }}')
    assert "Kira, Face danger: Miss, Health 5 → 3." in reader.reply.announce


def test_to_set_what_a_field_fills_is_to_set_that_field(tmp_path):
    hero = HERO.replace("stat: edge", "stat: edge + 0, momentum: drive")
    hero = hero.replace("fields:", "fields:\n  drive: {default: 7}")
    # No sheet has a “stat”, and this rule does not ask for one.
    reader = missed(tmp_path, hero=hero, risk=RISK.replace("  stat:", "  # stat:"))
    assert values(take(reader, offer(reader, "Burn")), "drive", "momentum") == [2, 8]


def test_two_names_for_one_field_both_change_it(tmp_path):
    hero = HERO.replace("stat: edge", "stat: edge, price: stress")
    risk = RISK.replace("{stress: stress + 1}", "{stress: stress + 1, price: price + 2}")
    reader = missed(tmp_path, hero=hero, risk=risk)
    assert values(take(reader, offer(reader, "Push")), "stress") == [3]


def test_a_follow_up_outlasts_a_reload_and_is_taken_once(tmp_path):
    first = missed(tmp_path)
    reader = Reader("dice.sheet", preset=first.preset, save=first.save, device="one")
    # A 3 beats both of 2d10 in 2 × 2 ways of 100, and just one of them in 2 × 2 × 8.
    assert "Push 4% for Strong hit, 32% for Weak hit. Raise Stress by 1" in reader.page.words
    assert "action 2 + Edge 1 = 3" in reader.page.words
    burn = offer(reader, "Burn")
    assert (meters(take(reader, burn)), offered(reader)) == ([2, 5, 0], ["Push"])
    assert not take(reader, burn).reply.acted
    assert meters(take(reader, offer(reader, "Push"), faces="9 10")) == [2, 3, 1]
    assert offered(reader) == []
    assert reader.session.replayed().state == reader.session.state
    assert (meters(reader.press("undo").press("undo")), offered(reader)) == (
        [8, 3, 0],
        ["Burn", "Push"],
    )
    assert offered(reader.press("do-plain")) == []


@pytest.mark.parametrize(
    ("health", "between", "faces", "after"),
    [
        ("5", -1, "1 1", 4),
        ("5", 1, "9 9", 4),
        # The miss could take only 1, so only 1 comes back.
        ("1", 0, "1 1", 1),
        ("1", 3, "1 1", 4),
        ("1", 3, "9 9", 3),
    ],
)
def test_a_follow_up_puts_right_only_what_its_roll_did(tmp_path, health, between, faces, after):
    reader = kira(tmp_path).press("set-health", value=health).press("do-face-danger", faces="2 5 9")
    if between:
        stepped(reader, "health", between)
    reader.press("set-stress", value="4").press("set-momentum", value="6")
    assert meters(take(reader, offer(reader, "Push"), faces=faces)) == [6, after, 5]


@pytest.mark.parametrize(
    ("theirs", "merged"),
    [("the same", [8, 5, 1]), ("a step", [8, 5, 2]), ("another roll", [8, 5, 1])],
)
@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_follow_up_merges(tmp_path, theirs, merged, is_reversed):
    one = missed(tmp_path)
    other, push = another_device(one).press("adopt"), offer(one, "Push")
    take(one, push, faces="1 1")
    {
        "the same": lambda: take(other, push, faces="1 2"),
        "a step": lambda: stepped(other, "stress", 1),
        "another roll": lambda: other.press("do-face-danger", faces="6 1 1"),
    }[theirs]()
    one, other = (other, one) if is_reversed else (one, other)
    assert meters(one.press("import", text=other.exported()).press("merge")) == merged


def test_a_roll_that_its_rule_no_longer_fits_is_not_offered(tmp_path):
    reader = missed(tmp_path)
    later = book(tmp_path, risk=RISK.replace("2d10", "1d10")).tool("sheet", save=reader.save)
    assert (offered(later), take(later, offer(reader, "Burn")).reply.acted) == ([], False)


def test_paper_has_a_rule_in_words(tmp_path):
    paper = Controls(kira(tmp_path).reply.html.partition('data-key="leaves">')[2]).words
    for words in (
        "Score: Action + Edge, but at most 10",
        "If Score is more than the highest die in Challenge: Strong hit.",
        "Otherwise: Miss. Lower Health by 2.",
        "if Momentum is more than Score: Set Score to Momentum; set Momentum to 2.",
        "Push, once after the roll: Reroll Challenge; raise Stress by 1.",
    ):
        assert words in paper


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("risk.yml", "rsik.yml", 9, "Did you mean “risk.yml”?"),
        ("stat: edge", "stta: edge", 9, "Did you mean “stat”?"),
        ("stat: edge", "stat: egde", 9, "Did you mean “edge”?"),
        ("stat: edge", "stat: 1d4", 9, "An input has no dice"),
        ("with:", "wiht:", 9, "Did you mean “with”?"),
        ("  stress: {min: 0, max: 9}", "  stress: {formula: 0}", 9, "does not fit this sheet"),
        ("die + edge", "die + egde", 17, "Did you mean “edge”?"),
        ("kin != Elf", "kin != Elv", 17, "Did you mean “Elf”?"),
        ("{total}", "{totl}", 19, "Did you mean “total”?"),
        ("outcomes:", "outcoms:", 18, "Did you mean “outcomes”?"),
        ("      otherwise: Miss.\n", "", 18, "No outcome covers"),
        ("cover: check", "cover: check\n      kin: {options: [Elf]}", 14, "“Dwarf”"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, right, wrong, line, cause):
    problems = book(tmp_path, HERO.replace(right, wrong)).book.problems()
    (problem,) = (each for each in problems if each.file == "docs/hero.yml")
    assert (problem.line, problem.level) == (line, Level.ERROR)
    assert cause in problem.message


def test_a_mistake_in_a_sheet_is_not_blamed_on_the_rules_that_borrow_from_it(tmp_path):
    page = book(
        tmp_path, HERO.replace("default: 1", "defualt: 1"), more="```rule\ndice: d6 + edge\n```"
    )
    (fault,) = page.faults
    assert "defualt" in fault


def test_a_rule_in_a_page_cannot_set_a_formula(tmp_path):
    (fault,) = book(tmp_path, more="```rule\ndice: 1d6\nset: {sight: roll}\n```").faults
    assert fault.startswith("5: “sight” cannot be set")


def test_the_schema_stands_alone_and_knows_a_rules_keywords():
    validator = Draft202012Validator(schema_of("sheet"))
    assert validator.is_valid(yaml.safe_load(HERO))
    for right, wrong in (("outcomes", "outcoms"), ("min: 1", "mni: 1"), ("with", "wiht")):
        assert not validator.is_valid(yaml.safe_load(HERO.replace(right, wrong)))


IN_PAGE = {"rule": yaml.safe_load(RISK), "values": {"stat": "1"}}


def test_a_rule_in_a_page_changes_the_character_in_one_event_that_can_be_undone(tmp_path):
    page = InPage(sheet := kira(tmp_path), IN_PAGE)
    assert "Kira: Health 5 → 3" in page.send(Press("real"), "2 5 9")
    assert "Kira: Health 3 → 5, Momentum 8 → 2" in page.tap("Burn")
    assert sheet.session.log[1:] == (
        "Kira, Take a risk: Miss, Health 5 → 3.",
        "Kira, Take a risk, Burn: Weak hit, Health 3 → 5, Momentum 8 → 2.",
    )
    assert "Taken back: Kira, Take a risk, Burn" in page.tap("Undo")
    assert meters(sheet) == [8, 3, 0]
    # With its price, the follow-up is taken back, and can be taken again.
    assert "After “Burn”" not in page.tool.page.words
    assert "Kira: Health 3 → 5, Momentum 8 → 2" in page.tap("Burn")
    page.tap("Undo")
    page.send(Press("real"), "2 5 9")
    sheet.press("set-stress", value="1")
    assert "no longer the last change" in page.tap("Undo")
    assert meters(sheet) == [8, 1, 1]


def test_the_sheets_own_undo_steps_a_pages_roll_back(tmp_path):
    page = InPage(sheet := kira(tmp_path), IN_PAGE)
    page.send(Press("real"), "2 5 9")
    assert "After “Burn”" in page.tap("Burn")
    sheet.press("undo")
    assert not any(each in page.send(None) for each in ("After “Burn”", "Kira: Health 3 → 5"))
    page.tap("Burn")
    assert meters(sheet) == [2, 5, 0]


def test_a_follow_up_in_a_page_is_for_whoever_rolled(tmp_path):
    page = InPage(sheet := kira(tmp_path), IN_PAGE)
    page.send(Press("real"), "2 5 9")
    page.who = lender(sheet.press("Create", name="Bo"))["who"]
    assert "Kira: Health 3 → 5, Momentum 8 → 2" in page.tap("Burn")


def test_two_devices_changes_from_a_page_add_up(tmp_path):
    one = kira(tmp_path)
    other = another_device(one).press("adopt")
    for sheet in (one, other):
        InPage(sheet, IN_PAGE).send(Press("real"), "2 5 9")
    assert meters(one.press("import", text=other.exported()).press("merge")) == [8, 1, 0]


def test_a_replay_and_a_reader_with_no_character_change_nothing(tmp_path):
    nobody = Reader("dice.rule", preset={"rule": yaml.safe_load(RISK)}, lenders=[])
    nobody.type(faces="2 5 9", with_momentum="8").press("real")
    assert ("For the character: Health − 2." in nobody.page.words, nobody.reply.errands) == (
        True,
        [],
    )
    page = InPage(sheet := kira(tmp_path), IN_PAGE, link=nobody.page.links[-1].partition("#")[0])
    assert "For the character: Momentum 8 → 2." in page.tap("Burn")
    assert meters(sheet) == [8, 5, 0]
