"""The roll that a reader has in hand, which their drafts keep from one request to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_engine import TypedDice
from rules_engine.language import remembered
from rules_engine.rules.fields import PREFIX
from rules_engine.rules.model import Rule
from rules_engine.rules.play import Play, play
from rules_engine.rules.reading import with_values
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.tool.screen import faces_drawn

HAND, HAND_VALUES = "hand", "hand-values"
# In a link, before the name of a character's value that is past its input's bounds.
OWN = "own_"


@dataclass(frozen=True)
class Hand:
    """A roll with its follow-ups so far.

    Attributes:
        values: What it was rolled with, whatever the form says now.
        faces: Those of the roll, and then of each follow-up.
        is_real: Whether any of them were typed in.
        is_replay: Whether it came from a link.
        taking: The follow-up that is waiting for real dice, if one is.
    """

    play: Play
    values: Texts
    faces: str
    is_real: bool = False
    is_replay: bool = False
    taking: str = ""

    @staticmethod
    def of(rule: Rule, values: Texts, faces: str, then: Sequence[str] = ()) -> Hand:
        """Play some faces, which must be just those of a roll and these follow-ups."""
        played, written = _replay(rule, tuple(values.items()), faces, tuple(then))
        return Hand(played, values, written)

    @staticmethod
    def in_drafts(rule: Rule, drafts: Mapping[str, Texts]) -> Hand | None:
        """The hand that some drafts keep. One that the rule no longer fits is refused."""
        if not (kept := drafts.get(HAND)):
            return None
        values, then = drafts.get(HAND_VALUES, {}), kept.get("then", "").splitlines()
        hand = Hand.of(rule, values, kept.get("faces", ""), then)
        taking = hand.play.on_offer(kept["taking"]).name if "taking" in kept else ""
        return replace(hand, is_real="real" in kept, is_replay="replay" in kept, taking=taking)

    @property
    def taken(self) -> list[str]:
        """The names of its follow-ups so far."""
        return [each.name for each in self.play.taken]

    def drafts(self) -> dict[str, Texts]:
        """The drafts that keep it."""
        kept = {"then": "\n".join(self.taken), "taking": self.taking}
        kept |= {"real": "on" * self.is_real, "replay": "on" * self.is_replay}
        kept = {key: text for key, text in kept.items() if text}
        return {HAND: {"faces": self.faces, **kept}, HAND_VALUES: self.values}

    def after(self, name: str, faces: str, *, is_real: bool) -> Hand:
        """The hand after a follow-up, whose new dice showed these faces."""
        every = ",".join(filter(None, [self.faces, faces]))
        hand = Hand.of(self.play.rule, self.values, every, [*self.taken, name])
        return replace(hand, is_real=self.is_real or is_real, is_replay=self.is_replay)

    def before(self) -> Hand:
        """The hand as it was before its last follow-up."""
        dice = TypedDice(self.faces)
        played = _played(self.play.rule, self.values, dice, self.taken[:-1])
        return replace(self, play=played, faces=faces_drawn(dice), taking="")

    def link(self, anchor: str) -> Link:
        """The link that replays it."""
        rule, numbers = self.play.rule, self.play.given.numbers
        asks = (ask for ask in rule.asks.values() if ask.kind == "number")
        past = {ask.name for ask in asks if not ask.low <= numbers[ask.name] <= ask.high}
        values = {(OWN if n in past else PREFIX) + n: text for n, text in self.values.items()}
        return Link(anchor, values, faces=self.faces, then=self.taken)


# A hand is drawn again for each keystroke, and the odds of its follow-ups are kept by its play.
@remembered(16)
def _replay(
    rule: Rule, values: tuple[tuple[str, str], ...], faces: str, then: tuple[str, ...]
) -> tuple[Play, str]:
    dice = TypedDice(faces)
    played = _played(rule, dict(values), dice, then)
    dice.finish()
    return played, faces_drawn(dice)


def _played(rule: Rule, values: Texts, dice: TypedDice, then: Sequence[str]) -> Play:
    played = play(*with_values(rule, values), dice)
    for name in then:
        played = played.then(name, dice)
    return played
