"""Reads a site as Jekyll does."""

import re
from collections.abc import Mapping
from typing import ClassVar

from macros.markdown.dialects.dialect import Dialect

_SETTINGS = ("_config.yml", "_config.yaml")


class Jekyll(Dialect):
    """A site for Jekyll, such as GitHub Pages builds."""

    name, title, has_braces = "jekyll", "Jekyll", True
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "Liquid's tags": re.compile(
            r"\{%-? *(?:link|post_url|include_relative|highlight|assign|include +[\w/-]+\.\w+)\s"
            r"|\{\{-? *site\.\w|\| *(?:relative|absolute)_url"
        ),
        "kramdown's marks": re.compile(r"\{:(?:toc\}|:comment\}| *\.no_toc)"),
        "its front matter": re.compile(
            r"\A---\n(?:.+\n)*?(?:nav_order|has_children|grand_parent|redirect_from"
            r"|layout: *(?:default|page|post|home)$)",
            re.MULTILINE,
        ),
    }

    def marker(self) -> str | None:
        return next((name for name in _SETTINGS if (self.docs / name).is_file()), None)
