"""The tools in a made-up language, and games that pass from one language to another."""

import json
import random
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import pytest

from rules_engine import RulesError, TypedDice
from rules_engine.basics.plans.rolls import roll_plan
from rules_engine.basics.plans.tables import table_plan
from rules_engine.language import ENGLISH, speaking
from rules_engine.rosters import BaseParty, Member, at_table, joined
from rules_engine.tables.model import TableModel
from rules_engine.tools import (
    Action,
    Amount,
    Beat,
    Board,
    Button,
    Choice,
    Done,
    Example,
    Form,
    Game,
    Hide,
    HidingTracker,
    Number,
    Offer,
    OptionalChoice,
    Percentage,
    Piece,
    Rename,
    Retire,
    Rulings,
    Switch,
    added_unseen,
    hidden_piece,
    mechanic,
    removal,
)
from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import saves
from rules_engine.tools.state.merging import merge, news
from rules_engine.views.inline import inline_roll
from site_tests.build.written import Written, pipes
from site_tests.engine.reader import GAMES, Reader, query
from site_tests.engine.wandering import started, wander
from site_tests.following import followed
from site_tests.made_up import english_in, garbled, made_up

# What the careless reader types.
TYPED = {"blink", "onblur"}
PAGE = f"""\
{{{{ sheet("hero.yml") }}}}

{{{{ generator("Слух", "[](#ab) и 2d6") }}}}

{{{{ move("Ход", "2d6+сила", {{"6-": "Мимо.", "7+": "Да. Ура."}}, {{"сила": [0, 2]}}) }}}}

## Клад {{#ab}}

{pipes("d6,Вещь,Цена / 1-3,1d4 монет,один / 4-5,[Ещё](#cd),два / 6,Меч,три")}
## Ещё {{#cd}}

{pipes("d2,Вещь / 1,Щит / 2,Лук")}
"""
HERO = """\
title: Герой
name: "[](index.md#cd)"
fields:
  девиз: text
  сила: {min: 1, max: 3, default: 2, roll: 1d3}
  раны: {type: track, roll: 1d6}
  устал: check
  доля: {formula: 6 / (сила - 1)}
  мешок: {slots: 3, from: gear.csv, roll: ["[](index.md#ab)"]}
  ум: {default: 12, modifier: (this - 10) / 2, dice: 1d20 + ум >= 22, hint: Совет}
  хват: {type: dots, max: 3, dice: (this + 1)d6}
  стресс: {type: boxes, max: 2}
  беды: {type: choices, options: [Яд, Сон]}
  сказ: long text
  чин: {look_up: сила, table: {1-2: 1, 3: 2}}
  обеты: {rows: {путь: progress, урон: dice}, default: {Дом: {урон: 1d6}}}
while: {беды_яд: {ум: ум - 2}}
when: {стресс >= 2: {say: Срыв., set: {стресс: 0}}}
rolls:
  Спас: 1d20 <= сила
  Удар: 2d6 + сила
buttons:
  Отдых: {set: {раны_max: 4, устал: 0}}
"""
FILES = {"hero.yml": HERO, "gear.csv": "Name,Slots\nКольчуга,2\nТопор (d8),1\n"}


@pytest.fixture
def abroad():
    with speaking(made_up()):
        yield


@pytest.fixture(scope="module")
def presets(tmp_path_factory):
    page = Written(tmp_path_factory.mktemp("book"), PAGE, FILES)
    assert page.faults == []
    spans = "# Сказ\n`dice: 2[[#^t]]`\n\n| d2 | Зверь |\n|-|-|\n| 1 | Волк |\n| 2 | Лис |\n^t"
    note = Written(tmp_path_factory.mktemp("vault"), spans, dialect="obsidian")
    elements = [*page.root.descendants(), *note.all("rb-from-table")]
    tools = [each.attrs for each in elements if "data-tool" in each.attrs]
    found = {each["data-tool"]: json.loads(each["data-preset"]) for each in reversed(tools)}
    return found | {"table": page.tables[0].preset}


class Watched(Reader):
    """Finds no English in anything that it is shown, or that a screen reader is told."""

    def send(self, **more):
        reply = super().send(**more).reply
        # The page is sent JSON, in which a constant would go back to English.
        said = json.loads(json.dumps([reply.announce, reply.log, reply.table]))
        table = said.pop() or {}
        shown = " ".join([reply.html, *said, table.get("title", ""), *table.get("alerts", ())])
        assert set(english_in(shown)) <= TYPED
        return self

    def says(self, english):
        assert garbled(english) in self.page.words + self.reply.announce
        return self

    def taps(self, english, **more):
        return self.tap(garbled(english), **more)

    def opens(self, sheet):
        return self.send(press=Press("@set", "board", {"sheet": sheet}))


@dataclass(frozen=True)
class Band(BaseParty[Member]):
    characters: tuple[Member, ...] = (Member("Ада", id="1"), Member("Боб", id="2"))
    foes: tuple[Member, ...] = (Member("Волк", id="3"),)
    hidden: tuple[Member, ...] = ()

    def without_foe(self, foe):
        return replace(self, foes=tuple(each for each in self.foes if each != foe))

    def faced_by(self, foe):
        return replace(self, foes=joined(self.foes, foe))


class Strike(Action):
    verb, rolls = "Бить", True
    foe = Choice("Враг", lambda form: form.state.foes)
    helper = OptionalChoice("Друг", lambda form: form.state.characters)

    def apply(self, dice):
        return Done(self.state.acted_by(self.state.characters[0]), f"Удар: {dice.roll(6)}.")


class Lurk(Action):
    verb = "Засада"

    def apply(self, dice):
        return added_unseen(self.state, Member("Тень", id=self.new_id))


class Camp(HidingTracker):
    id, title = "camp", "Лагерь"
    actions = (*HidingTracker.actions, Strike, Lurk, Rename, Retire)

    def start(self):
        return Band()

    def merges(self, mine, theirs):
        return mine.merges(theirs.characters)

    def view(self, state, rulings):
        offers = [Offer("Бить", Strike(), at=["foe"]), Offer("Засада", Lurk())]
        heroes = [
            Piece(
                each.key,
                each.name,
                [],
                tone="good",
                state="acted" if each.key in state.acted else "ready",
                offers=(lambda: offers) if each.key == "1" else None,
                upkeep=removal(each.name, Rename(who=each), Retire(who=each)),
            )
            for each in state.characters
        ]
        foes = [
            Piece(each.key, each.name, [], state="down", upkeep=[Button(Hide.verb, Hide(foe=each))])
            for each in state.foes
        ]
        foes += [hidden_piece(each.name, each, []) for each in state.hidden]
        return [Board("Бой", {"Мы": heroes, "Они": foes}, turn="1")]


class Ways(Rulings):
    harsh = Switch("Строго", lambda rulings: {"Доля": Fraction(1, 3)})
    pace = Amount("Шаг", 1.5, 0, 2000)
    share = Percentage("Доля", 12.5)


class Blow(NamedTuple):
    урон: int
    крит: bool


@mechanic("Проба", size=Number("Кости", 2, 1, 9))
def trial(dice, size):
    return sum(dice.roll(6) for _ in range(size)) > 6


@mechanic("Удар")
def blow(dice):
    total = face = dice.roll(6)
    for _ in range(7):
        total += (face := dice.roll(6) if face == 6 else 0)
    return Blow(total, total > 6)


STORY = Example("story", "Сказ", [Beat("Раз.", trial(), "6 6", "Success")] * 2, ours=True)
GAME = Game("own", "Своя", [Camp, trial, blow], Ways, [STORY])


def own(tool, **request):
    return Watched(f"own.{tool}", game=GAME, **request)


@pytest.mark.usefixtures("abroad")
@pytest.mark.parametrize("tool", [each.id for each in GAMES["dice"].tools])
def test_a_careless_reader_of_each_basic_tool_meets_no_english(tool, presets):
    for real_dice in (False, True):
        reader = Watched(f"dice.{tool}", preset=presets.get(tool, {}), real_dice=real_dice)
        if tool not in ("sheet", "clock", "tray"):
            assert reader.press("go", seed=1).reply.log
        wander(reader, random.Random(f"{tool} {real_dice}"), 8)


@pytest.mark.usefixtures("abroad")
def test_a_sheet_and_a_move_that_borrows_from_it(presets):
    sheet = Watched("dice.sheet", preset=presets["sheet"]).press("Create", name="Ада")
    sheet.goes("play").press("set-сила", value="1").says("cannot be worked out")
    sheet.press("add-мешок", item="Кольчуга").says("slots")
    sheet.press("add-мешок", item="Кольчуга").says(" free.")
    sheet.press("add-мешок", item="Топор (d8)").tap("д8").says(" rolls ")
    sheet.press("DropItem", item="топор-d8").says(" loses ")
    sheet.press("set-устал", value="on").tap("Отдых").says("maximum")
    sheet.press("RollUp", seed=1)
    sheet.goes("everyone").taps("Menu").says("Print every sheet")
    sheet.goes("new").says("Roll up a character")
    ada = {"id": "1", "name": "Ада", "values": {"сила": 3}}
    Watched("dice.rule", preset=presets["rule"], characters={"a": ada}).says(" is ")


@pytest.mark.usefixtures("abroad")
def test_every_button_of_a_sheet_and_of_its_editor(presets):
    sheet = Watched("dice.sheet", preset=presets["sheet"]).press("Create", name="Ада")
    sheet.press("set-беды_яд", value="on")
    for mode in ("play", "edit"):
        save, drafts = sheet.goes(mode).save, deepcopy(sheet.drafts)
        assert len(sheet.page.presses) > 10
        for press in sheet.page.presses:
            sheet.send(save=save, drafts=drafts, press=Press(**press), seed=1)
        sheet.save, sheet.drafts = save, drafts


@pytest.mark.usefixtures("abroad")
def test_a_board_and_every_sheet_over_it():
    reader = own("camp").press("Lurk").press("Strike", seed=1).says("acted").says("hidden")
    for sheet in ("Menu", "Log", "Save file", "Share", "Print"):
        assert f'aria-label="{garbled(sheet)}"' in reader.opens(sheet).reply.html
    reader.opens("@3").taps("Hide from the players").press("Reveal").says("appears")
    reader.taps("Undo").taps("Redo").opens("@1").says("Rename").press("restart")
    own("camp", real_dice=True).submit().says("Your dice").tap("4")


@pytest.mark.usefixtures("abroad")
def test_copies_that_merge_clash_or_differ():
    mine = own("camp", device="a").press("Strike", seed=1)
    theirs = own("camp", device="b", link=mine.link).press("Rename", who="1", name="Ева")
    theirs.press("Retire", who="1")
    mine.press("Retire", who="1").press("Lurk").send(link=theirs.link).says("Set aside: ")
    mine.taps("Merge").send(link=theirs.link).says("already has all")
    stranger = own("camp", device="c").press("Rename", who="2", name="Зоя")
    mine.send(link=stranger.link).opens("This copy").says("Yours: ").says("After merging")
    seat = {"is_gm": False, "origin": stranger.session.origin, "who": None, "taken": ["2"]}
    guest = own("camp", seat=seat | {"heard": [stranger.save]})
    guest.says("chosen already").press("@sit", who="2").says("Waiting for ")
    guest.press("restart").says("Only the GM")


@pytest.mark.usefixtures("abroad")
def test_mechanics_examples_and_rulings():
    own("trial").says("Failure").press("go", seed=1).type(size="0").says("a whole number")
    own("blow").says("or more").type(faces="1 2").press("real").says("The roll ended")
    story = own("example.story")
    assert garbled("In the story") not in story.page.words
    story.type("step-1", faces="1 1").says("In the story: Success.")
    STORY.check(Ways())
    with pytest.raises(RulesError, match="says “Failure”, but the rules give “Success”"):
        replace(STORY, beats=[Beat("Раз.", trial(), "6 6", "Failure")]).check(Ways())
    own("rulings", preset={"switch": "harsh"}).type("rulings", harsh="on").says("Rulings changed")
    own("trial", rulings={"pace": "2.5"}).says("Your rulings: Шаг 2,5.")
    own("rulings").type("rulings", pace="-1").says("It stays at 1,5.")
    own("trial", rulings={"harsh": "ой"}).says("was ignored")


@pytest.mark.parametrize(
    ("damage", "english"),
    [
        (lambda data: [], "It is not a Rollbook save."),
        (lambda data: data | {"format": 9}, "It was made by a newer version"),
        (lambda data: data | {"version": 0}, "Its version is damaged."),
        (lambda data: data | {"steps": [1]}, "It is damaged."),
        (lambda data: data | {"version": "один"}, " is not the right kind of value."),
    ],
)
def test_a_damaged_save_is_refused_in_the_readers_language(damage, english):
    text = json.dumps(damage(json.loads(saves.dump(GAME.session("camp")))))
    with speaking(made_up()):
        own("camp").press("import", text=text).says(english)
        own("camp", save=text).says(english)
        with pytest.raises(RulesError, match=english):
            saves.read(GAME.session("camp"), text)


@pytest.mark.usefixtures("abroad")
@pytest.mark.parametrize("link", ["?rb=2", "?rb=1", "?rb=1&game=1&end=1", "?" + "1" * 20_000])
def test_a_damaged_link_is_too(link):
    own("camp", link=link).says("This link could not be read")


def test_only_a_way_that_replaces_nobody_is_offered_at_a_table():
    linked = [Member("Ева", id="1"), Member("Replacement", id="9")]
    with speaking(made_up()):
        offered = [at_table(way) for way in Band().merges(linked)]
    assert offered == [garbled("Add {names} to the table").format(names="Replacement"), ""]


def test_a_games_own_way_is_offered_at_a_table_only_if_it_says_so():
    table = Reader("pool-party.table").press("StartScene").session
    (way,) = table.tracker.merges(table.tracker.start(), table.state)
    assert way.endswith(" to my game")
    assert at_table(way).endswith(" to the table")
    assert at_table("Add Ada to my game") == ""


@pytest.mark.parametrize(
    "name", ["pool-party.table", "homebrew-d20.gm", "alpha.gm", "new-combat.duel"]
)
def test_the_same_play_gives_the_same_game_in_any_language(name):
    wander(played := started(name), random.Random(name), 16)
    assert len(played.session.events) > 2
    with speaking(made_up()):
        assert played.session.replayed().state == played.session.state


def test_a_character_is_rolled_up_alike_in_any_language(presets):
    states = []
    for language in (ENGLISH, made_up()):
        with speaking(language):
            sheet = Reader("dice.sheet", preset=presets["sheet"])
            states.append(sheet.press("RollUp", seed=1, faces="1 2 3 1 4").state)
    assert states[0] == states[1]
    assert "4 (1d4) монет" in str(states[1])


def test_two_languages_merge_to_one_game_and_a_translation_is_no_news():
    here = Reader("dice.clock", device="a").tap("+")
    with speaking(made_up()):
        there = Reader("dice.clock", device="b", link=here.link).press("AddClock", name="Час")
    here.tap("+").tap("+")
    one = merge(here.session, there.session).session
    with speaking(made_up()):
        other = merge(there.session, here.session).session
    assert (one.state, one.state.filled, len(one.state.added)) == (other.state, 3, 1)
    assert ("Час is added." in one.log, "Час is added." in other.log) == (True, False)
    there.save = saves.dump(other)
    assert news(one, merge(one, there.tap("+").session)) == ["Clock: 4 of 4."]


def test_a_link_to_a_roll_opens_in_another_language(presets):
    with speaking(made_up()):
        reader = Reader("dice.table", preset=presets["table"]).type(faces="6 6")
        link = query(reader.type(columns="each-apart").press("real").page.links[-1])
    assert (
        "Replay of a shared roll"
        in Reader("dice.table", preset=presets["table"], link=link).page.words
    )


@pytest.mark.usefixtures("abroad")
def test_a_decimal_comma_is_shown_and_read_and_a_thousand_is_not_misread():
    assert own("rulings").page.forms["rulings"] == {"pace": ["1,5"], "share": ["12,5"]}
    assert (Ways(pace="1,25").pace, Ways(share="2,5 %").share) == (Fraction(5, 4), Fraction(1, 40))

    class Count(Form):
        coins = Number("Монеты", 0, 0, 9_999)

    forms = [Ways(pace=text) for text in ("1.000", "1,000", "1 000", "1.000,5")]
    assert all(form.problems() for form in [*forms, Count(coins="1,5"), Count(coins="1.000")])


def test_the_tray_and_the_roller_write_the_languages_dice_letter():
    with speaking(made_up()):
        tray = Reader("dice.tray").type(dice="1d8").tap("д8").tap("д6").tap("д6")
        assert tray.drafts["inputs"]["dice"] == "2д8+2д6"
        assert Reader("dice.roll").page.forms["inputs"]["dice"] == ["2д6+1"]
    assert Reader("dice.roll").page.forms["inputs"]["dice"] == ["2d6+1"]


def test_a_plan_says_what_the_engine_says(presets):
    texts = ["4d6kh3-20", "1d20+2>=12", "2d6[огонь]+1d4*1.5"]
    in_english = [roll_plan(text) for text in texts]
    with speaking(made_up()):
        plans = [roll_plan(text) for text in texts]
        *rolls, rows = followed([*plans, table_plan(TableModel.read(presets["table"]), "rb")], 12)
        for text, some in zip(texts, rolls, strict=True):
            for rolled in some:
                assert rolled["html"] == inline_roll(text, TypedDice(rolled["faces"]))["html"]
        planned = [each for each in rows if "html" in each]
        for rolled in planned:
            table = Reader("dice.table", preset=presets["table"])
            begun = ",".join(map(str, rolled["faces"]))
            assert rolled["html"] in table.press("go", begun=begun).reply.html
    assert "(1д4)" in str(planned)
    assert plans != in_english
