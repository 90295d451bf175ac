"""Shows a roll of a rule: its verdict, its dice, the reason and its values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.description import reading
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.subtotals import shares_by_type
from rules_engine.dice.notation.syntax import Node, Number, Operation, Term
from rules_engine.dice.notation.working import working
from rules_engine.errors import quoted
from rules_engine.language import run_on, tr
from rules_engine.rules.amounts import exact, written
from rules_engine.rules.formulas.syntax import DiceName, LineName, Name
from rules_engine.rules.model import Outcome
from rules_engine.rules.play import Play
from rules_engine.rules.views.dice import dice_view
from rules_engine.rules.views.figures import last_step, line_working, tally, titled, yes_or_no
from rules_engine.rules.views.findings import Finding, findings_for, findings_in, findings_of
from rules_engine.rules.views.lines import is_yes_or_no, main_line, name_in_words, own_label
from rules_engine.rules.views.plain import PlainRoll, plain_roll
from rules_engine.rules.views.reasons import Reason, reasons
from rules_engine.rules.views.spelling import Speller
from rules_engine.rules.views.tracing import Trace
from rules_engine.views import Facts, Note, Part, Verdict, View
from rules_engine.views.blocks import Styled
from rules_engine.views.inline import CHECKS, subtotals_text, working_note
from rules_engine.views.results import Aside
from rules_engine.views.tables import NotedCell
from rules_engine.words import decimal, sentence

MAX_WORKINGS = 4


def play_view(play: Play) -> View:
    """All that a player sees of a roll, but for its buttons and its changes to the character."""
    rule, trace = play.rule, Trace(play)
    plain = _as_plain(play)
    why = [] if plain else _why(trace)
    beside = [each for also in play.also for each in _tallies(trace, also)]
    deciding = {die for each in (*why, *beside) for p in each.parts for die in trace.deciding(p)}
    said = {each.says: each for each in (*why, *beside)}.values()
    shown = [name for name in rule.show if name != main_line(rule)]
    workings = {} if plain else _workings(trace, [*said], shown)
    clauses = [*filter(None, (_clause(trace, each, workings, shown) for each in said))]
    unsaid = {n: text for n, text in workings.items() if all(e.gives != n for e in said)}
    values = {rule.lines[n].label: _shown(trace, n, has_working=n in unsaid) for n in shown}
    rest = [titled(rule.lines[n].label, text) for n, text in unsaid.items() if n not in shown]
    return [
        _verdict(play, plain),
        Styled("rb-also", [_said(play, each, Aside) for each in play.also]) if play.also else None,
        _since(play),
        dice_view(play, deciding),
        Styled("rb-reason", [Note(_sentences(clauses))]) if clauses else None,
        Styled("rb-brief", [Facts(values)]) if values else None,
        Note(_sentences(rest)) if rest else None,
        _plain_working(play, plain) if plain else None,
    ]


def _as_plain(play: Play) -> PlainRoll | None:
    """A roll as plain notation, if only its total matters and nothing has changed that."""
    is_total = all(each.bands or each.condition == 1 for each in play.rule.outcomes)
    is_changed = any(each.changes for each in play.taken)
    return plain_roll(play.rule, play.given) if is_total and not is_changed else None


def _verdict(play: Play, plain: PlainRoll | None) -> Verdict | None:
    rule = play.rule
    if rule.outcomes:
        # Translators: Totals that none of a roll's outcomes covers.
        found = _said(play, play.outcome) if play.outcome else Verdict(tr("No outcome"), "warning")
        if plain:
            total = tr("Rolled {total}.", total=decimal(play.totals[rule.result]))
            found.detail = run_on(filter(None, [total, found.detail]))
        return found
    if not (name := main_line(rule)):
        return None
    detail = _plain_detail(play, plain) if plain else own_label(rule.lines[name])
    if is_yes_or_no(rule, name) and len(rule.lines) == 1:
        return Verdict(*CHECKS[bool(play.totals[name])], detail)
    return Verdict(_value(play, name), detail=detail)


def _said(play: Play, outcome: Outcome, kind: type[Verdict] = Verdict) -> Verdict:
    headline, detail = play.said(outcome)
    return kind(headline, outcome.tone, detail)


def _value(play: Play, name: str) -> str:
    total = play.totals[name]
    return sentence(yes_or_no(total)) if is_yes_or_no(play.rule, name) else decimal(total)


def _shown(trace: Trace, name: str, *, has_working: bool) -> NotedCell:
    """A shown line's value, with any sum that led to it. The dice are enough for a tally."""
    formula, note = trace.formula(name), ""
    if has_working and formula is not None and not tally(trace, formula):
        note = last_step(trace, formula, with_names=True) or line_working(trace, name)
    return NotedCell(_value(trace.play, name), note=note)


def _clause(trace: Trace, reason: Reason, workings: Mapping[str, str], shown: Sequence[str]) -> str:
    """A reason's words, with a line's working in the place of its bare value."""
    working = workings.get(reason.gives, "")
    if reason.gives in shown:
        # Its name and its value come straight after.
        return working
    return titled(trace.rule.lines[reason.gives].label, working) if working else reason.says


def _why(trace: Trace) -> list[Reason]:
    rule, name = trace.rule, main_line(trace.rule)
    if name and is_yes_or_no(rule, name):
        return reasons(trace, findings_in(trace, LineName(name, (), 0)))
    if name and tally(trace, line := LineName(name, (), 0)):
        return reasons(trace, [Finding(line)])
    return reasons(trace, findings_for(trace, trace.play.outcome))


def _tallies(trace: Trace, also: Outcome) -> list[Reason]:
    """What made an `also` hold, where that is some faces that the player might overlook."""
    found = reasons(trace, findings_of(trace, also))
    return [each for each in found if tally(trace, each.parts[0])]


def _workings(trace: Trace, said: Sequence[Reason], shown: Sequence[str]) -> dict[str, str]:
    """The arithmetic of the lines that were mentioned, and of the nearest that they come from."""
    rule, totals = trace.rule, trace.play.totals
    wanted = [LineName(name, (), 0) for name in (*shown, main_line(rule)) if totals.get(name)]
    behind = trace.lines_used([*wanted, *(part for each in said for part in each.parts)])
    texts = {name: line_working(trace, name) for name in rule.lines if name in behind}
    names = [n for n, text in texts.items() if text and not any(text in e.says for e in said)]
    return {name: texts[name] for name in names[-MAX_WORKINGS:]}


def _since(play: Play) -> Part | None:
    """What each follow-up changed, as in “Burn: Miss → Weak hit, score 3 → 8”."""
    steps = []
    while before := play.before:
        follow_up, rule = play.taken[-1], play.rule
        verdicts = [each.said(each.outcome)[0] for each in (before, play) if each.outcome]
        changes = [run_on(verdicts, " → ")] if len({*verdicts}) == 2 else []
        changes += [
            run_on([name_in_words(rule, name), _value(before, name), "→", _value(play, name)])
            for name in follow_up.changes
        ]
        # Translators: The name is that of something that was done after a roll, such as "Push".
        after = tr("after {name}", name=quoted(follow_up.name))
        steps.append(titled(after, run_on(changes, ", ")) if changes else after)
        play = before
    return Note(_sentences(reversed(steps))) if steps else None


def _sentences(clauses: Iterable[str]) -> str:
    # Translators: It makes a sentence of a clause such as "7 beats 3".
    return run_on(tr("{clause}.", clause=sentence(each)) for each in clauses)


def _plain_detail(play: Play, plain: PlainRoll) -> str:
    shares = shares_by_type(plain.exact_root, lambda node: _number(play, plain, node))
    return f"{plain.text}: {subtotals_text(shares)}" if shares else plain.text


def _plain_working(play: Play, plain: PlainRoll) -> Note:
    """A roll in words, with its arithmetic."""
    steps = working(plain.root, lambda node: written(exact(_number(play, plain, node))))
    total = "" if plain.is_check else decimal(play.totals[play.rule.result])
    formula = play.rule.lines[play.rule.result].formula
    is_known = all(map(_needs_no_words, parts_in(formula.root)))
    words = lettered(Speller(play.rule).value(formula.root)) if is_known else reading(plain.root)
    return working_note(words, steps, total)


def _needs_no_words(part: Node) -> bool:
    """Whether a part could be in a sum such as 2d6 + Edge, which any player can read."""
    if isinstance(part, Term):
        return not part.modifiers and type(part.dice) is int and type(part.die) is int
    return (
        part.symbol in "+-"
        if isinstance(part, Operation)
        else isinstance(part, int | Name | DiceName)
    )


def _number(play: Play, plain: PlainRoll, node: Node) -> Number:
    total: Number = play.worked(plain.origins.get(id(node), node)).total + 0
    return total
