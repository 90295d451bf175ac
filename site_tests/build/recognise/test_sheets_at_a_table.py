"""A GM and two players share a sheet at a live table."""

import pytest

from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import live
from site_tests.build.sheet_players import book, player, values
from site_tests.engine.reader import Reader

SHEET = """title: Hero
fields:
  hp: {type: track, max: 9}
  kit: {rows: {uses: number, weight: number}, default: [Rope, Lamp]}
rolls:
  Brace: {dice: 1d6, outcomes: {1+: Braced.}}
when:
  hp <= 0: {say: You fall.}
"""
GM = {"is_gm": True, "origin": "", "who": "", "taken": [], "heard": []}


def seated(gm, device, who):
    seat = {**gm.seat, "is_gm": False, "who": who, "heard": [live.copy_of(gm.session)["text"]]}
    return Reader("dice.sheet", preset=gm.preset, device=device, seat=seat)


def hears(reader, *senders, **request):
    reader.seat["heard"] = [live.copy_of(each.session)["text"] for each in senders]
    return reader.send(changed=True, **request)


def braces(reader):
    return reader.press("do-brace", who=reader.seat["who"])


def shown(reader):
    return reader.send(changed=True).reply.character["name"]


@pytest.fixture
def table(tmp_path):
    gm = player(tmp_path, SHEET).press("Create", name="Bo").goes("play")
    gm.seat = dict(GM)
    ids = {each["name"]: each["id"] for each in gm.send().state["characters"]}
    return gm, seated(gm, "a", ids["Ada"]), seated(gm, "b", ids["Bo"])


def test_each_player_opens_on_their_own_character_and_the_gm_on_everyone(table):
    gm, ada, bo = table
    assert (shown(ada), shown(bo)) == ("Ada", "Bo")
    gm.drafts = {}
    assert gm.send().page.words.startswith("Everyone")


@pytest.mark.parametrize(("typed", "title"), [("", "Everyone"), ("Gr", "New character")])
def test_the_first_character_shows_the_gm_everyone_unless_they_are_typing(tmp_path, typed, title):
    gm = book(tmp_path, SHEET).tool("sheet", device="gm", seat=dict(GM))
    if typed:
        gm.type("Create", name=typed)
    assert hears(gm, seated(gm, "a", "+").press("Begin")).page.words.startswith(title)


def test_anothers_roll_is_not_drawn_in_place_of_a_players_own(table):
    _, ada, bo = table
    html = hears(braces(ada), braces(bo)).reply.html
    assert "rb-verdict" not in html
    assert "data-keep" in html.partition("rb-outcome")[2].partition(">")[0]
    assert "Bo, Brace: Braced." in ada.reply.announce


def test_what_another_does_to_a_players_character_stays_up_until_they_act(table):
    gm, ada, bo = table
    gm.press("set-hp", who=ada.seat["who"], value="0")
    assert "From the table" not in hears(bo, gm).page.words
    for words in (hears(ada, gm).page.words, hears(ada, braces(bo)).page.words):
        assert "You fall." in words.partition("From the table: Ada")[2]
    assert "From the table" not in braces(ada).page.words


def test_two_who_join_at_once_each_play_their_own_and_move_nobody_else(table):
    gm, ada, _ = table
    cy, di = seated(gm, "c", "+"), seated(gm, "d", "+")
    cy.press("Create", name="Cy")
    hears(di, cy, press=Press("Create", "", {"name": "Di"}))
    hears(ada, di, press=Press("set-hp", "", {"who": ada.seat["who"], "value": "4"}))
    assert [shown(each) for each in (ada, hears(cy, di), di)] == ["Ada", "Cy", "Di"]
    assert di.reply.table["name"] == "Di"


ROPE, LAMP = "kit-0", "kit-1"


@pytest.mark.parametrize("is_touched", [False, True])
@pytest.mark.parametrize(
    ("action", "given", "expected"),
    [
        ("set-kit-weight", {"row": ROPE, "value": "5"}, [2, 3, 5]),
        ("set-kit-uses", {"row": LAMP, "value": "4"}, [2, 7, 0]),
        ("add-kit", {"name": "Pole"}, [3, 3, 0]),
        ("DropItem", {"within_list": "kit", "item": LAMP}, [1, 3, 0]),
    ],
)
def test_two_edits_to_one_characters_rows_both_stand(table, is_touched, action, given, expected):
    (gm, ada, _), who = table, table[1].seat["who"]
    if is_touched:
        hears(gm, ada.press("set-kit-uses", who=who, row=ROPE, value="1"))
    assert ada.press("set-kit-uses", who=who, row=ROPE, value="3").reply.acted
    assert gm.press(action, who=who, **given).reply.acted
    hears(gm, hears(ada, gm))
    assert values(ada, "kit", "kit_uses", "kit_weight") == expected
    assert gm.state == ada.state
