"""What a player's link leaves out, and how such a link merges back."""

import binascii
import itertools
import random
import re
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

from rules_engine.tools.state import live
from rules_engine.views.part import Page
from site_tests.engine.reader import Reader, query
from site_tests.engine.tools.state import routes

GAMES = ["homebrew-d20", "alpha"]


def contents(link):
    (game,) = parse_qs(urlsplit(link).query)["game"]
    data = binascii.a2b_base64(game.replace("-", "+").replace("_", "/") + "==")
    return zlib.decompress(data).decode()


def links(reader):
    return [query(link) for link in reader.opened("Share").links]


def lurking(game):
    gm = Reader(f"{game}.gm", device="gm").press("StartScene")
    return gm.press("AddFoe", name="Lurker", hidden="on")


def merged(reader, link):
    return reader.send(link=link).tap("Merge")


def names(members):
    return [each["name"] for each in members]


def foes(reader):
    return names(reader.state.get("foes") or reader.state["characters"][3:])


@pytest.mark.parametrize("game", GAMES)
def test_only_the_link_with_secrets_has_a_hidden_foe(game):
    gm = lurking(game)
    assert ["Lurker" in contents(link) for link in links(gm)] == [False, True, False, False, False]
    assert "Lurker" not in contents(gm.link)
    assert "Lurker" not in Reader(f"{game}.sheet", save=gm.save).page.words
    assert "Lurker" not in contents(gm.press("Dismiss").link)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", [1, 5])
def test_a_hidden_foe_outlasts_a_players_link_and_reaches_them_once_revealed(game, actions):
    gm = lurking(game)
    player = Reader(f"{game}.sheet", link=gm.link, device="player")
    gm.press("AddFoe", name="Shade", hidden="on").press("Reveal", foe="Lurker")
    for number in range(actions):
        player.press("Rename", name=f"Hero {number}")
    sent = gm.link
    merged(gm, player.link), merged(player, sent)
    assert (names(gm.state["hidden"]), foes(gm)[-1]) == (["Shade"], "Lurker")
    assert player.state == gm.state | {"hidden": []}
    assert gm.state["characters"][0]["name"] == f"Hero {actions - 1}"
    assert "Shade" not in player.save
    assert names(gm.press("undo").press("undo").state["hidden"]) == ["Lurker", "Shade"]
    assert names(gm.press("undo").state["hidden"]) == ["Lurker"]


def test_the_link_with_secrets_brings_them_to_a_copy_without():
    gm = lurking("homebrew-d20")
    second = Reader("homebrew-d20.gm", link=gm.link, device="second")
    assert second.state["hidden"] == []
    assert merged(second, links(gm)[1]).state == gm.state


def test_a_foe_can_be_hidden_again_and_outlasts_the_fight():
    gm = Reader("homebrew-d20.gm").press("StartScene").press("Hide", foe="Ogre").press("NextFight")
    assert (foes(gm), names(gm.state["hidden"])) == ([], ["Ogre"])


def test_the_gms_link_leads_to_the_players_screen():
    gm = lurking("homebrew-d20")
    gm.drafts["board"] = {"sheet": "Share"}
    for_players, with_secrets, *_ = gm.send(page=Page("/d20/", anchor="gm")).page.links
    assert (urlsplit(for_players).path, urlsplit(for_players).fragment) == ("/d20/play/", "sheet")
    assert (urlsplit(with_secrets).path, urlsplit(with_secrets).fragment) == ("", "gm")


def test_a_prepared_defence_is_in_no_players_link_and_outlasts_one():
    one = Reader("new-combat.duel", device="one").press("Begin", seed=1, opponent="a second player")
    guard = one.press("Prepare", defence="Evade").state["duel"]["guard"]
    assert guard == "Evade"
    assert ["evade" in contents(link).lower() for link in links(one)[:2]] == [False, True]
    other = Reader("new-combat.duel", link=one.link, device="other")
    assert one.send(link=other.link).state["duel"]["guard"] == guard


def test_a_character_sent_alone_merges_back_with_their_pending_reroll():
    gm = Reader("homebrew-d20.gm", device="gm").press("StartScene").press("Act", faces="1")
    _, alone, *_ = links(gm)
    assert not any(name in contents(alone) for name in ("Odo", "Pip", "Ogre", "Guard"))
    player = Reader("homebrew-d20.sheet", link=alone, device="player").press("SpendLuck", faces="2")
    gm.press("Hit", part="legs").press("Hit", part="legs")
    sent = links(gm)[1]
    merged(gm, player.link), merged(player, sent)
    mara, *others = gm.state["characters"]
    assert (mara["legs"], mara["luck"], names(others)) == (2, 1, ["Odo", "Pip"])
    assert gm.state["failures"] == []
    assert (player.state["characters"], player.state["foes"]) == ([mara], [])
    assert merged(player, gm.link).state == gm.state


def test_a_second_character_sent_alone_can_be_added_beside_the_first():
    _, mara, odo, _ = links(Reader("homebrew-d20.gm").press("StartScene"))
    player = Reader("homebrew-d20.sheet", link=mara).send(link=odo).tap("Keep it")
    assert names(player.tap("Add Odo to my game").state["characters"]) == ["Mara", "Odo"]


@pytest.mark.parametrize(("game", "attack"), [("homebrew-d20", "Act"), ("alpha", "Strike")])
def test_an_attack_on_no_listed_foe_hits_none_when_it_is_merged(game, attack):
    gm = Reader(f"{game}.gm", device="gm").press("StartScene")
    player, before = Reader(f"{game}.sheet", link=links(gm)[1], device="player"), gm.state
    for seed in range(5):
        player.press(attack, seed)
    assert routes.by_link(player, gm).state == before


@pytest.mark.parametrize("game", GAMES)
def test_export_offers_what_share_does(game):
    gm = lurking(game)
    presses = [each for each in gm.opened("Save file").presses if each["action"] == "export"]
    files = [gm.exported(each["values"]["of"]) for each in presses]
    assert ["Lurker" in text for text in files] == [False, True, False, False, False]
    assert Reader(f"{game}.gm").press("import", text=files[1]).state == gm.state


def test_a_foe_with_a_secret_shape_appears_without_its_name():
    gm = Reader("alpha.gm", device="gm").press("StartScene").press("SaveShape", name="Red Dragon")
    player = Reader("alpha.sheet", link=gm.link, device="player").press("Rename", name="Ada")
    routes.by_file(gm.press("AddFoe", name="Wyrm", body="Red Dragon"), player)
    assert foes(player)[-1] == "Wyrm"
    assert "dragon" not in player.save.lower()


def test_a_foe_whom_one_gm_device_reveals_is_not_left_hidden_on_the_other():
    gm = lurking("homebrew-d20")
    second = Reader("homebrew-d20.gm", link=links(gm)[1], device="second")
    routes.by_link(gm.press("Reveal"), second)
    assert (foes(second)[-1], second.state["hidden"]) == ("Lurker", [])


def plot(gm, chance, word):
    """Do something behind the screen."""
    hidden, luck = names(gm.state["hidden"]), chance.random()
    if luck < 0.2 and hidden:
        gm.press("Dismiss", foe=chance.choice(hidden))
    elif luck < 0.35:
        gm.press(chance.choice(["undo", "redo"]))
    elif luck < 0.55 and "shapes" in gm.state:
        gm.press("SaveShape", name=word, table=f"1-20 {word}limb")
    else:
        gm.press("AddFoe", name=word, hidden="on")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_a_player_stores_or_receives_has_a_secrets_words(game, seed):
    chance, gm = random.Random(seed), lurking(game)
    second = Reader(f"{game}.gm", link=links(gm)[1], device="second")
    players = [Reader(f"{game}.sheet", link=gm.link, device=f"p{n}") for n in range(2)]
    received = []
    for turn in range(30):
        screen, player = chance.choice([gm, second]), chance.choice(players)
        plot(screen, chance, f"Zebub{turn}")
        player.press("Rename", name=f"Hero {turn}")
        chance.choice([*routes.ROUTES.values()])(*chance.sample([screen, player], 2))
        whole, _, *each = links(screen) if screen.state["hidden"] else [screen.link, ""]
        copy = live.copy_of(screen.session)
        received += [*map(contents, [whole, *each]), screen.exported(), copy["text"]]
    for player in players:
        screen = Reader(f"{game}.gm", save=player.save)
        pages = [screen.opened(sheet) for sheet in ("", "Log", "Save file", "Share")]
        received += [player.save, *player.pages.values(), *(page.words for page in pages)]
    (key,) = gm.session.lineage.keys
    assert not re.search(f"zebub|lurker|{key}", " ".join(received), re.IGNORECASE)

    # The GM's two devices tell each other through the table, whose players pass nothing on.
    wanted = {*names(gm.state["hidden"]), *names(second.state["hidden"])}
    for sender, reader in itertools.permutations([gm, second]):
        heard = [live.copy_of(sender.session)["secret"]]
        seat = {"is_gm": False, "origin": gm.session.origin, "who": "", "taken": [], "heard": heard}
        reader.send(seat=seat)
    assert gm.state == second.state
    assert len(wanted & {*names(gm.state["hidden"])}) > 3
