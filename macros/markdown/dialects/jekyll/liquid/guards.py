"""Has each tag count its work, and keep its faults to itself."""

import re
from typing import TextIO

from liquid import Node, RenderContext, Tag, Token, TokenStream
from liquid.exceptions import LiquidError, ResourceLimitError

from macros.markdown.dialects.jekyll.liquid.run import LETTERS_IN_A_STEP, Run
from rules_engine.errors import quoted

_ONE_NAME = re.compile(r"\{\{-?\s*(?!(?:true|false|nil)\b)([^\W\d][\w-]*)\s*-?\}\}")


class Guarded(Tag):
    """Stands in for another tag."""

    def __init__(self, run: Run, inner: Tag) -> None:
        super().__init__(run)
        self._run, self._inner = run, inner

    def parse(self, stream: TokenStream) -> Node:
        """Read the tag, which reports what is wrong with its syntax."""
        with self._run.at(token := stream.current):
            return _GuardedNode(self._run, token, self._inner.get_node(stream))


class _GuardedNode(Node):
    def __init__(self, run: Run, token: Token, inner: Node) -> None:
        super().__init__(token)
        self._run, self._inner, self.blank = run, inner, inner.blank

    def render_to_output(self, context: RenderContext, buffer: TextIO) -> int:
        run, written = self._run, 0
        with run.at(self.token):
            if (name := _ONE_NAME.fullmatch(self.token.value)) and name[1] not in context.scope:
                run.report(f"This Liquid is left out: there is no variable {quoted(name[1])}.")
            try:
                written = self._inner.render(context, buffer)
            # This must end every loop that the tag is in.
            except ResourceLimitError:
                raise
            # Liquid lets through the errors of its filters' own arithmetic.
            except (LiquidError, ArithmeticError, LookupError, TypeError, ValueError) as error:
                run.error(error)
        run.spend(1 + written // LETTERS_IN_A_STEP)
        return written
