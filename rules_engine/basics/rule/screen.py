"""Draws a rule's tool, and keeps its roll in hand for as long as a follow-up may be taken."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules_engine import RulesError
from rules_engine.basics.rule import follow_ups
from rules_engine.basics.rule.borrowing import forget_overrides
from rules_engine.basics.rule.follow_ups import FollowUpRoll
from rules_engine.basics.rule.form import RuleForm, title_of
from rules_engine.basics.rule.hand import HAND, HAND_VALUES, OWN, Hand
from rules_engine.basics.rule.summary import summary
from rules_engine.language import tr
from rules_engine.rules.fields import PREFIX, in_words
from rules_engine.rules.views import play_view
from rules_engine.sheets.errands import UNDO, Errands
from rules_engine.sheets.loans import loans
from rules_engine.tools import Rulings, Tool
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Press, Reply, Request
from rules_engine.tools.screens.tool.screen import (
    FORM,
    ToolScreen,
    link_to_roll,
    log_entry,
    replay_notice,
)
from rules_engine.views import Note, verdict_of
from rules_engine.views.markup import Html, join
from rules_engine.words import listed

# The draft that says that the address bar may still hold a link to this tool.
_LINKED = "link-opened"


class RuleScreen(ToolScreen):
    """Answers one request to a rule's tool. `hand` is the last roll, while it is on screen."""

    preset: RuleForm

    def __init__(self, kind: type[Tool[Any]], rulings: type[Rulings], request: Request) -> None:
        super().__init__(kind, rulings, request)
        self.loans, self.errands = loans(request), Errands(self.drafts, request)
        self.preset = self.preset.borrowing(self.loans)
        # The tap on “roll +edge” also rolls, unless the reader must first say what their edge is.
        self._asks_first = None if self.drafts else self.preset.reminder()
        forget_overrides(self.drafts, self.preset.asks, self.preset.lent)
        doubts = dict.fromkeys(doubt for loan in self.preset.lent.values() for doubt in loan.doubts)
        self.warnings += map(layout.notice, doubts)
        self.hand: Hand | None = None
        self._pick_up()

    def _pick_up(self) -> None:
        """Take up the roll that the drafts keep, unless the reader has moved on from it."""
        try:
            self.hold(Hand.in_drafts(self.preset.rule, self.drafts))
        except RulesError:
            self.hold(None)
            self.warnings.append(layout.notice(tr("The rule has changed since your last roll.")))
        # A follow-up whose price is given back is no longer taken.
        if self.hand and self.errands.has_undone_follow_up(self.hand.play):
            self.hold(self.hand.before())
        if self.request.changed and self._changed_inputs():
            self._let_go()

    def hold(self, hand: Hand | None) -> None:
        """Keep a roll for later requests, or keep none."""
        self.hand = hand
        for key in (HAND, HAND_VALUES):
            self.drafts.pop(key, None)
        self.drafts |= hand.drafts() if hand else {}
        if not hand or hand.is_replay:
            self.errands.forget()

    def _let_go(self) -> None:
        """Put away a roll that has no follow-up left."""
        if self.hand and not self.hand.play.allowed:
            self.hold(None)

    def open_link(self, link: Link) -> None:
        rule = self.preset.rule
        # A move's link has its inputs in the letter case that its author wrote.
        values = {name.lower(): text for name, text in link.values.items()}
        unasked = {n: values.pop(PREFIX + n) for n in rule.set_borrows if PREFIX + n in values}
        unasked |= {n: values.pop(OWN + n) for n in rule.asks if OWN + n in values}
        hand = None
        if link.faces is not None:
            # The reader's own character has no part in another's roll.
            senders = self.preset.borrowing({}).filled(values).checked().values()
            hand = Hand.of(rule, senders | unasked, link.faces, link.then)
        super().open_link(replace(link, values=values, faces=None))
        self.drafts[_LINKED] = {}
        if hand:
            self.hold(replace(hand, is_replay=True))

    def act(self, tool: Tool[Any], press: Press, reply: Reply) -> None:
        if self._asks_first:
            reply.announce = self._asks_first
        elif press.action == UNDO:
            reply.errands += self.errands.undoing(press)
        elif press.action not in follow_ups.ACTIONS:
            super().act(tool, press, reply)
        elif self.hand and (name := follow_ups.meant(self.hand, press)):
            self._follow_up(self.hand, name, press, reply)

    def make_roll(self, tool: Tool[Any], press: Press, reply: Reply) -> None:
        assert isinstance(tool, RuleForm)
        if self.hand and self.hand.taking:
            keypad.clear(self.drafts.get(FORM, {}))
        self._let_go()
        super().make_roll(tool, press, reply)
        if not reply.acted:
            return
        hand = Hand.of(tool.rule, tool.values(), self.faces)
        self.played(replace(hand, is_real=press.action == "real"), reply)
        # A reload would open the link again, in place of this roll.
        if hand.play.allowed and self.drafts.pop(_LINKED, None) is not None:
            reply.address = ""

    def _follow_up(self, hand: Hand, name: str, press: Press, reply: Reply) -> None:
        roll = FollowUpRoll(hand, name)
        if press.action != follow_ups.REAL:
            keypad.clear(self.drafts.get(FORM, {}))
        wants_real = hand.is_real or (hand.is_replay and self.request.real_dice)
        if press.action == follow_ups.CANCEL:
            self.hold(replace(hand, taking=""))
        elif press.action == follow_ups.TAKE and wants_real and (asks := roll.first_dice()):
            self.hold(replace(hand, taking=name))
            reply.acted, reply.announce = True, asks
        else:
            self._take(roll, press, reply)

    def _take(self, roll: FollowUpRoll, press: Press, reply: Reply) -> None:
        is_real = press.action == follow_ups.REAL
        super().make_roll(roll, replace(press, action="real" if is_real else "go"), reply)
        if reply.acted:
            keypad.clear(self.drafts.get(FORM, {}))
            after = roll.hand.after(roll.name, self.faces, is_real=is_real)
            reply.log = log_entry(roll.title, play_view(after.play), is_real=after.is_real)
            self.played(after, reply)

    def played(self, hand: Hand, reply: Reply) -> None:
        """Take in a roll or a follow-up that this request has made."""
        self.hold(hand)
        play = hand.play
        if play.rule.all_sets and not hand.is_replay:
            if not play.taken:
                self.errands.begin(play, self.loans, self.preset.lends)
            verdict = verdict_of(play_view(play))
            headline = str(verdict.headline) if verdict else ""
            reply.errands += self.errands.asking(play, title_of(play.rule), headline)

    def heading(self, tool: Tool[Any]) -> Html:
        # Translators: A button that lets a reader edit a copy of a rule, and see its odds change.
        change = layout.bench_button(tr("Try a change"))
        return layout.heading(tool.title, self.link(tool), more=change)

    def share(self, hand: Hand) -> Html | None:
        """The button that copies a link to a roll."""
        return link_to_roll(hand.link(self.page.anchor)) if hand.faces else None

    def result(self, tool: Tool[Any]) -> Html | None:
        if not (hand := self.hand):
            return None
        changed = listed(self._changed_inputs())
        # Translators: The values are a list, such as "Might 4 and Training 2".
        earlier = Note(tr("This was rolled with {values}.", values=changed)) if changed else None
        view = [*play_view(hand.play), *self.errands.view(hand.play), earlier]
        shown = layout.result(view, self.page, follow_ups.buttons(hand), self.share(hand))
        return join(replay_notice() if hand.is_replay else None, shown)

    def real_dice(self, tool: Tool[Any], problems: list[RulesError]) -> Html | None:
        if self.hand and self.hand.taking:
            return follow_ups.entry(self.hand, self.page, self.drafts.get(FORM, {}), problems)
        return super().real_dice(tool, problems)

    def small_print(self) -> Html | None:
        rule = self.preset.rule
        # A move's odds have its dice, its ranges and its verdicts already.
        adds_nothing = self.preset.is_plain and not any(each.detail for each in rule.outcomes)
        return None if adds_nothing else summary(rule)

    def _changed_inputs(self) -> list[str]:
        """What the roll in hand was made with, where the form now has something else."""
        if not self.hand:
            return []
        form, was = self.preset.filled(self.drafts.get(FORM, {})), self.hand.values
        return [
            f"{ask.label} {in_words(ask, was[name])}"
            for name, ask in form.asks.items()
            if name in was and not form.holds(name, was[name])
        ]
