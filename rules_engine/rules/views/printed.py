"""Writes a whole rule out in words, so that it can be played from paper."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_engine.dice.named import NamedDie
from rules_engine.dice.named import written as face_name
from rules_engine.language import Wording, run_on, tr
from rules_engine.rules.amounts import written
from rules_engine.rules.formulas.syntax import is_condition
from rules_engine.rules.model import Ask, Change, FollowUp, Outcome, Reroll, filled
from rules_engine.rules.views.changes import changes_in_words
from rules_engine.rules.views.figures import titled
from rules_engine.rules.views.lines import own_label
from rules_engine.rules.views.spelling import Speller
from rules_engine.words import sentence

_IF = Wording("If {test}")
# Translators: This and the next start a line such as "Or else, if Score is 3: Weak hit."
_OR_ELSE = Wording("Or else, if {test}")
_ALSO = Wording("Also, if {test}")
# By whether a reroll is of some faces, and whether it has a most.
_REROLLS = {
    # Translators: This and the next are orders. The dice are named, as "Pool" is.
    (False, False): Wording("reroll {dice}"),
    (True, False): Wording("reroll each die in {dice} that shows {faces}"),
    (False, True): Wording("reroll the lowest {n} in {dice}"),
    (True, True): Wording("reroll the dice in {dice} that show {faces}, up to {n} of them"),
}


class Clause(NamedTuple):
    """One line of a rule in words. `name` is the part of it that a reader looks for."""

    words: str
    name: str = ""


def rule_in_words(spelt: Speller) -> list[list[Clause]]:
    """A rule's dice, its outcomes and its follow-ups, less any of those that it lacks."""
    rule, dice = spelt.rule, [*_dice(spelt)]
    outcomes = [_outcome(spelt, e, _OR_ELSE if n else _IF) for n, e in enumerate(rule.outcomes)]
    outcomes += [_outcome(spelt, each, _ALSO) for each in rule.also]
    if rule.sets:
        always = as_sentence(changes_in_words(spelt, rule.sets))
        outcomes.append(Clause(titled(tr("In any case"), always) if outcomes else always))
    follow_ups = [_follow_up(spelt, each) for each in rule.follow_ups.values()]
    # Only now is it known which choices have been used as numbers.
    return [*filter(None, [[*dice, *_options(spelt)], outcomes, follow_ups])]


def rerolls_in_words(spelt: Speller, rerolls: Iterable[Reroll]) -> str:
    """Which dice to pick up again."""
    steps = (
        tr(
            _REROLLS[bool(kinds), most is not None],
            dice=spelt.name(line),
            faces=spelt.faces(kinds),
            n=spelt.operand(most or 0),
        )
        for line, _, kinds, most in rerolls
    )
    return run_on(steps, "; ")


def _named(name: str, words: str) -> Clause:
    return Clause(titled(name, words), name)


def _dice(spelt: Speller) -> Iterator[Clause]:
    lines = spelt.rule.lines.values()
    for line in lines:
        root, words = line.formula.root, spelt.formula(line.formula)
        if len(lines) > 1 or own_label(line) or not _only_ranges(spelt):
            yield _named(line.label, words)
        elif is_condition(root) and not spelt.rule.outcomes:
            yield Clause(tr("Success if {test}", test=spelt.test(root)))
        else:
            yield Clause(words)
    dice = (term.die for line in lines for term in line.formula.terms)
    for die in dict.fromkeys(die for die in dice if isinstance(die, NamedDie)):
        faces = (face_name(die, number) for number in die.faces)
        yield _named(tr("The {name} die", name=die.name), run_on(faces, ", "))


def _only_ranges(spelt: Speller) -> bool:
    """Whether nothing speaks of a line by its name."""
    rule = spelt.rule
    is_ranged = all(each.bands or each.condition == 1 for each in (*rule.outcomes, *rule.also))
    return is_ranged and not rule.follow_ups


def _options(spelt: Speller) -> Iterator[Clause]:
    for name, ask in spelt.numbered.items():
        if worths := worths_in_words(ask):
            yield _named(spelt.name(name), worths)


def worths_in_words(ask: Ask) -> str:
    """The number of each of a choice's options, unless they are those numbers themselves."""
    worths = {option: written(number or 0) for option, number in ask.options.items()}
    is_plain = all(option == worth for option, worth in worths.items())
    return "" if is_plain else run_on((f"{o} = {w}" for o, w in worths.items()), ", ")


def _outcome(spelt: Speller, outcome: Outcome, opening: str) -> Clause:
    """An outcome's condition, its words and its changes."""
    when = outcome.key if outcome.bands else tr("Otherwise")
    if not outcome.bands and outcome.condition != 1:
        when = tr(opening, test=spelt.test(outcome.condition))
    headline = outcome.headline and as_sentence(_with_names(spelt, outcome.headline))
    more = (_outcome(spelt, each, _IF).words for each in outcome.also)
    changes = as_sentence(changes_in_words(spelt, outcome.sets)) if outcome.sets else ""
    said = run_on(filter(None, [headline, _with_names(spelt, outcome.detail), *more, changes]))
    return Clause(titled(when, said), headline)


def _with_names(spelt: Speller, words: str) -> str:
    known = {*spelt.rule.lines, *spelt.rule.inputs, *spelt.rule.borrows}
    return filled(words, lambda name: f"[{spelt.name(name)}]" if name in known else None)


def _follow_up(spelt: Speller, follow_up: FollowUp) -> Clause:
    name, lines = follow_up.name, follow_up.changes.items()
    changes = [*(Change(n, spelt.name(n), each, ()) for n, each in lines), *follow_up.sets]
    steps = [rerolls_in_words(spelt, follow_up.rerolls), changes_in_words(spelt, changes)]
    # Translators: In this and the next, the name is that of something to do, such as "Push".
    offer = tr("{name}, once after the roll", name=name)
    if follow_up.when != 1:
        offer = tr(
            "{name}, once after the roll, if {test}", name=name, test=spelt.test(follow_up.when)
        )
    return Clause(titled(offer, as_sentence(run_on(filter(None, steps), "; "))), name)


def as_sentence(clause: str) -> str:
    """A clause with a capital and a stop."""
    clause = sentence(clause)
    return clause if clause.endswith((*".!?…",)) else tr("{clause}.", clause=clause)
