"""What finishing a site needs of its theme. The hosts have an adapter for each theme."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol


class Theme(Protocol):
    """All that depends on a theme's own markup and files.

    Attributes:
        search_index: The path of its search index in a site.
        search_hits: The key of the list of hits in that index.
    """

    search_index: str
    search_hits: str

    def patch(self, page: str, path: str) -> str:
        """Mend the theme's markup in a whole page. `path` names the page in a complaint."""

    def patch_files(self, site: Path) -> None:
        """Change the theme's own files in a built site."""

    def in_language(self, page: str, code: str) -> str:
        """Mark a page whose text is in another language than the theme's."""

    def head_end(self, page: str) -> int:
        """Where in a page our styles and scripts go, or 0 if it has no head."""

    def after_text(self, page: str, markup: str) -> str:
        """Add an element under a page's text, of which it is no part."""

    def with_tray(self, page: str, tray: str, beside: str) -> str:
        """Add the dice tray and its button to a page, with some markup beside the button."""

    def styles(self, css: str) -> str:
        """Fit our styles to the theme."""

    def has_our_palette(self, site: Path) -> bool:
        """Whether a built site wears Rollbook's colours."""

    def hit_within(self, page: Mapping[str, Any]) -> dict[str, Any]:
        """What a search hit needs besides its address and words, given the hit for its page."""
