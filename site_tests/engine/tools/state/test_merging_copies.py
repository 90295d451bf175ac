"""Two copies of one game, merged by link, by file and on the command line."""

import pytest

from macros.cli import main
from rules_engine.tools import Event
from rules_engine.tools.state import saves
from rules_engine.tools.state.merging import merge, news
from site_tests.engine.bags import BLANK, Bag, blank, take
from site_tests.engine.reader import Reader


def by_link(session):
    return saves.unpack(BLANK, saves.packed(session))


def by_file(session):
    return saves.read(BLANK, saves.exported(session, with_secrets=False))


def copies(count):
    first = take(blank(), "start", 4, "0")
    return [first, *(by_link(first).as_copy(f"c{n}") for n in range(1, count))]


def test_an_action_that_no_longer_fits_is_set_aside_on_both_sides():
    ada, bo = copies(2)
    ada, bo = take(take(ada, "a1", 1, "ada"), "a2", 2, "ada"), take(bo, "b1", 1, "bo")
    one, other = merge(ada, by_link(bo)), merge(bo, by_link(ada))
    # 6 − 3 − 2 leaves one coin, and Bo's roll would take three.
    assert one.session.state == other.session.state == Bag(1, ("start:4", "a1:1", "a2:2"))
    assert news(ada, one) == ["Set aside: b1 The bag is too light."]
    assert news(bo, other) == ["a1", "a2", *news(ada, one)]


def test_undo_takes_back_ones_own_action_and_no_old_link_brings_it_back():
    ada, bo = copies(2)
    ada = take(ada, "a1", 6, "ada")
    old = by_link(ada)
    bo = take(merge(bo, old).session, "b1", 5, "bo")
    undone = merge(ada, by_link(bo)).session.undone()
    assert undone.state == Bag(7, ("start:4", "b1:5"))
    assert not merge(undone, old).is_change
    told = merge(bo, by_link(undone))
    assert (news(bo, told), told.session.state) == (["Taken back: a1"], undone.state)
    assert merge(told.session, by_link(undone.redone())).session.state.coins == 9


@pytest.mark.parametrize("sent", [by_link, by_file])
def test_five_devices_take_300_actions_and_then_swap(sent):
    phones = copies(5)
    for turn in range(300):
        phones[turn % 5] = take(phones[turn % 5], f"t{turn}", 5, str(turn % 5))
    for phone in phones:
        for other in map(sent, phones):
            phone = merge(phone, other).session
        assert phone.state.coins == 306
        assert sorted(phone.state.taken) == sorted(["start:4", *(f"t{n}:5" for n in range(300))])


def test_a_link_is_no_longer_after_a_thousand_actions():
    reader = Reader("dice.clock", preset={"segments": 0}).press("Tick")
    session, lengths = reader.session, {}
    for count in range(1, 1001):
        session = session.apply(Event("tick", id=f"{count * 7919:08x}"))
        if count in (30, 1000):
            lengths[count] = len(saves.packed(session)), len(saves.head(session))
    assert lengths[1000][0] < 1.2 * lengths[30][0] < 1000
    assert lengths[1000][1] < 2 * lengths[30][1]
    assert len(session.log) == 1001


def test_a_file_fills_in_the_history_that_a_link_left_out():
    ada, bo = copies(2)
    for number in range(30):
        ada = take(ada, f"a{number}", 4, "ada")
    bo = merge(bo, by_link(ada)).session
    assert bo.log[:3] == ("start", "22 earlier actions.", "a22")
    assert merge(bo, by_file(ada)).session.log == ada.log


def test_two_who_each_add_a_torch_have_two():
    ada, bo = (each for each in copies(2))
    for number in range(12):
        ada, bo = (take(each, f"{by}{number}", 4, by) for each, by in ((ada, "a"), (bo, "b")))
    ada, bo = (
        each.apply(Event("take", {"tag": "torch"}, (4,), by, by))
        for each, by in ((ada, "a"), (bo, "b"))
    )
    merged = merge(ada, by_link(bo)).session
    assert merge(merged, by_link(bo)).session.state.taken.count("torch:4") == 2


def luck_and_damage():
    """The GM deals two hits while the player spends luck."""
    gm = Reader("homebrew-d20.gm").press("Create", name="Mara")
    player = Reader("homebrew-d20.sheet", link=gm.link).press("Act", faces="1")
    player.press("SpendLuck", faces="1")
    return gm.press("Hit", part="legs").press("Hit", part="legs"), player


def test_links_that_cross_leave_one_sheet_with_the_hits_and_the_luck():
    gm, player = luck_and_damage()
    old, links, before = gm.link, (player.link, gm.link), (gm.save, player.save)
    opened = [
        Reader(f"homebrew-d20.{r.tool}", save=r.save, link=link)
        for r, link in zip((gm, player), links, strict=True)
    ]
    assert tuple(reader.save for reader in opened) == before
    assert all("After merging" in reader.page.words for reader in opened)
    gm, player = (reader.tap("Merge") for reader in opened)
    (mara,) = gm.state["characters"]
    assert (gm.state, mara["legs"], mara["luck"]) == (player.state, 2, 1)
    again = Reader("homebrew-d20.sheet", save=player.save, link=old)
    assert ("already has all" in again.page.words, again.state) == (True, gm.state)
    (mara,) = gm.press("undo").state["characters"]
    assert (mara["legs"], mara["luck"]) == (2, 2)
    assert gm.press("redo").state == player.state
    (mara,) = gm.press("undo").press("undo").send(link=links[0]).tap("Merge").state["characters"]
    assert (mara["legs"], mara["luck"]) == (1, 1)


def test_an_imported_copy_is_shown_first_and_then_merged():
    gm, player = luck_and_damage()
    before, text = gm.save, player.exported()
    assert gm.press("import", text=text).save == before
    (mara,) = gm.tap("Merge").state["characters"]
    assert (mara["legs"], mara["luck"]) == (2, 1)


def test_two_save_files_merge_on_the_command_line(tmp_path, capsys):
    mine, theirs = tmp_path / "mine.json", tmp_path / "theirs.json"

    def play(path, *values):
        assert main(["run", "homebrew-d20.sheet", *values, "--save", str(path)]) == 0

    play(mine, "action=create", "name=Mara")
    theirs.write_bytes(mine.read_bytes())
    play(mine, "action=hit", "part=legs")
    play(theirs, "action=hit", "part=head")
    untouched = theirs.read_bytes()
    assert [main(["merge", str(mine), str(theirs)]) for _ in range(2)] == [0, 0]
    assert "already has all" in capsys.readouterr().out.splitlines()[-1]
    (mara,) = Reader("homebrew-d20.sheet", save=mine.read_text()).state["characters"]
    assert (mara["legs"], mara["head"], theirs.read_bytes()) == (1, 1, untouched)
    theirs.write_text("[]")
    assert main(["merge", str(mine), str(theirs)]) == 2
    assert "theirs.json was not opened" in capsys.readouterr().err


def test_a_pending_reroll_survives_a_hit():
    gm = Reader("homebrew-d20.gm").press("StartScene")
    player = Reader("homebrew-d20.sheet", link=gm.link).press("Act", who="Mara", faces="1")
    player.press("AwardLuck", who="Pip")
    gm.press("Hit", who="Mara", part="legs")
    merged = Reader("homebrew-d20.sheet", save=player.save, link=gm.link).tap("Merge")
    mara, *_ = merged.press("SpendLuck", who="Mara", faces="20").state["characters"]
    assert (mara["luck"], mara["legs"]) == (1, 1)


def test_the_order_is_chosen_so_that_nothing_need_be_set_aside():
    ada, bo = copies(2)
    ada, bo = take(take(ada, "a1", 1, "ada"), "a2", 2, "ada"), take(bo, "b1", 2, "bo")
    bo = take(bo, "b2", 6, "bo")
    ada = take(ada, "a3", 4, "ada")
    # After Ada's, one coin is too few for Bo to take two. After Bo's, the bag has six again.
    wanted = Bag(1, ("start:4", "b1:2", "b2:6", "a1:1", "a2:2", "a3:4"))
    assert merge(ada, by_link(bo)).session.state == merge(bo, by_link(ada)).session.state == wanted
