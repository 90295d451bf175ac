"""The tags that Jekyll adds to Liquid's."""

import posixpath
import re
from collections.abc import Callable
from typing import TextIO
from urllib.parse import quote

from liquid import Node, RenderContext, Tag, Token, TokenStream
from liquid.exceptions import LiquidError
from liquid.parser import get_parser
from liquid.token import TOKEN_EXPRESSION, TOKEN_TAG

from macros.markdown.dialects.jekyll.liquid.run import Run
from macros.markdown.front_matter import without_front_matter
from rules_engine.errors import quoted

_Function = Callable[[Run, str, RenderContext], str]
_MARKS = re.compile(r"[\n!-/:-@\[-`{-~]")
_FILE = re.compile(r"(?s)((?:\{\{.*?\}\}|\S)*)(.*)")
_PARAMETER = re.compile(r"""([\w-]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([\w.-]+))""")


def tags(run: Run) -> dict[str, Tag]:
    """Each tag by its name."""
    functions: dict[str, _Function] = {
        "link": _link,
        "post_url": _post_url,
        "include": _include,
        "include_cached": _include,
        "include_relative": _include_relative,
    }
    made: dict[str, Tag] = {name: _FunctionTag(run, each) for name, each in functions.items()}
    return made | {"highlight": _Highlight(run)}


class _FunctionTag(Tag):
    block = False

    def __init__(self, run: Run, function: _Function) -> None:
        super().__init__(run)
        self._run, self._function = run, function

    def parse(self, stream: TokenStream) -> Node:
        token, written = stream.current, ""
        if stream.peek.kind == TOKEN_EXPRESSION:
            next(stream)
            written = stream.current.value
        return _Printed(token, lambda context: self._function(self._run, written, context))


class _Highlight(Tag):
    end = "endhighlight"

    def parse(self, stream: TokenStream) -> Node:
        token = next(stream)
        if stream.current.kind == TOKEN_EXPRESSION:
            next(stream)
        block = get_parser(self.env).parse_block(stream, (self.end,))
        stream.expect(TOKEN_TAG, value=self.end)

        def code(context: RenderContext) -> str:
            block.render(context, buffer := context.get_buffer())
            # With no line ends or marks, it can stand anywhere.
            plain = _MARKS.sub(lambda mark: f"&#{ord(mark[0])};", buffer.getvalue().strip("\n"))
            return f"<pre><code>{plain}</code></pre>"

        return _Printed(token, code)


class _Printed(Node):
    def __init__(self, token: Token, text: Callable[[RenderContext], str]) -> None:
        super().__init__(token)
        self._text, self.blank = text, False

    def render_to_output(self, context: RenderContext, buffer: TextIO) -> int:
        return buffer.write(self._text(context))


def _link(run: Run, written: str, context: RenderContext) -> str:
    """The file itself, since links are given their addresses later, and reported if dead."""
    path, base = run.nested(written, context).strip("\"' /"), run.site.config.text("baseurl")
    # Its first folder must not be taken for the site's own, which may have the same name.
    return ("/./" if path.startswith(f"{base.lstrip('/')}/") else "/") + quote(path)


def _post_url(run: Run, written: str, context: RenderContext) -> str:
    name = posixpath.basename(run.nested(written, context).strip())
    found = (post.file for post in run.site["posts"] if post["name"].rpartition(".")[0] == name)
    return "/" + quote(next(found, name))


def _include(run: Run, written: str, context: RenderContext) -> str:
    config = run.site.config
    folder = config.top + (config.text("includes_dir") or "_includes")
    return _included(run, written, context, folder)


def _include_relative(run: Run, written: str, context: RenderContext) -> str:
    return _included(run, written, context, posixpath.dirname(run.page.file))


def _included(run: Run, written: str, context: RenderContext, folder: str) -> str:
    file, parameters = _FILE.findall(written)[0]
    name = run.nested(file, context).strip("\"'/")
    path = posixpath.normpath(posixpath.join(folder, name))
    text = None if ".." in name.split("/") else run.site.book.read(path)
    if text is None:
        raise LiquidError(f"there is no file {quoted(name)} in {quoted(folder or '.')}", token=None)
    given = {
        name: _value(variable, context)
        if variable
        else re.sub(r"\\(['\"])", r"\1", double + single)
        for name, double, single, variable in _PARAMETER.findall(parameters)
    }
    with context.extend({"include": given}):
        return run.nested(without_front_matter(text), context)


def _value(variable: str, context: RenderContext) -> object:
    if re.fullmatch(r"-?\d{1,18}", variable):
        return int(variable)
    if variable in ("true", "false"):
        return variable == "true"
    return context.get([*variable.split(".")], token=None, default=None)
