"""Shows the dice that a mechanic drew, in rows by their labels."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.dice.sources import Draw
from rules_engine.language import tr_n
from rules_engine.views import Face, Faces, Fold, Part, Row
from rules_engine.views.results import MAX_SHOWN_DICE, face_of

_MANY_ROUNDS = 4


def dice_shown(drawn: Sequence[Draw]) -> list[Part]:
    """A row for each label. Labels that take turns, as in a long fight, go round by round."""
    rows: dict[str, list[Face]] = {}
    rounds: list[dict[str, list[Face]]] = [{}]
    label = None
    for draw in drawn:
        if draw.label != label and draw.label in rounds[-1]:
            rounds.append({})
        label, face = draw.label, face_of(draw)
        rows.setdefault(label, []).append(face)
        rounds[-1].setdefault(label, []).append(face)
    if len(rounds) < _MANY_ROUNDS or len(drawn) > MAX_SHOWN_DICE:
        return _rows(rows)
    summary = tr_n("All {n} die, in order", "All {n} dice, in order", len(drawn))
    return [Fold(summary, [Row(_rows(each)) for each in rounds])]


def _rows(rows: dict[str, list[Face]]) -> list[Part]:
    return [Faces(faces, label) for label, faces in rows.items()]
