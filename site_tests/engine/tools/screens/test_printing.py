"""What an author's own board puts on paper."""

from dataclasses import dataclass

import pytest

from rules_engine.tools import Board, Box, Game, Paper, Piece, Rulings, Tracker
from rules_engine.views import Meter, Note
from site_tests.engine.reader import Controls, Reader


@dataclass(frozen=True)
class Water:
    eels: int = 3


def marsh(sides, **more):
    class Marsh(Tracker[Water, Rulings]):
        """Boats."""

        id, title, actions = "marsh", "Marsh", ()

        def start(self):
            return Water()

        def view(self, state, rulings):
            return [Board("The marsh", sides, turn="punt", **more)]

    return Reader("fen.marsh", game=Game("fen", "Fen", tools=[Marsh]))


def on_paper(reader):
    leaves = reader.reply.html.split('<div class="rb-leaf"')[1:]
    return [" ".join(Controls(f"<div{each}").words.split()) for each in leaves]


def boat(name, **more):
    return Piece(name.lower(), name, [Meter("Eels", 3, 6)], facts=[Note(f"{name} leaks.")], **more)


def test_pieces_print_their_parts_and_facts_alone_by_side_or_all_together():
    reader = marsh({"Boats": [boat("Raft"), boat("Punt")], "Wrecks": [boat("Hulk")]})
    (punt,) = on_paper(reader)
    assert all(words in punt for words in ("Eels", "3/6", "Punt leaks."))
    assert len(on_paper(reader.tap("Menu").tap("Print"))) == 3
    assert [each.split()[0] for each in on_paper(reader.tap("Boats"))] == ["Raft", "Punt"]
    assert "A blank sheet" not in reader.page.words
    assert on_paper(reader.tap("Done")) == [punt]


def test_once_a_piece_has_paper_those_without_are_left_out():
    raft = boat("Raft", paper=lambda: Paper("Raft", [Box("Cargo", ["<i>reeds</i>"])]))
    reader = marsh({"Boats": [raft, boat("Punt")]}, blank=lambda: Paper("", [Box("Cargo")]))
    assert on_paper(reader.tap("Menu").tap("Print")) == ["Raft Cargo <i>reeds</i>"]
    assert on_paper(reader.tap("A blank sheet")) == ["Name Cargo"]


def test_an_empty_board_offers_no_printing():
    assert "Print" not in marsh({}).tap("Menu").page.words


def test_a_box_must_fit_the_page():
    with pytest.raises(ValueError, match="from 1 to 12, not 13"):
        Box("Cargo", width=13)
