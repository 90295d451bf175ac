"""A rule's tool: its inputs, its roll in hand, its follow-ups, real dice and links."""

import random
from pathlib import Path

import pytest
import yaml

from rules_engine.basics.rule.moves import move_preset
from rules_engine.tools.screens.request import Press
from site_tests.engine.reader import Reader, query
from site_tests.engine.wandering import wander

EXAMPLES = Path(__file__).parents[1] / "rules/examples"
SYMBOLS = """
title: Sneak
faces: {boost: [blank, dark side, hit, hit+edge, 6+star, "1"]}
ask:
  edge: {options: {"+1": 1, "-1": -1}}
  helped: check
dice:
  good: {roll: (2 + helped)d boost, label: Boost dice}
  luck: 1d20 + edge
outcomes: {"count(good, hit) > 0": Unseen., otherwise: Seen.}
then:
  Focus, hard: {reroll: {good: all}}
  Pray: {change: {luck: luck + 1d4}}
"""
# The 1 stays, so pushing rerolls five dice.
FAILED = "2 3 1 4 5 5"


def tool(name, **request):
    text = name if "\n" in name else (EXAMPLES / f"{name}.yml").read_text("utf-8")
    return Reader("dice.rule", preset={"rule": yaml.safe_load(text)}, **request)


def real(reader, faces, action="real"):
    return reader.type(faces=faces).press(action)


def offers(reader):
    return [press["values"]["name"] for press in reader.page.presses if press["action"] == "then"]


def result(reader):
    return reader.reply.html.partition('class="rb-result"')[2].partition("data-link")[0]


def ada(**values):
    return {"hero": {"id": "1", "name": "Ada", "values": values}}


def test_a_follow_up_is_offered_with_its_odds_and_taken_once():
    reader = real(tool("ladder"), "-1 -1 0 0")
    # Two more make a tie. Of the 81 ways to roll again, 19 tie and 26 succeed.
    assert all(
        each in reader.page.words for each in ("Add two Fail → Tie", "23% for Tie, 32% for Succ")
    )
    tap = Press(**reader.page.presses[0])
    assert reader.send(press=tap).reply.log.startswith("Overcome, then Add two (real dice): Tie")
    shown = result(reader)
    assert (reader.send(press=tap).reply.log, result(reader)) == ("", shown)
    assert offers(reader) == ["Roll again"]


def test_a_tap_that_was_aimed_at_earlier_dice_does_nothing():
    reader = real(tool("ladder"), "-1 -1 0 0")
    tap = Press(**reader.page.presses[0])
    assert not real(reader, "1 1 0 0").send(press=tap).reply.acted
    assert offers(reader) == ["Add two"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda reader: reader.type(with_momentum="3"),
        lambda reader: reader.type(with_momentum=""),
        lambda reader: reader.send(characters=ada(momentum=0)),
        lambda reader: real(reader.type(with_momentum="3"), "5"),
    ],
)
def test_a_follow_up_waits_and_has_the_values_of_its_roll(meanwhile):
    reader = real(tool("two-challenges").type(with_momentum="8"), "1 7 9")
    assert "This was rolled with Momentum 8." in meanwhile(reader).page.words
    assert ": Weak hit" in reader.tap("Burn").reply.log


def test_a_finished_roll_outlasts_a_redraw_but_not_an_edit():
    reader = tool("percentile").press("go", seed=1)
    assert result(reader.send(characters=ada(skill=10)))
    assert not result(tool("percentile").press("go").type(with_skill="20"))


def test_a_roll_that_the_rule_no_longer_fits_is_put_away_with_a_word():
    reader = tool("ladder", drafts=real(tool("push"), FAILED).drafts)
    assert ("has changed" in reader.page.words, result(reader)) == (True, "")


def test_real_dice_are_asked_for_a_follow_up_by_keypad_or_typed():
    reader = real(tool("push"), FAILED).tap("Push")
    assert "Now roll 3d6 (Base)" in reader.page.words
    assert offers(reader.tap("Cancel")) == ["Push"]
    for key in ("Push", "2", "2", "5", "Back", "2", "3"):
        assert not reader.tap(key).reply.log
    last = Press(**next(press for says, press in reader.page.buttons if says == ["6"]))
    assert "(real dice): Success" in reader.send(press=last).reply.log
    assert "faces=2,3,1,4,5,5,2,2,2,3,6&then=Push" in reader.page.links[-1]
    assert not reader.send(press=last).reply.acted

    typed = real(real(tool("push"), FAILED).tap("Push"), "1 1 7", "then-real")
    assert "cannot show 7" in typed.page.words
    assert "Banes: 4" in real(typed, "Skill: 2 2; Base: 1 1 1", "then-real").reply.log
    assert real(tool("push"), FAILED).tap("Push").tap("Roll for me this time").reply.log


def test_half_of_a_follow_ups_dice_are_no_part_of_the_next_roll():
    for leave in (lambda reader: reader.tap("Cancel"), lambda reader: reader.press("go")):
        reader = real(tool("push", real_dice=True), FAILED).tap("Push").tap("2")
        assert "Now roll 4d6 (Base)" in leave(reader).page.words


def test_named_faces_are_on_the_keypad_and_a_choice_keeps_its_sign():
    reader = tool(SYMBOLS, real_dice=True).type(with_edge="-1")
    for key in ("dark side", "6+star", "9"):
        reader.tap(key)
    assert "set.with_edge=-1&" in reader.page.links[-1]
    assert "Now roll 2 boost dice." in reader.tap("Focus, hard").page.words
    assert ": Unseen" in reader.tap("1").tap("hit+edge").reply.log
    assert "luck 8 → 10" in reader.tap("Pray").tap("2").reply.log


@pytest.mark.parametrize("name", [SYMBOLS, "push", "ladder", "two-challenges", "attack"])
def test_a_link_replays_a_roll_with_its_follow_ups(name):
    for seed in range(12):
        reader = tool(name).press("go", seed=seed)
        while left := offers(reader):
            reader.tap(left[seed % len(left)], seed=seed)
        other = tool(name, link=query(reader.page.links[-1]), characters=ada(might=1, helped=1))
        assert (result(other), other.reply.log) == (result(reader), "")
        assert "Replay" in other.page.words


def test_a_follow_up_of_a_replay_is_marked_and_a_fresh_roll_is_not():
    reader = tool("push", link=query(real(tool("push"), FAILED).page.links[-1])).tap("Push")
    assert "(from a shared roll)" in reader.reply.log
    assert "Replay" in reader.send().page.words
    assert "Replay" not in real(reader, FAILED).page.words
    assert reader.reply.address == ""


@pytest.mark.parametrize(
    "link", ["faces=6,1,1,1,1,1&then=Push", "faces=2,3,1,4,5,5&then=Push", "faces=2&then=Shove"]
)
def test_a_link_whose_follow_up_does_not_fit_says_so(link):
    reader = tool("push", link=f"?rb=1&{link}&end=1")
    assert ("could not be read" in reader.page.words, result(reader)) == (True, "")


def test_a_link_from_a_move_of_an_earlier_release_replays():
    move = move_preset("Bluff", "2d6 + Charm", {"6-": "No", "7+": "Yes"}, {"Charm": [-1, 3]})
    link = "?rb=1&tool=bluff&set.with_Charm=2.5&faces=4,1&end=1"
    assert "Yes Rolled 7." in Reader("dice.rule", preset=move, link=link).page.words


def test_odds_that_are_too_big_stop_neither_a_roll_nor_a_follow_up():
    rule = """
    dice: {a: 1d9999, b: 1d9999, c: 1d9999}
    outcomes: {a * b > c * c + a: Over., otherwise: Under.}
    then: {Again: {reroll: [a, b, c]}}
    """
    reader = tool(rule)
    assert "too many ways" in reader.page.words
    assert reader.press("go").tap("Again").reply.log
    assert "rb-error" not in reader.reply.html


def test_every_kind_of_input_starts_at_the_characters_value():
    rule = """
    ask: {grit: {max: 3}, tired: check, armour: {options: {None: 0, Mail: 2}}}
    dice: 1d6 + grit - tired + armour + luck
    """
    words = tool(rule, characters=ada(grit=5, tired=1, armour=2, luck=1)).page.words
    assert "grit is 5, Ada's tired is on" in words
    assert "armour is Mail and Ada's luck is 1.Average10.5" in words
    assert "with_luck" in tool(rule).page.forms["inputs"]


@pytest.mark.parametrize("real_dice", [False, True])
def test_a_careless_reader_breaks_nothing(real_dice):
    wander(tool(SYMBOLS, real_dice=real_dice).press("go", seed=1), random.Random(1), 60)


def test_the_rule_is_there_in_words_unless_its_odds_say_it_all():
    assert "Reroll each die in Base that shows 2, 3, 4 or 5" in tool("push").page.words
    for hit, is_set_out in (("Hit.", False), ("Hit. Deal harm.", True)):
        move = Reader("dice.rule", preset=move_preset("Strike", "2d6", {"6-": "Miss", "7+": hit}))
        assert ("How it works" in move.page.words) == is_set_out


def test_a_result_calls_an_input_what_its_phrase_does():
    rule = yaml.safe_load((EXAMPLES / "two-challenges.yml").read_text("utf-8"))
    preset = {"rule": rule, "lends": {"stat": "edge"}}
    reader = Reader("dice.rule", preset=preset).type(with_stat="3")
    assert "action 4 + Edge 3 = 7" in real(reader, "4 1 9").page.words


def test_a_characters_value_is_rolled_past_an_inputs_bounds_and_a_typed_one_is_not():
    rule = "ask: {grit: {max: 3}}\ndice: 1d6 + grit"
    reader = tool(rule).type(faces="2").send(press=Press("real"), characters=ada(grit=5))
    assert "1d6 + Grit: 2 + 5 = 7." in reader.page.words
    assert "2 + 5 = 7" in tool(rule, link=query(reader.page.links[-1])).page.words
    assert "Grit must be a number" in tool(rule).type(with_grit="5").page.words


def test_an_input_that_holds_dice_is_typed_rolled_followed_up_and_shared():
    rule = """
    ask: {weapon: {type: dice, default: 1d8}, might: 2}
    dice: {harm: weapon + might, spare: 0}
    outcomes: {harm >= 9: "Slain by {weapon}.", otherwise: Hurt.}
    then: {Again: {reroll: {harm: [1]}}}
    """
    reader = tool(rule)
    assert [*reader.page.forms["inputs"]][:2] == ["with_weapon", "with_might"]
    assert all(each in reader.page.words for each in ("Harm: Weapon + Might", "by [Weapon]", "25"))
    assert not reader.type(with_weapon="axe").press("go").reply.log
    assert "5 + 1 + might 2 = 8" in real(reader.type(with_weapon="2d6+1"), "1 4").page.words
    assert "Now roll 1d6" in reader.tap("Again").page.words
    assert "Slain by 2d6+1" in real(reader, "6", "then-real").reply.log
    assert result(tool(rule, link=query(reader.page.links[-1]))) == result(reader)


def test_a_reroll_is_not_offered_with_no_die_to_pick_up_but_its_old_link_opens():
    rule = "dice: 3d6kh2\nthen: {Again: {reroll: {roll: [1]}}}"
    assert [offers(real(tool(rule), faces)) for faces in ("2 3 4", "1 3 4")] == [[], ["Again"]]
    assert "After “Again”" in tool(rule, link="?rb=1&faces=2,3,4&then=Again&end=1").page.words
