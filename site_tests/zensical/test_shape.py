"""A book that was written for another tool has the same shape under Zensical."""

from site_tests.build.shape.shaped import assert_book_has_its_shape, shaped_book
from site_tests.zensical.building import build


def test_a_built_book_has_its_shape(tmp_path):
    assert_book_has_its_shape(build(shaped_book(tmp_path)))
