"""Reads what follows an opening brace, such as `pen,#author,color:red`, as attributes."""

import re

from markdown_it.token import Token

# There is a space only within quotes.
OPTIONS = r"""(?:[\w#!-](?:[:=]"[^"\n]*"|[^\s{}"])*+)?"""
_OPTION = re.compile(r"""(?:"[^"]*"|\([^()]*\)|: +|[^\s,;"])+""")
_STYLE = re.compile(r"([\w-]+):(.*)")


def apply(options: str, token: Token) -> None:
    """Give a token the classes, the id and the styles that some options name."""
    for option in _OPTION.findall(options):
        if style := _STYLE.match(option):
            token.attrJoin("style", f"""{style[1]}:{style[2].strip(' "')};""")
        elif option.startswith("#"):
            token.attrSet("id", option[1:])
        elif "=" not in option:
            token.attrJoin("class", option)
