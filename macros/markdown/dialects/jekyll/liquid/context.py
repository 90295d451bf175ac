"""Looks up Liquid's variables and filters for a run, and counts the work of loops and filters."""

from collections.abc import Callable, Sized
from typing import Any

from liquid import RenderContext, Token

from macros.markdown.dialects.jekyll.liquid.run import LETTERS_IN_A_STEP, Run
from macros.markdown.dialects.jekyll.liquid.site import Page
from rules_engine.errors import quoted


class Context(RenderContext):
    """What the tags of one page draw on."""

    env: Run

    def get_item(self, obj: Any, key: Any) -> Any:
        """One part of a variable. Another page's `content` is made only if it is asked for."""
        if obj is self.env.page and key in obj:
            self.env.asked.add(key)
        if not (isinstance(obj, Page) and key in ("content", "excerpt") and key not in obj):
            return super().get_item(obj, key)
        text = self.env.site.text_of(obj).strip()
        with self.extend({"page": obj}):
            filled = self.env.nested(text if key == "content" else text.split("\n\n")[0], self)
        return self.env.to_html(filled)

    def filter(self, name: str, token: Token | None) -> Callable[..., object]:
        """A filter. One that a plugin would add changes nothing, as in Jekyll by itself."""
        if name not in self.env.filters:
            self.env.report(f"Liquid has no filter {quoted(name)}, so it is passed over.")
            return lambda value, *_, **__: value
        apply = super().filter(name, token)

        def counted(*given: object, **named: object) -> object:
            sizes = [_steps(each) for each in given]
            # Each letter of a text may be replaced by the whole of another.
            growth = len(str(given[-1])) if name in ("replace", "join") else 1
            self.env.spend(sum(sizes) + sizes[0] * growth // 10)
            return apply(*given, **named)

        return counted

    def raise_for_loop_limit(self, length: int = 1) -> None:
        """Count a loop's turns before it starts."""
        self.env.spend(length)


def _steps(value: object) -> int:
    size = len(value) if isinstance(value, Sized) else 0
    return size // (LETTERS_IN_A_STEP if isinstance(value, str) else 20)
