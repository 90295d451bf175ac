"""Makes and builds each kit, once for all the tests that play it."""

from functools import cache

from macros.cli import main
from site_tests.books import build

KITS = ["d20", "pool", "moves", "percentile"]


@cache
def site_of(kit, temporary):
    """A kit's built site, in a session's temporary folder."""
    assert main(["new", str(temporary / f"kit-{kit}"), "--kit", kit]) == 0
    return build(temporary / f"kit-{kit}")
