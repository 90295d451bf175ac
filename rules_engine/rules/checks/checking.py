"""Checks a rule within a fixed amount of work, and calls nothing impossible without proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from rules_engine.rules.checks import explaining
from rules_engine.rules.checks.cases import Cases
from rules_engine.rules.checks.claims import Claim, claims_of, inputs_of, may_fail, none_of
from rules_engine.rules.checks.findings import Code, Finding
from rules_engine.rules.checks.proofs import Prover
from rules_engine.rules.checks.search import Search
from rules_engine.rules.model import Rule

# In the units of a `Budget`: for the first search, and then for each kind of doubt that is left.
MAX_CHECK_WORK = 100_000
# Few rules have more, and one that has is better mended a few at a time.
_MOST_IMPOSSIBLE = 8
_CASES_FOR_A_REASON = 25


def check_rule(rule: Rule, *, is_plain: bool = False) -> list[Finding]:
    """What is wrong with a rule. One that `is_plain`, such as a move, gets only its faults."""
    cases, prover = Cases(rule, is_plain), Prover(rule)
    claims = [] if is_plain else [*claims_of(rule)]
    search = Search(rule, claims, cases, MAX_CHECK_WORK)
    may_have_gaps = bool(rule.outcomes) and not prover.rules_out(none_of(rule.outcomes))
    may_overlap = _may_overlap(rule)
    _try_sample(search, claims, cases, may_have_gaps or may_overlap, may_fail(rule))
    found = [*explaining.overlaps(rule, search.totals, is_plain)] if may_overlap else []
    if search.failure:
        trial, error = search.failure
        found.insert(0, explaining.why_unrollable(rule, *trial, error))
    if search.gap:
        found.append(explaining.uncovered(rule, search.gap, search.totals))
    elif may_have_gaps and not is_plain:
        found += _gaps_for_some_characters(rule, cases)
    # An outcome that is hidden is better told so than told of its overlap.
    impossible = [*islice(_impossible(rule, claims, cases, search, prover), _MOST_IMPOSSIBLE)]
    places = {each.route for each in impossible}
    kept = [each for each in found if each.code is not Code.OVERLAP or each.route not in places]
    return kept + impossible


def _try_sample(
    search: Search, claims: Sequence[Claim], cases: Cases, needs_odds: bool, is_risky: bool
) -> None:
    """Try cases until no more can be learnt from them, or the work is spent."""
    for case in cases.sample():
        search.look(case)
        search.is_hasty = not needs_odds and all(each.route in search.seen for each in claims)
        if (search.is_hasty and (search.failure or not is_risky)) or search.left <= 0:
            return


def _may_overlap(rule: Rule) -> bool:
    bands = sorted(band for each in rule.outcomes for band in each.bands)
    return any(lower.high >= upper.low for lower, upper in pairwise(bands))


def _gaps_for_some_characters(rule: Rule, cases: Cases) -> Iterator[Finding]:
    search = Search(rule, (), cases, MAX_CHECK_WORK / 4)
    for case in cases.guesses():
        search.look(case)
        if search.gap:
            finding = explaining.uncovered(rule, search.gap, search.totals)
            yield finding._replace(code=Code.MAY_BE_UNCOVERED)
            return


def _impossible(
    rule: Rule, claims: Sequence[Claim], cases: Cases, search: Search, prover: Prover
) -> Iterator[Finding]:
    def is_never_seen(claim: Claim) -> bool:
        """Whether it fails in every case of the inputs that it depends on."""
        names = inputs_of(rule, claim.condition)
        if (every := cases.every(names)) is None:
            return False
        tried = chain(every, cases.halves(names))
        return all(search.look(case) and claim.route not in search.seen for case in tried)

    search.left, dead = 2 * MAX_CHECK_WORK, list[Claim]()
    lent = cases.trials()[0]
    for claim in claims:
        is_part = any(claim.route[: len(each.route)] == each.route for each in dead)
        # Other dice than the usual ones could make anything happen.
        is_open = not inputs_of(rule, claim.condition).isdisjoint(rule.dice_asks)
        if claim.route in search.seen or is_part or is_open:
            continue
        if prover.rules_out(claim.condition) or is_never_seen(claim):
            dead.append(claim)
            some = islice(cases.sample(), _CASES_FOR_A_REASON)
            yield explaining.never(rule, claim, ({**lent, **case} for case in some))
