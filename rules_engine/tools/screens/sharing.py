"""The ways to give a game to someone else: live, by link, by QR code, or one character alone."""

from __future__ import annotations

from typing import Any

from rules_engine.language import run_on, tr
from rules_engine.rosters import BaseParty
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.posing import TrackerPage
from rules_engine.tools.state import saves
from rules_engine.tools.state.secrets import alone, has_secrets, veiled
from rules_engine.tools.state.session import Session
from rules_engine.views.markup import Html, join, tag

# The most of a game that leaves room for the rest of an address in a QR code.
_QR_GAME = 2_400


def players_link(session: Session[Any], page: TrackerPage, style: str) -> Html | None:
    """The button that copies a link with no secret in it."""
    return _copy(tr("Copy link"), _address(veiled(session.noted()), page, for_players=True), style)


def table_button() -> Html:
    """Starts a live table. The page's script words it, and shows it only if there is a relay."""
    return tag("rb-share", data_keep=True)


def ways(session: Session[Any], page: TrackerPage, *, is_own: bool) -> Html:
    """Every way to share a game."""
    whole = session.noted()
    rows = [_row(tr("The game"), veiled(whole), page)]
    says = tr("Whoever opens a link has a copy. Swap links again, and the copies merge.")
    if has_secrets(session) and not page.is_guest:
        says = run_on([says, tr("Only the link with secrets has what is hidden.")])
        rows.append(_row(tr("With secrets"), whole, page, for_players=False))
    has_party = isinstance(session.state, BaseParty) and not session.history.lineage.alone
    each = [_row(name, alone(whole, key), page) for key, name in page.cast.items() if has_party]
    return join(
        table_button() if is_own else None,
        tag("p.rb-note", says),
        rows,
        [tag("span.rb-label", tr("One character alone")), each] if each else None,
    )


def _row(name: str, session: Session[Any], page: TrackerPage, *, for_players: bool = True) -> Html:
    address = _address(session, page, for_players=for_players)
    if not address:
        return tag(
            "div.rb-sent", tag("b", name), tag("span", tr("Too long for a link. Export it."))
        )
    if len(address) > _QR_GAME:
        short = _address(session, page, for_players=for_players, longest=_QR_GAME)
    else:
        short = address
    code = tag("button.rb-button", tr("QR code"), type="button", data_qr=short, data_title=name)
    copy = _copy(tr("Copy link"), address, "rb-button")
    return tag("div.rb-sent", tag("b", name), copy, code, role="group", aria_label=name)


def _copy(label: str, address: str | None, style: str) -> Html | None:
    return tag(f"button.{style}", label, type="button", data_link=address) if address else None


def _address(
    session: Session[Any], page: TrackerPage, *, for_players: bool, longest: int = saves.LONG_LINK
) -> str | None:
    screen = page.rule_address(session.tracker.players_screen) if for_players else None
    where, _, anchor = (screen or f"#{page.anchor}").partition("#")
    link = Link(anchor, rulings=session.rulings.changes(), game=saves.packed(session, longest))
    query = link.address()
    return query and where + query
