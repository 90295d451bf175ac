"""Finds the core's messages. `make messages` brings the catalogues up to date with them."""

import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from macros.languages.catalogues import SHIPPED, TEMPLATE, read
from macros.languages.editing import as_written, updated

ROOT = Path(__file__).parent.parent
# The other catalogues hold only the words that the build reads in a book.
WHOLE = ("de", "es", "fr", "pt")
KEYWORDS = {
    **dict.fromkeys(("tr", "Wording", "Trouble")),
    **dict.fromkeys(("tr_as", "words_for"), ((1, "c"), 2)),
    **dict.fromkeys(("tr_n", "trN"), (1, 2)),
}
METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2"}
OPTIONS = {"parse_template_string": True, "template_string": True, "silent": "false"}


def sources():
    """The files of the core. The four games stay English."""
    found = [*(ROOT / "rules_engine").rglob("*"), *(ROOT / "macros").rglob("*")]
    return sorted(
        path
        for path in found
        if path.suffix in METHODS and not {"games", "starter"} & set(path.relative_to(ROOT).parts)
    )


def messages_in(path, keywords=KEYWORDS):
    # Babel is slow, and most files have none.
    if not re.search(rf"\b({'|'.join(keywords)})\(", path.read_text("utf-8")):
        return []
    return extract_from_file(METHODS[path.suffix], path, keywords, ["Translators:"], OPTIONS, True)


@cache
def extracted():
    catalogue = Catalog(project="Rollbook", header_comment="# Rollbook's messages.", fuzzy=False)
    for path in sources():
        for _, text, comments, context in messages_in(path):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            catalogue.add(text, locations=place, auto_comments=comments, context=context)
    return catalogue


@cache
def read_in_books():
    """The context and the English of each entry that lists words to read, and may be empty."""
    wanted = {"words_for": KEYWORDS["words_for"]}
    return {
        (context, text) for path in sources() for _, text, _, context in messages_in(path, wanted)
    }


def is_read(message):
    return (message.context, message.id) in read_in_books()


def main():
    TEMPLATE.write_bytes(as_written(extracted(), locations=True))
    for path in sorted(SHIPPED.glob("*.po")):
        catalogue = updated(read(path, path.name), extracted())
        missing = [each for each in catalogue if each.id and not any(each.string or "")]
        for message in [] if path.stem in WHOLE else missing:
            catalogue.delete(message.id, message.context)
        for message in catalogue:
            message.auto_comments = []
        catalogue.obsolete.clear()
        path.write_bytes(as_written(catalogue))
        missing = [each for each in missing if not is_read(each)]
        if path.stem in WHOLE and missing:
            print(f"{path.name}: {len(missing)} to translate")


if __name__ == "__main__":
    main()
