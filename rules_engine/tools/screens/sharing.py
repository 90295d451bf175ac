"""Draws the ways to give a game to someone else: live, by link, by QR code or by file."""

from __future__ import annotations

from typing import Any, NamedTuple

from rules_engine.errors import require
from rules_engine.language import run_on, tr
from rules_engine.rosters import BaseParty, key_of, named
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.tools.state import saves
from rules_engine.tools.state.secrets import has_secrets
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.transfer import alone
from rules_engine.views.markup import Html, join, tag
from rules_engine.words import slug

# The most of a game that leaves room for the rest of an address in a chat message, or a QR code.
_SHORT_GAME = 1_800
_GAME, _SECRETS = "", "@secrets"


class _Version(NamedTuple):
    """What can be given: the game, the game with its secrets, or a character by their key."""

    key: str
    name: str

    def of(self, session: Session[Any]) -> Session[Any]:
        return session if self.key in (_GAME, _SECRETS) else alone(session, self.key)


def players_link(page: TrackerPage, style: str) -> Html | None:
    """The button that copies a link with no secret in it."""
    return _copy(_address(_Version(_GAME, ""), page), style)


def table_button() -> Html:
    """Starts a live table. The page's script words it, and shows it only if there is a relay."""
    return tag("rb-share", data_keep=True)


def ways(page: TrackerPage, *, is_own: bool) -> Html:
    """Every way to share a game."""
    says = [tr("Whoever opens a link has a copy. Swap links again, and the copies merge.")]
    if has_secrets(page.session.tracker, page.session.state):
        says.append(tr("Only the link with secrets has what is hidden."))

    def controls(version: _Version) -> list[Html | None]:
        if not (address := _address(version, page)):
            return [tag("span", tr("Too long for a link.")), _export(version)]
        about = {"data_qr": address, "data_title": version.name}
        return [_copy(address), tag("button.rb-button", tr("QR code"), type="button", **about)]

    rows = {version: controls(version) for version in _versions(page)}
    return join(table_button() if is_own else None, tag("p.rb-note", run_on(says)), _rows(rows))


def files(page: TrackerPage) -> Html:
    """The buttons that export each version as a file, which has the whole history."""
    return _rows({version: [_export(version)] for version in _versions(page)})


def exported(session: Session[Any], key: str) -> tuple[str, str]:
    """The name and the text of a file."""
    name = f"{session.name}.with-secrets" if key == _SECRETS else session.name
    if key not in (_GAME, _SECRETS):
        require(isinstance(session.state, BaseParty), tr("The game has changed. Choose again."))
        who = named(session.position.state.characters, key)
        name, key = f"{name}.{slug(who.name)}", key_of(who)
    game = _Version(key, "").of(session)
    return f"{name}.json", saves.exported(game, with_secrets=key == _SECRETS)


def _versions(page: TrackerPage) -> list[_Version]:
    session, versions = page.session, [_Version(_GAME, tr("The game"))]
    if has_secrets(session.tracker, session.state):
        versions.append(_Version(_SECRETS, tr("With secrets")))
    state = session.position.state
    keys = {*map(key_of, state.characters)} if isinstance(state, BaseParty) else ()
    return [*versions, *(_Version(key, name) for key, name in page.cast.items() if key in keys)]


def _rows(controls: dict[_Version, list[Html | None]]) -> Html:
    whole, each = list[Html](), list[Html]()
    for (key, name), own in controls.items():
        row = tag("div.rb-sent", tag("b", name), own, role="group", aria_label=name)
        (whole if key in (_GAME, _SECRETS) else each).append(row)
    return join(whole, [tag("span.rb-label", tr("One character alone")), each] if each else None)


def _export(version: _Version) -> Html:
    return layout.press_button(tr("Export"), "export", of=version.key)


def _copy(address: str | None, style: str = "rb-button") -> Html | None:
    label = tr("Copy link")
    return tag(f"button.{style}", label, type="button", data_link=address) if address else None


def _address(version: _Version, page: TrackerPage) -> str | None:
    session, is_whole = page.session, version.key == _SECRETS
    screen = None if is_whole else page.rule_address(session.tracker.players_screen)
    where, _, anchor = (screen or f"#{page.anchor}").partition("#")
    game = saves.packed(version.of(session), _SHORT_GAME, with_secrets=is_whole)
    query = Link(anchor, rulings=session.rulings.changes(), game=game).address()
    return query and where + query
