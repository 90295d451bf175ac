"""Devices at a live table, with every message carried by hand."""

import json
import random
import re
from contextlib import suppress

import pytest

from rules_engine import RandomDice, RulesError
from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import live, saves
from rules_engine.tools.state.undoing import next_undone
from site_tests.engine.bags import BLANK, Take, blank, take
from site_tests.engine.reader import Reader, mara
from site_tests.engine.wandering import MARKUP, wander


class Network:
    """Five devices that do as the page's script does, over a relay that cannot be trusted."""

    def __init__(self, chance):
        self.chance, self.flying = chance, []
        self.phones = [live.opened(blank(), "table"), *(blank() for _ in range(4))]
        self.send(0)

    def is_seated(self, n):
        return self.phones[n].origin == "table"

    def send(self, n):
        text = live.copy_of(self.phones[n])["text"]
        self.flying += [(to, text) for to in range(5) if to != n]

    def deliver(self, lost=0.0, repeated=0.0, asleep=()):
        message = to, text = self.flying.pop(self.chance.randrange(len(self.flying)))
        if self.chance.random() < repeated:
            self.flying.append(message)
        if to not in asleep and self.chance.random() >= lost:
            heard = live.hear(self.phones[to], "table", text, id=f"c{to}", by=str(to))
            self.phones[to] = saves.read(BLANK, saves.dump(heard.merge.session))
            return None if heard.behind is None else to
        return None

    def settle(self):
        """Heartbeats show who differs, until nobody does."""
        for _ in range(5):
            while self.flying:
                self.deliver(lost=0.5)
            for n in filter(self.is_seated, range(5)):
                self.send(n)
                while self.flying:
                    self.deliver()
            if len({live.copy_of(phone)["stamp"] for phone in self.phones}) == 1:
                return
        raise AssertionError("They never agreed.")


@pytest.mark.parametrize("seed", range(10))
def test_five_devices_end_in_one_state_with_every_action_applied_or_set_aside(seed):
    chance, standing = random.Random(seed), {}
    net = Network(chance)
    for turn in range(140):
        n, luck, tag = chance.randrange(5), chance.random(), f"t{turn}"
        asleep = {turn // 30 % 5}
        if luck < 0.6 and net.flying:
            for _ in range(min(4, len(net.flying))):
                answers = net.deliver(lost=0.25, repeated=0.2, asleep=asleep)
                if answers is not None and chance.random() < 0.3:
                    net.send(answers)
        elif net.is_seated(n):
            phone = net.phones[n]
            with suppress(RulesError):
                if luck < 0.67:
                    net.phones[n] = phone.undone()
                    del standing[next_undone(phone).event.id]
                else:
                    net.phones[n] = phone.act(Take(tag=tag), RandomDice(turn), id=tag, by=str(n))
                    standing[tag] = net.phones[n].events[-1].faces[0]
            if n not in asleep:
                net.send(n)
    net.settle()
    assert len(standing) > 10
    assert len({phone.state for phone in net.phones}) == 1
    applied = dict(each.split(":") for each in net.phones[0].state.taken)
    assert all(int(face) == standing[tag] for tag, face in applied.items())
    assert net.phones[0].state.coins == 6 + sum(int(face) - 4 for face in applied.values())
    logs = (line for phone in net.phones for line in phone.log)
    aside = {line.split()[2] for line in logs if line.startswith("Set aside")}
    assert sorted([*applied, *aside & {*standing}]) == sorted(standing)


def heard(mine, theirs):
    return live.hear(mine, "table", live.copy_of(theirs)["text"], id="new", by="").merge.session


def test_copies_that_were_long_apart_keep_every_action():
    ada = live.opened(blank(), "table")
    bo = heard(blank(), ada)
    for number in range(70):
        ada = take(ada, f"a{number}", 5, "ada")
    for number in range(56):
        bo = take(bo, f"b{number}", 6, "bo")
    one, other = heard(ada, bo), heard(bo, ada)
    assert one.state == other.state
    assert (one.state.coins, len(one.state.taken)) == (6 + 70 + 2 * 56, 126)


def test_an_undo_that_was_made_offline_outlasts_all_that_the_rest_do():
    ada = take(live.opened(blank(), "table"), "slip", 6, "ada")
    bo = heard(blank(), ada)
    for number in range(51):
        bo = take(bo, f"b{number}", 5, "bo")
    for session in (heard(ada.undone(), bo), heard(bo, ada.undone())):
        assert (session.state.coins, "slip:6" in session.state.taken) == (6 + 51, False)


def seat(is_gm, origin="", who=""):
    return {"is_gm": is_gm, "origin": origin, "who": who, "taken": [], "heard": []}


def shared(gm):
    gm.seat, gm.device = seat(True), "gm"
    return gm.send()


def hears(reader, sender):
    reader.seat["heard"] = [live.copy_of(sender.session)["text"]]
    return reader.send(changed=True)


def joins(gm, tool, device="guest", who=None, **request):
    guest = Reader(tool, seat=seat(False, gm.seat["origin"], who), device=device, **request)
    return hears(guest, gm)


def sits(guest, name):
    (press,) = (p for says, p in guest.page.buttons if says == [name] and p["action"] == "@sit")
    return guest.send(press=Press(**press))


def d20_table():
    gm = shared(Reader("homebrew-d20.gm").press("StartScene"))
    return gm, sits(joins(gm, "homebrew-d20.sheet"), "Odo")


def test_a_player_picks_a_character_and_the_gm_sees_their_roll():
    gm, odo = d20_table()
    assert odo.reply.table["name"] == "Odo"
    hears(gm, odo.submit(faces="17"))
    assert odo.reply.table["says"] == "Odo succeeds (attack, 17 against 10). Guard has 1 hit left."
    assert "Odo succeeds (attack, 17 against 10)" in gm.page.words
    assert "Guard has 1 hit left" in gm.page.words
    assert (gm.reply.table["differs"], gm.state) == (False, odo.state)
    assert not gm.reply.table["is_news"]


def test_a_players_own_game_is_kept_and_its_character_can_be_brought():
    gm, made = shared(Reader("homebrew-d20.gm").press("Create", name="Odo")), mara()
    own = made.save
    guest = joins(gm, "homebrew-d20.sheet", save=own)
    (kept,) = guest.kept
    (way,) = (press for says, press in guest.page.buttons if says == ["Add Mara to the table"])
    guest.send(press=Press(**way))
    assert guest.reply.table["name"] == "Mara"
    assert [each["name"] for each in hears(gm, guest).state["characters"]] == ["Odo", "Mara"]
    guest.seat = None
    guest.press("reopen", page=kept["page"]).tap("Replace my whole game")
    assert [each["name"] for each in guest.state["characters"]] == ["Mara"]


@pytest.mark.parametrize(
    ("name", "adds"), [("homebrew-d20.sheet", True), ("new-combat.duel", False)]
)
def test_a_player_is_offered_a_new_character_only_where_one_can_be_added(name, adds):
    words = joins(shared(Reader(name)), name).page.words
    assert ("Who are you?" in words, "I will add a character" in words) == (True, adds)


def test_a_duellist_must_look_away_only_if_they_share_a_phone():
    gm = Reader("new-combat.duel").press("Begin", opponent="a second player", faces="1")
    attacker, defender = (each["loadout"]["name"] for each in gm.state["duel"]["fighters"])
    assert f"{attacker}, look away. {defender}, prepare a defence." in gm.page.words
    words = sits(joins(shared(gm), "new-combat.duel"), defender).page.words
    assert (f"{defender}, prepare a defence." in words, "look away" in words) == (True, False)


@pytest.mark.parametrize(("key", "name"), [("0", "Challenger"), ("1", "Champion")])
def test_the_computer_does_not_run_a_fighter_whom_someone_plays(key, name):
    gm = shared(Reader("new-combat.duel").press("Begin", faces="1").press("Leave"))
    player = sits(joins(gm, "new-combat.duel"), name)
    gm.seat["taken"] = [key]
    for each in (gm.send(), player):
        fighters = each.submit().state["duel"]["fighters"]
        assert [fighter["computer"] for fighter in fighters] == [False, name == "Challenger"]


def duellists():
    """The GM's fighter is to defend first."""
    gm = shared(Reader("new-combat.duel").press("Begin", opponent="a second player", faces="1"))
    gm.seat["taken"] = ["0"]
    return gm.send(), sits(joins(gm, "new-combat.duel"), "Challenger")


def test_the_gm_is_not_handed_the_moves_of_a_character_whom_someone_plays():
    gm, rival = duellists()
    hears(rival, gm.tap("Evade"))
    assert "Waiting for Challenger." in gm.page.words
    assert ["Challenger, act." in each.page.words for each in (gm, rival)] == [False, True]
    assert "Challenger, act." in gm.tap("Challenger").page.words


def test_a_blow_stays_on_screen_while_the_attacker_prepares_a_defence():
    gm, rival = duellists()
    hears(gm, hears(rival, gm.tap("Evade")).tap("Wrist swing", seed=1))
    hears(rival, gm.submit(seed=1))
    assert "rb-result" in rival.reply.html
    kept = r'class="rb-outcome"[^>]* data-keep'
    assert ("rb-result" in gm.reply.html, re.search(kept, gm.reply.html)) == (True, None)
    assert re.search(kept, hears(gm, rival.tap("Evade")).reply.html)


@pytest.mark.parametrize(
    ("name", "adding"),
    [
        ("homebrew-d20.sheet", {"action": "Create", "values": {"name": "Zed"}}),
        ("alpha.sheet", {"action": "Create", "values": {"name": "Zed"}}),
        ("pool-party.table", {"action": "AddHero", "values": {"hero": "Tan"}}),
    ],
)
def test_a_player_who_will_add_a_character_is_taken_to_the_form(name, adding):
    guest = sits(joins(shared(Reader(name).press("StartScene")), name), "I will add a character")
    sheet, forms = guest.drafts["board"]["sheet"], guest.page.submits.values()
    assert {each["action"] for each in forms} <= {adding["action"], "AddFoe"}
    assert adding["action"] in {each["action"] for each in forms}
    assert not guest.tap("Done").page.submits
    guest.tap(sheet).send(press=Press(**adding))
    assert [guest.reply.table["name"]] == [*adding["values"].values()]


def test_undo_says_what_it_would_take_back_and_then_everyone_sees_what_went():
    gm, odo = d20_table()
    hears(odo, hears(gm, odo.submit(faces="1")).press("AwardLuck", who="Pip"))
    assert "Undo takes back: Odo fails" in odo.opened("Menu").words
    assert "Undo takes back" not in gm.opened("Menu").words
    hears(gm, odo.press("undo"))
    assert all("Taken back: Odo fails" in each.send().page.words for each in (gm, odo))
    hears(gm, odo.press("redo"))
    assert not any("Taken back" in each.page.words for each in (gm, odo))


def test_a_player_whose_character_has_gone_is_asked_again():
    gm, odo = d20_table()
    assert "Who are you?" not in hears(odo, gm.press("Retire", who="Pip")).page.words
    assert "Who are you?" in hears(odo, gm.press("Retire", who="Odo")).page.words
    assert sits(odo, "Mara").reply.table["name"] == "Mara"


def test_a_pool_that_another_has_rolled_says_whose_it_was():
    gm = shared(Reader("pool-party.table").press("StartScene", scene="The cockatrice"))
    carp = sits(joins(gm, "pool-party.table"), "Carp").submit().submit()
    assert re.search('class="rb-said">Carp rolls', hears(gm, carp).reply.html)


def test_the_gms_earlier_game_is_kept_out_of_what_the_table_is_sent():
    gm = Reader("homebrew-d20.gm").press("Create", name="Whisper").press("restart")
    assert "Whisper" in str(gm.pages)
    assert "Whisper" not in str(shared(gm).reply.copy)
    assert "nothing of yours" in gm.press("undo").page.words
    assert "An earlier save was kept. Whisper" in gm.opened("Save file").words


def test_only_the_gm_starts_afresh_and_then_it_is_for_everyone():
    gm, odo = d20_table()
    assert "Only the GM" in odo.press("restart").page.words
    assert hears(odo, gm.press("restart")).state["characters"] == []
    assert len(hears(odo, gm.press("undo")).state["characters"]) == 3


def test_an_action_that_is_set_aside_is_reported_to_whoever_took_it():
    gm, odo = d20_table()
    gm.press("RemoveFoe", foe="Guard").press("AwardLuck", who="Pip")
    odo.press("RenameFoe", foe="Guard", name="Watchman").press("RemoveFoe", foe="Watchman")
    assert hears(odo, gm).reply.table["differs"]
    alerts = [*hears(gm, odo).reply.table["alerts"]]
    alerts += hears(odo, gm).reply.table["alerts"]
    assert [each.partition(".")[0] for each in alerts] == ["Set aside: Guard leaves"]
    assert gm.state == odo.state


def test_what_a_player_is_choosing_and_their_real_dice_outlast_anothers_action():
    gm = shared(Reader("pool-party.table").press("StartScene", scene="An ambush"))
    carp = sits(joins(gm, "pool-party.table", real_dice=True), "Carp").submit().submit().tap("5")
    hears(gm, carp)
    hears(carp, gm.tap("Ace").submit())
    assert (carp.drafts["keypad"]["faces"], "Your dice" in carp.page.words) == ("5", True)


def test_the_gms_rulings_hold_and_a_player_cannot_change_them():
    texts = {"one_hit_shield": "on"}
    for gm_rulings, stored in ((texts, None), (None, {"midrange_self": "on"})):
        panel = Reader("homebrew-d20.rulings", preset={"switch": "midrange_self"})
        panel.drafts["rulings"] = {"midrange_self": "on"}
        assert panel.send(gm_rulings=gm_rulings, changed=True).reply.rulings == stored
    _, odo = d20_table()
    odo.send(press=Press("AwardLuck"), gm_rulings=texts)
    assert ("The GM's rulings" in odo.page.words, odo.session.rulings.shield_hits) == (True, 1)


def test_a_duellists_defence_stays_on_their_phone_until_they_show_it():
    gm, rival = duellists()
    hears(rival, gm.tap("Evade")).tap("Wrist swing")
    assert "evade" not in f"{rival.save} {rival.pages} {gm.reply.copy['text']}".lower()
    assert "Waiting for Champion." in rival.page.words
    assert "Show Evade" in hears(gm, rival).page.words
    hears(rival, gm.submit(faces="1 100"))
    assert (rival.state, rival.state["duel"]["turn"]) == (gm.state, 2)
    assert "Show Evade" in gm.press("undo").page.words


def test_a_gm_who_joins_a_players_table_keeps_the_hidden_foes():
    gm = Reader("homebrew-d20.gm", device="gm").press("StartScene")
    host = shared(Reader("homebrew-d20.sheet", link=gm.link))
    gm.press("AddFoe", name="Lurker", hidden="on").seat = seat(False, host.seat["origin"])
    hears(host, hears(gm, host.press("Hit", part="legs")))
    assert ("Lurker" in gm.page.words, gm.reply.table["runs_game"]) == (True, True)
    assert "Lurker" not in host.save


def test_a_key_that_a_player_sends_is_not_used():
    gm, odo = d20_table()
    sent = json.loads(odo.press("Hit", part="legs").save) | {"keys": ["0" * 64]}
    gm.seat["heard"] = [json.dumps(sent)]
    (key,) = gm.send().press("AddFoe", name="Lurker", hidden="on").reply.copy["keys"]
    assert key != "0" * 64


def test_whoever_is_overruled_at_a_table_can_insist():
    gm, odo = d20_table()
    gm.press("Hit", part="legs").press("Rename", name="Zed"), odo.press("Rename", name="Ann")
    assert "Set aside: Mara is now Ann." in hears(odo, gm).send().page.words
    hears(gm, odo.tap("Use mine"))
    assert (gm.state["characters"][0]["name"], "Use mine" in odo.page.words) == ("Ann", False)


def test_a_character_whom_the_table_has_already_is_merged_as_their_player_sits_down():
    own, gm = mara(), Reader("homebrew-d20.gm").press("Create", name="Odo")
    shared(gm.send(link=own.link).tap("Keep it").tap("Add Mara to my game"))
    guest = joins(gm, "homebrew-d20.sheet", save=own.press("Hit", part="legs").save)
    assert guest.reply.table["is_news"]
    assert [each["legs"] for each in hears(gm, guest).state["characters"]] == [0, 1]


def test_a_defence_is_still_prepared_once_the_attacker_has_undone_their_turn():
    gm, rival = duellists()
    hears(gm, hears(rival, gm.tap("Evade")).press("UseItem", name="a rock"))
    assert hears(gm, rival.press("undo")).state["duel"]["guard"] == "Evade"


def test_a_character_whose_creation_is_undone_comes_back_as_others_had_left_them():
    gm, odo = d20_table()
    hears(gm, hears(odo, gm.press("Create", name="Zed")).press("Rename", who="Zed", name="Zee"))
    assert "Set aside: Zed is now Zee." in " ".join(gm.press("undo").session.log)
    assert gm.press("redo").state["characters"][0]["name"] == "Zee"
    assert "Zed is now Zee." in gm.session.log


def test_an_undo_that_another_has_built_on_takes_their_action_again():
    gm, odo = d20_table()
    hears(odo, hears(gm, odo.press("HitFoe", foe="Guard")).press("HitFoe", foe="Guard"))
    assert [foe["name"] for foe in odo.state["foes"]] == ["Ogre"]
    hears(gm, odo.press("undo"))
    assert [(foe["name"], foe["left"]) for foe in gm.state["foes"]] == [("Guard", 1), ("Ogre", 4)]


@pytest.mark.parametrize("damage", ["", "[]", '{"format":2,"save":"homebrew-d20.party"}', MARKUP])
def test_a_damaged_message_changes_nothing(damage):
    gm, _ = d20_table()
    gm.seat["heard"], before = [damage], gm.save
    assert gm.send().save == before


def test_a_copy_of_another_game_is_not_taken_in():
    gm, _ = d20_table()
    before = gm.save
    assert hears(gm, mara()).save == before


@pytest.mark.parametrize(
    "name", ["pool-party.table", "homebrew-d20.gm", "alpha.gm", "new-combat.duel"]
)
def test_careless_readers_of_each_game_end_with_one_game(name):
    chance = random.Random(name)
    gm = shared(Reader(name).press("Begin" if "combat" in name else "StartScene"))
    phones = [gm, *(joins(gm, name, f"p{n}", "") for n in range(2))]
    for _ in range(8):
        for phone in phones:
            wander(phone, chance, 4)
        hears(*chance.sample(phones, 2))
    for one, other in [(0, 1), (0, 2), (1, 0), (2, 0)] * 2:
        hears(phones[one], phones[other])
    assert len({phone.session.position.state for phone in phones}) == 1
    assert len(re.findall('"mark"', gm.save)) > 3
