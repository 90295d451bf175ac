"""Random play on a sheet with rows: every copy merges to one game, and Undo goes all the way."""

import random
from contextlib import suppress

import pytest

from rules_engine import RandomDice, RulesError
from site_tests.build.recognise.test_sheet_parts import RANGER
from site_tests.build.sheet_players import another_device, player
from site_tests.engine.support import FUZZ

TEXTS = ("0", "1", "2", "4", "12", "on", "off", "1d6", "Easy")


def a_move(chance, session):
    """The key of an action and its inputs, which may well be refused."""
    (hero,) = session.state.characters
    held = {each.key: [item.key for item in each.items] for each in hero.entries}
    rows = chance.choice(["arms", "arms", "oaths"])
    row, value = chance.choice(held.get(rows) or ["oaths-0"]), chance.choice(TEXTS)
    keys = [each.__name__ for each in session.tracker.actions]
    own = [key for key in keys if key.startswith(("set-", "do-", "roll-"))]
    moves = [(chance.choice([key for key in own if rows in key]), {"row": row, "value": value})] * 4
    moves += [(chance.choice(own), {"value": value})] * 4
    moves += [(f"add-{rows}", {"name": chance.choice(["Axe", "Bow"])})] * 2
    places = str(chance.choice([-1, 1]))
    for key in ("DropItem", "MoveItem", "RenameItem"):
        moves.append((key, {"within_list": rows, "item": row, "name": value, "places": places}))
    return chance.choice(moves)


@pytest.mark.parametrize("seed", range(2 * FUZZ))
def test_a_state_is_its_own_outline_and_every_step_can_be_undone(tmp_path, seed):
    chance, session = random.Random(seed), player(tmp_path, RANGER).session
    outline, before = session.tracker.outline(session.state), []
    for _ in range(60):
        key, values = a_move(chance, session)
        with suppress(RulesError):
            after = session.act(session.action(key).filled(values), RandomDice(len(before)))
            assert outline.state(outline.tree(after.state)) == after.state
            before += [session.state] if after.state != session.state else []
            session = after if after.state != session.state else session
    assert len(before) > 10
    for state in reversed(before):
        session = session.undone()
        assert outline.tree(session.state) == outline.tree(state)


@pytest.mark.parametrize("seed", range(2 * FUZZ))
def test_two_devices_end_with_one_game(tmp_path, seed):
    chance, one = random.Random(seed), player(tmp_path, RANGER).press("add-arms", name="Cord")
    other = another_device(one).press("adopt")
    for reader in [one, other] * 8:
        key, values = a_move(chance, reader.session)
        reader.press(key, seed=seed, **values)
    for reader, giver in ((one, other), (other, one)):
        reader.press("import", text=giver.exported()) if seed % 2 else reader.send(link=giver.link)
        reader.press("merge")
    assert one.state == other.state
    assert one.session.history.count > 5
