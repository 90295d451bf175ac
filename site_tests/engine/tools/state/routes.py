"""The ways that one reader's game reaches another."""

from rules_engine.tools.screens.links import Link
from rules_engine.tools.state import live, saves
from rules_engine.tools.state.transfer import alone


def link_to(session, with_secrets=False):
    game = saves.packed(session, 1_800, with_secrets=with_secrets)
    return Link("rb", game=game).address().partition("#")[0]


def merged(reader):
    """Take in the copy that is on screen. That must be on offer, unless there is nothing in it."""
    if "link-game" in reader.drafts:
        assert any(words in reader.page.words for words in ("Merge", "already has all"))
        assert reader.press("merge").reply.announce == "Merged."
    assert "link-game" not in reader.drafts
    return reader


def by_link(sender, reader):
    return merged(reader.send(link=link_to(sender.session)))


def by_file(sender, reader):
    return merged(reader.press("import", text=sender.exported()))


def by_character(sender, reader, key):
    return merged(reader.send(link=link_to(alone(sender.session, key))))


def at_a_table(sender, reader):
    session = sender.session
    heard = [live.copy_of(session)["text"]]
    reader.seat = {"is_gm": False, "origin": session.origin, "who": "", "taken": [], "heard": heard}
    reader.send(changed=True).seat = None
    return reader


def restored(reader, backup):
    return merged(reader.takes_in(backup[0], "backup", backup[1]))


def backup_of(reader):
    return reader.save, dict(reader.pages)


ROUTES = {"link": by_link, "file": by_file, "table": at_a_table}
