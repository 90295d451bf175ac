"""Shares a page with mkdocs-macros-plugin, which runs its own Jinja before Markdown does."""

from collections.abc import MutableMapping
from functools import partial
from typing import Any

from macros.draw.page_macros import NAMES


class _Call:
    """A call of one of our macros, which the other plugin prints back for us to make.

    So its arguments can come from that plugin's variables and loops.
    """

    def __init__(self, name: str, /, *args: object, **kwargs: object) -> None:
        arguments = [*map(repr, args), *(f"{key}={value!r}" for key, value in kwargs.items())]
        self._written = f"{name}({', '.join(arguments)})"

    def __repr__(self) -> str:
        return self._written

    def __str__(self) -> str:
        return f"{{{{ {self._written} }}}}"


def lend(names: MutableMapping[str, Any], *, ours_first: bool) -> list[str]:
    """Add our macros to the other plugin's names, and list those that were added.

    A name that both have goes to the plugin that is listed first.
    """
    lent = [name for name in NAMES if ours_first or name not in names]
    names.update({name: partial(_Call, name) for name in lent})
    return lent
