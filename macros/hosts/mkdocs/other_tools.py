"""Gives MkDocs the pages that a book becomes, if it was written for another tool."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from pathspec import GitIgnoreSpec

from macros.hosts.mkdocs.private_files import replace_content
from macros.markdown.dialects.choice import rival_front_pages
from macros.pipeline import Book

_LEFT_OUT = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def exclude_clutter(config: MkDocsConfig, book: Book) -> None:
    """Add to `exclude_docs` all that is in the author's folder but is no part of the book."""
    contents = book.contents()
    # MkDocs would take this folder for a theme's.
    _exclude(config, contents.clutter + contents.ignored, "!/templates/")


def exclude_rivals(config: MkDocsConfig, book: Book) -> None:
    """Keep a tool's own file from taking a page's place, which MkDocs settles before we can."""
    if rivals := list(rival_front_pages(book.settings.dialect.lower(), book.settings.docs)):
        _exclude(config, rivals)


def _exclude(config: MkDocsConfig, paths: list[str], *patterns: str) -> None:
    escaped = (re.sub(r"[][\\*? ]", r"\\\g<0>", path) for path in paths)
    ours = GitIgnoreSpec.from_lines([*patterns, *(f"/{path}" for path in escaped)])
    config.exclude_docs = ours + (config.exclude_docs or GitIgnoreSpec.from_lines([]))


def gather_files(files: Files, config: MkDocsConfig, book: Book) -> None:
    """Have a book choose its dialect. Another tool's notes give way to the pages that they make."""
    written = {
        file.src_uri: file
        for file in files
        if file.src_dir == config.docs_dir and file.inclusion not in _LEFT_OUT
    }
    pages = {path: f.content_bytes for path, f in written.items() if f.is_documentation_page()}
    book.gather(pages, written.keys() - pages.keys())
    if not (edition := book.edition):
        return
    for path in {*pages, *edition.manuscript.own_files} - edition.shape.pages.keys():
        files.remove(written[path])
    for path, note in edition.shape.pages.items():
        if path in pages:
            replace_content(written[path], note.for_host().encode())
            continue
        # A private page may have had this path.
        if old := files.get_file_from_path(path):
            files.remove(old)
        content, level = note.for_host(), InclusionLevel.INCLUDED
        files.append(File.generated(config, path, content=content, inclusion=level))


def drop_unused(files: Files, book: Book) -> None:
    """Keep out of the site each attachment that no page uses, once every page has been read."""
    # A quick rebuild has not read them all, and leaves in place what it does not copy.
    if book.edition:
        for path in book.edition.manuscript.attachments.unused:
            if file := files.get_file_from_path(path):
                file.inclusion = InclusionLevel.EXCLUDED
