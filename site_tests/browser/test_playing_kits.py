"""Each kit is played on a phone, with a touch for each tap and no scrolling."""

import pytest
from playwright.sync_api import expect

from site_tests.kits import site_of
from site_tests.serving import Server


def tap(reader, *controls):
    """One touch on each, which must be in view already."""
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)
        reader.still().touch(control)
    reader.settled()


@pytest.mark.parametrize(
    ("kit", "stat", "track", "harm"),
    [
        ("d20", "might", "hp", ["7", "− Damage"]),
        ("pool", "brawl", "wounds", []),
        ("moves", "stout", "pluck", ["7", "− Lose"]),
        ("percentile", "dodge", "hp", ["7", "Take a blow"]),
    ],
)
def test_a_roll_takes_one_tap_and_harm_at_most_three(
    visit, tmp_path_factory, kit, stat, track, harm
):
    with Server(site_of(kit, tmp_path_factory.getbasetemp())) as server:
        reader = visit(server).open(wait=False)
        page, verdict = reader.page, reader.page.locator(".rb-verdict strong").first
        expect(reader.button("Roll")).to_be_in_viewport(ratio=1)

        tap(reader.open("sheet/"), reader.button("Roll up a character"))
        tap(reader, page.locator(f".rb-cell[data-key={stat}] [data-rolls]"))
        expect(verdict).to_be_in_viewport(ratio=1)

        vital = page.locator(f".rb-cell[data-key={track}]")
        if harm:
            full = int(vital.locator("b").first.inner_text())
            keys = (page.locator(".rb-pad").get_by_role("button", name=e, exact=True) for e in harm)
            tap(reader, vital.locator(".rb-face"), *keys)
            expect(vital.locator("b").first).to_have_text(str(full - 7))
        else:
            tap(reader, vital.get_by_role("button", name="Wounds 3"))
            expect(vital.get_by_role("button", pressed=True)).to_have_count(3)
        assert page.evaluate("scrollY") == 0
        assert reader.fits()
