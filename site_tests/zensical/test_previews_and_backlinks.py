"""A vault's previews and backlinks, as Zensical builds them."""

import pytest

from site_tests.books import write_book
from site_tests.browser import test_previews
from site_tests.build.site.test_backlinks import VAULT, check_vault
from site_tests.zensical.building import attempt, build

test_a_tap_previews = test_previews.test_a_tap_previews_a_second_goes_and_back_keeps_the_place
test_dice_and_links_work = test_previews.test_each_kind_of_target_shows_and_its_dice_and_links_work


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    with test_previews.served(tmp_path_factory.mktemp("vault"), build, is_instant=True) as server:
        yield server


def test_a_page_lists_those_that_link_to_it(tmp_path):
    status, said = attempt(write_book(tmp_path, VAULT))
    assert status == 0, said
    check_vault(tmp_path / "site")
