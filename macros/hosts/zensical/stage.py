"""Runs Zensical on a copy of a book, since it writes its cache and its site beside the book."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import zensical
from zensical.config import ConfigurationError

from macros.book.left_out import LeftOut, is_markdown, posts_folder
from macros.hosts.zensical.config import Config, as_yaml
from macros.pipeline import Book
from macros.problems import Level, Problem, SetupError
from macros.shape.nav import features_for
from rules_engine.language import speaking

_SITE = "rollbook-site"
_HOST = "macros.hosts.zensical.extension"


class Stage:
    """The pages are copied, and the rest of the book's folder is linked to."""

    def __init__(self, config: Config, book: Book, folder: Path) -> None:
        self._config, self._file = config, folder / "mkdocs.yml"
        is_inside = config.root in config.docs.parents
        self._docs_dir = config.docs.relative_to(config.root) if is_inside else Path("docs")
        self.docs, self.site = folder / self._docs_dir, folder / _SITE
        if book.settings.is_guest:
            for path in book.contents().files:
                (self.docs / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(config.docs / path, self.docs / path)
        else:
            shutil.copytree(
                config.docs, self.docs, copy_function=shutil.copyfile, ignore_dangling_symlinks=True
            )
        for each in config.root.glob("*"):
            if each.name not in (self._docs_dir.parts[0], self._file.name, _SITE, ".cache"):
                # Windows may allow no links, and few books need them.
                with suppress(OSError):
                    (folder / each.name).symlink_to(each, each.is_dir())

    def prepare(self, book: Book) -> Iterator[Problem]:
        """Take out private text, and name each page that Zensical would lose or refuse."""
        self._sift(book.index.left_out)
        self._gather(book)
        for file in sorted(each for each in self.docs.rglob("*") if each.is_file()):
            path = file.relative_to(self.docs)
            named, says = book.settings.named(self._config.docs / path), ""
            if any(part.startswith(".") for part in path.parts):
                continue
            if file.name == "README.md" and file.with_name("index.md").is_file():
                file.unlink()
                says = "This page is left out, because index.md has its address."
            elif is_markdown(file.name) and file.suffix.lower() != ".md":
                says = "Zensical makes a page only of a file that ends in .md."
            elif file.suffix == ".md" and "?" in str(path):
                says = "Zensical cannot link to a page whose name has a question mark."
            if says:
                yield Problem(named, 1, says, Level.WARNING)

    def build(self, *, strict: bool) -> None:
        """Run Zensical. Without `clean`, its cache would skip our extension."""
        self._file.write_text(as_yaml(self._values() | {"strict": strict}), encoding="utf-8")
        try:
            zensical.build(str(self._file), {"clean": True, "strict": strict})
        except (ConfigurationError, RuntimeError, ValueError, TypeError) as error:
            raise SetupError(f"The book did not build:\n{error}") from error

    def drop_unused(self, book: Book) -> None:
        """Take out of the built site each attachment that no page uses."""
        if book.edition:
            unused = book.edition.manuscript.attachments.unused
            for path in unused - {"index.html", "404.html"}:
                (self.site / path).unlink(missing_ok=True)
            for folder in sorted(filter(Path.is_dir, self.site.rglob("*")), reverse=True):
                with suppress(OSError):
                    folder.rmdir()

    def deliver(self, site: Path) -> None:
        """Put what was built in place of a folder's contents. Its hidden files stay."""
        for old in site.iterdir() if site.exists() else ():
            if old.name.startswith("."):
                continue
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            else:
                old.unlink()
        shutil.copytree(self.site, site, dirs_exist_ok=True)

    def _sift(self, left_out: LeftOut) -> None:
        blogs = (
            v for k, v in self._config.plugins.items() if k.removeprefix("material/") == "blog"
        )
        posts = tuple(map(posts_folder, blogs))
        for file in sorted(self.docs.rglob("*")):
            path = file.relative_to(self.docs).as_posix()
            if not (is_markdown(path) and file.is_file()) or "/." in f"/{path}":
                continue
            content = file.read_bytes()
            public = left_out.sift(path, content, is_post=path.startswith(posts))
            if public is None:
                file.unlink()
            elif public != content:
                file.write_bytes(public)
        if nav := self._config.values.get("nav"):
            self._config.values["nav"] = left_out.pruned(nav) or []

    def _gather(self, book: Book) -> None:
        """Have the book choose its dialect. Another tool's notes give way to its pages."""
        paths = (each.relative_to(self.docs).as_posix() for each in sorted(self.docs.rglob("*")))
        files = [path for path in paths if "/." not in f"/{path}" and (self.docs / path).is_file()]
        pages = {path: (self.docs / path).read_bytes() for path in files if is_markdown(path)}
        book.gather(pages, [path for path in files if path not in pages])
        if not (edition := book.edition):
            return
        for path in {*pages, *edition.manuscript.own_files}:
            (self.docs / path).unlink()
        for path, note in edition.shape.pages.items():
            (self.docs / path).parent.mkdir(parents=True, exist_ok=True)
            (self.docs / path).write_text(note.for_host(), encoding="utf-8")
        config, has_menu = self._config, book.settings.has_menu
        if (own := config.values.get("nav")) or not has_menu:
            with speaking(book.language):
                config.values["nav"] = edition.shape.nav(own, is_whole=False)
        if not has_menu:
            config.theme["features"] = features_for(config.theme.get("features") or ())

    def _values(self) -> dict[str, Any]:
        config = self._config
        # The classic variant is Material's look.
        theme = {"variant": "classic", **config.theme}
        if theme.get("custom_dir"):
            theme["custom_dir"] = str(config.root / theme["custom_dir"])
        plugins: dict[str, dict[str, Any]] = {"search": {"enabled": False}} | {
            name.removeprefix("material/"): options for name, options in config.plugins.items()
        }
        if (other := plugins.get("macros")) is not None:
            plugins["macros"] = {**other, "modules": [*other.get("modules", ()), _HOST]}
        return config.values | {
            "docs_dir": self._docs_dir.as_posix(),
            "site_dir": _SITE,
            "theme": theme,
            "plugins": plugins,
            "markdown_extensions": config.listed("markdown_extensions") | {_HOST: {}},
            "watch": [],
            # It would look for links in the source, and so miss those that macros write.
            "validation": False,
        }
