"""Character sheets and clocks, from an author's YAML to a reader's save."""

import json
import random

import pytest

from macros.problems import Level
from macros.recognise.sheets.fields import FOR_ANY
from rules_engine.sheets.kinds import KINDS
from rules_engine.tools.screens.request import Press
from site_tests.books import ROOT
from site_tests.build.written import Written, pipes
from site_tests.engine.reader import Controls
from site_tests.engine.wandering import MARKUP, wander

HERO = """\
name: "[](index.md#names)"
fields:
  motto: text
  str: {label: STR, min: 3, max: 18, default: 10, roll: 3d6}
  hp: {type: track, roll: 1d6}
  mana: {type: track, max: str - 8}
  stance: {options: {Calm: 0, Wild: 2}}
  hurt: check
  bonus: {formula: (str - 10) / 2 + stance - hurt}
  pack: {slots: 3, from: gear.csv, roll: [Mail, 1d4 eggs]}
rolls:
  Save: 1d20 <= str
  Charge:
    dice: 2d6 + bonus
    outcomes: {6-: Repulsed., 7+: Through.}
buttons:
  Rest:
    set: {hp: hp_max, hurt: 0}
  Damage:
    ask: blow
    set: {hp: hp - (blow - pack_armour), hurt: 1}
"""
FILES = {"gear.csv": "Name,Slots,Armour\nMail,2,1\nAxe (d8),1,\n"}
PAGE = '{{ sheet("hero.yml") }}\n\n## Names\n\n' + pipes("d2,Name / 1,Ada / 2,Bo")


def book(tmp_path, hero=HERO, more="", **options):
    return Written(tmp_path, PAGE + more, FILES | {"hero.yml": hero}, **options)


def ada(tmp_path):
    return book(tmp_path).tool("sheet").press("RollUp", faces="1 5 5 4 6 3")


def values(reader, *names):
    return [reader.send().reply.character["values"][name] for name in names]


def test_a_character_is_rolled_up_and_each_roll_shows_its_chance_first(tmp_path):
    reader = ada(tmp_path)
    assert values(reader, "str", "hp", "hp_max", "mana", "bonus", "pack") == [14, 6, 6, 6, 2, 3]
    # 2d6 + 2 is 7 or more in 30 ways of 36.
    for words in ("Ada", "3 eggs", "Success 70%", "Charge Through 83%"):
        assert words in reader.page.words
    assert "Ada, Charge: Through" in reader.press("do-charge", faces="2 3").reply.announce


def test_fields_and_buttons_change_values_within_their_bounds(tmp_path):
    reader = ada(tmp_path).press("set-stance", value="wild").press("do-damage", amount="4")
    assert values(reader, "hp", "bonus") == [3, 3]
    assert values(reader.press("do-damage", amount="99"), "hp") == [0]
    assert values(reader.press("set-hp_max", value="9").press("do-rest"), "hp", "hurt") == [9, 0]
    assert values(reader.press("set-str", value="10"), "mana", "mana_max") == [2, 2]
    assert "Hp stops at 9" in reader.press("set-hp", value="10").page.words
    assert "has 0 free" in reader.press("add-pack", item="axe-d8").page.words
    reader.press("DropItem", item="mail").press("add-pack", item="axe-d8")
    assert "rolls Axe (d8): 7" in reader.press("RollItem", item="axe-d8", faces="7").page.words


def test_characters_outlast_any_change_to_their_sheet(tmp_path):
    save = ada(tmp_path).press("set-motto", value="Onward").press("set-stance", value="wild").save
    edition = """fields:
      might: {was: str}
      motto: number
      stance: {options: [Calm, Fierce]}
      hp: track
      luck: {default: 2}
    """
    reader = book(tmp_path, edition).tool("sheet", save=save)
    assert values(reader, "might", "motto", "hp_max", "luck") == [14, 0, 6, 2]
    reader.press("set-motto", value="3").press("set-might", value="15")
    for kept in ("Onward", "stance: Wild", "pack: Mail, 3 eggs"):
        assert kept in reader.page.words.partition("No longer on the sheet")[2]
    assert "str: 14" not in reader.page.words
    assert values(book(tmp_path).tool("sheet", save=reader.save), "pack", "stance") == [3, 2]


def test_the_chosen_character_reaches_moves_and_phrases(tmp_path):
    more = '{{ move("Shove", "1d6 + bonus", {"4-": "No", "5+": "Yes"}) }}\n\nMake a STR save.'
    page = book(tmp_path, more=more, rolls={"STR save": "1d20<=str"})
    chosen = {"hero": ada(tmp_path).reply.character}
    assert page.faults == []
    assert "33.3%" in page.tool("rule").page.words.partition("Yes")[2]
    words = page.tool("rule", characters=chosen).page.words
    assert ("Ada's bonus is 2" in words, "66.7%" in words.partition("Yes")[2]) == (True, True)
    phrase = book(tmp_path, more="A STR save.", rolls={"STR save": "1d20<=str"})
    assert "70%" in phrase.tool("rule", characters=chosen).page.words
    wrong = book(tmp_path, more=more.replace("bonus", "bonsu"), rolls={"STR save": "1d20<=stt"})
    assert [error.split("Did you mean ")[1] for error in wrong.faults] == ["“bonus”?", "“str”?"]


def test_a_careless_reader_breaks_nothing_and_the_events_replay(tmp_path):
    page = book(
        tmp_path,
        HERO.replace("label: STR", f"label: '{MARKUP.replace(chr(39), '')}'"),
        '{{ clock("Alarm", 6) }}',
    )
    for name in ("sheet", "clock"):
        reader = page.tool(name)
        assert wander(reader, random.Random(1), 120) > 15
        assert reader.session.replayed().state == reader.session.state


def test_the_gm_sees_everyone(tmp_path):
    reader = ada(tmp_path).press("Create", name="Cy")
    assert reader.reply.character["name"] == "Cy"
    cards = [" ".join(says) for says, _ in reader.goes("everyone").page.buttons]
    assert "Ada STR 14 Hp 6 /6 Mana 6 /6 Stance Calm Bonus 2" in cards


def test_a_sheet_as_people_type_it_gives_the_same(tmp_path):
    typed = HERO.replace("fields:", "Fields:").replace("type: track", "Type: Track")
    typed = "\ufeff---\n# Heroes\n\n" + typed.replace("motto: text", "Motto:  TEXT").replace(
        "\n", "\r\n"
    )
    assert book(tmp_path, typed).tool("sheet").preset == book(tmp_path).tool("sheet").preset


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("fields:", "feilds:", 2, "Did you mean “fields”?"),
        ("type: track, roll", "type: trak, roll", 5, "Did you mean “track”?"),
        ("motto: text", "motto: txt", 3, "Did you mean “text”?"),
        ("min: 3", "mni: 3", 4, "Did you mean “min”?"),
        ("min: 3", "min: three", 4, "“min” must be a number"),
        ("default: 10", "default: 1", 4, "from 3 to 18"),
        ("str - 8", "strr - 8", 6, "Did you mean “str”?"),
        ("str - 8", "bonus + mana", 6, "goes in a circle"),
        ("str - 8", "1d6", 6, "A formula has no dice"),
        ("str - 8", "__import__('os')", 6, "There is no function"),
        ("hurt: check", "hp: check", 8, "“hp” is given twice"),
        ("hurt: check", "d6: check", 8, "unlike dice"),
        ("hurt: check", "hp_max: check", 8, "is taken"),
        ("2d6 + bonus", "2d6 bonus", 14, "Put a sign before “bonus”"),
        ("7+:", "8+:", 15, "No outcome covers 7"),
        ("hp: hp_max", "bonus: 1", 18, "no number, track or check called “bonus”"),
        ("blow - pack", "blwo - pack", 21, "Did you mean “blow”?"),
        ("index.md#names", "index.md#nmes", 1, "Did you mean “names”?"),
        ('"[](index.md#names)"', "[a](index.md#names)", 1, "Put quotation marks"),
        ("gear.csv", "gaer.csv", 10, "“gaer.csv”. Did you mean “gear.csv”"),
    ],
)
def test_a_mistake_gives_the_file_the_line_and_the_nearest_name(
    tmp_path, right, wrong, line, cause
):
    problems = book(tmp_path, HERO.replace(right, wrong)).book.problems()
    (problem,) = (each for each in problems if cause in each.message)
    assert (problem.file, problem.line, problem.level) == ("docs/hero.yml", line, Level.ERROR)


def test_a_clock_turns_and_survives_being_made_smaller(tmp_path):
    reader = Written(tmp_path, '{{ clock("Alarm", 6) }}').tool("clock")
    fifth_segment = [each for each in reader.page.presses if each["action"] == "Turn"][4]
    reader.send(press=Press(**fifth_segment)).press("AddClock", name="Flood", segments="8")
    assert ("5/6" in reader.page.words, "0/8" in reader.page.words) == (True, True)
    assert "runs from 0 to 6" in reader.press("Turn", to="7").page.words
    assert (
        "4/4"
        in Written(tmp_path, '{{ clock("Alarm") }}').tool("clock", save=reader.save).page.words
    )


def test_a_field_called_name_is_the_characters_name(tmp_path):
    hero = "fields:\n  Name: {type: text, roll: '[](index.md#names)'}\n  str: {roll: 1d6}"
    reader = book(tmp_path, hero).tool("sheet").press("RollUp", faces="2 5")
    assert (reader.send().reply.character["name"], values(reader, "str")) == ("Bo", [5])


def test_a_check_is_ticked_and_cleared(tmp_path):
    reader = ada(tmp_path)
    assert [values(reader.tap("Hurt"), "hurt") for _ in range(2)] == [[1], [0]]


def test_paper_has_what_an_edition_dropped_and_ticks_only_a_short_choice(tmp_path):
    def paper(reader):
        return Controls(reader.reply.html.partition('data-key="leaves">')[2]).words

    save = ada(tmp_path).press("set-motto", value="Never twice").save
    runes = ", ".join(f"Rune {letter}" for letter in "ABCDEFGHIJKLM")
    later = book(tmp_path, HERO.replace("motto: text", f"rune: {{options: [{runes}]}}"))
    filled, blank = paper(later.tool("sheet", save=save)), paper(later.tool("sheet"))
    assert all(words in filled for words in ("Pack (3/3)", "3 eggs", "motto: Never twice"))
    assert ("Wild" in blank, "Rune M" in blank) == (True, False)


def test_the_schema_has_every_kind_of_field_and_every_setting():
    schema = json.loads((ROOT / "macros/schemas/sheet.schema.json").read_text(encoding="utf-8"))
    field = schema["$defs"]["field"]
    assert {*field["then"]["enum"]} == {*field["properties"]["type"]["enum"]} == {"coins", *KINDS}
    settings = {each for kind in KINDS.values() for each in kind.settings}
    assert field["properties"].keys() == {*FOR_ANY, *settings}
