"""Says in words what a sweep's figures cannot: what was held, what differs, and what is missing."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.dice.letter import lettered
from rules_engine.errors import RulesError
from rules_engine.language import run_on, tr
from rules_engine.rules.sweeps.axis import MAX_POINTS, label_of, sweepable
from rules_engine.rules.sweeps.sweeping import Sweep
from rules_engine.rules.sweeps.versions import Version
from rules_engine.rules.views.figures import titled
from rules_engine.views.blocks import Note
from rules_engine.views.changes import figure_of
from rules_engine.words import listed

_MOST_LISTED = 3


def biggest_change(sweep: Sweep) -> Note | None:
    """Where two versions differ the most. Any change in a chance comes before one in an average."""
    changes = [
        ((before != after, figure.is_chance, abs(after - before)), figure, place, before, after)
        for figure, points in (sweep.figures.items() if sweep.compares else ())
        for place, (before, after) in enumerate(points)
        if before is not None and after is not None
    ]
    if not changes:
        return None
    _, figure, place, before, after = max(changes, key=lambda change: change[0])
    if before == after:
        return Note(tr("These odds are the same in both."))
    where = [run_on([sweep.axis.ask.label, sweep.axis.labels[place]])] if sweep.axis else []
    return Note(
        # Translators: The name is an outcome's, as in "Hit (Bonus 3)". The others are figures.
        tr(
            "The biggest change is to {name}: from {before} to {after}.",
            name=run_on([figure.name, *(run_on(["(", each, ")"], "") for each in where)]),
            before=figure_of(before, figure.is_chance),
            after=figure_of(after, figure.is_chance),
        )
    )


def terms(sweep: Sweep) -> Note | None:
    """The inputs that are held, the follow-ups that are taken, and whether values are skipped."""
    over = sweep.axis.ask.name if sweep.axis else ""
    held = [held_values(version, over) for version in sweep.versions]
    said = held[:1]
    if held[0] != held[-1]:
        said = [_of(each, own) for each, own in zip(sweep.versions, held, strict=True) if own]
    for name in dict.fromkeys(name for version in sweep.versions for name in version.then):
        said.append(_taking(sweep, name))
    if sweep.axis and sweep.axis.skips:
        said.append(tr("Values are skipped, since a sweep has at most {n}.", n=MAX_POINTS))
    return Note(run_on(filter(None, said))) if any(said) else None


def refusals(sweep: Sweep) -> Iterator[Note]:
    """Why some points have no figures, with one note for each version and kind of refusal."""
    for version, results in zip(sweep.versions, zip(*sweep.results, strict=True), strict=True):
        refused: dict[str, list[int]] = {}
        for place, result in enumerate(results):
            if isinstance(result, RulesError):
                refused.setdefault(result.shown, []).append(place)
        for says, places in refused.items():
            if sweep.axis:
                where = run_on([sweep.axis.ask.label, _named(places, sweep.axis.labels)])
                # Translators: The values are such as "Rating 7 and 8". The reason is a sentence.
                says = tr("No odds for {values}. {reason}", values=where, reason=says)
            yield Note(_of(version, says) if sweep.compares else says, "warning")


def held_values(version: Version, over: str = "") -> str:
    """The values of a version's inputs, but for one that is swept."""
    held = []
    for name, ask in sweepable(version.rule).items():
        if name != over:
            value = ask.read(version.values[name]) if name in version.values else ask.default
            label = label_of(ask, [*ask.options][int(value)] if ask.options else value)
            held.append(titled(ask.label, label))
    held += [titled(ask.label, lettered(ask.text)) for ask in version.rule.dice_asks.values()]
    return run_on([run_on(held, ", "), "."], "") if held else ""


def _taking(sweep: Sweep, name: str) -> str:
    results = (each for point in sweep.results for each in point)
    if any(isinstance(each, RulesError) or each.taken.get(name) for each in results):
        # Translators: In this and the next, the name is of something to do, such as "Push".
        return tr("“{name}” is taken whenever it is allowed.", name=name)
    return tr("“{name}” is never allowed with these values.", name=name)


def _of(version: Version, says: str) -> str:
    return run_on([version.name, says], " – ")


def _named(places: list[int], labels: list[str]) -> str:
    if len(places) > _MOST_LISTED and places[-1] - places[0] < len(places):
        return tr("{low} to {high}", low=labels[places[0]], high=labels[places[-1]])
    return listed(labels[place] for place in places)
