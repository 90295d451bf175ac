"""Makes and updates the catalogues that translators edit."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from macros.languages.catalogues import SHIPPED, TEMPLATE, read
from macros.languages.registry import files_for
from macros.languages.tags import locale_of

# Dates would change at every run, and the rest are Babel's placeholders.
_UNWANTED = tuple(
    f'"{each}'.encode()
    for each in (
        "POT-",
        "PO-",
        "Report-",
        "Last-Translator: FULL",
        "Language-Team",
        "Generated-",
        "Project-",
    )
)


def to_edit(tag: str, path: Path) -> Catalog:
    """A book's catalogue with every message in it. A new one starts with our translations."""
    start = [path] if path.exists() else files_for(tag, SHIPPED)[-1:]
    if start:
        catalogue = read(start[0], f"{start[0].parent.name}/{start[0].name}")
    else:
        catalogue = Catalog(locale_of(tag), header_comment=f"# Rollbook in {tag}.", fuzzy=False)
    return updated(catalogue, read(TEMPLATE, TEMPLATE.name))


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """A catalogue with a template's messages. Any others are kept, as comments."""
    earlier = dict(catalogue.obsolete)
    catalogue.update(template, no_fuzzy_matching=True)
    catalogue.obsolete.update(earlier)
    return catalogue


def as_written(catalogue: Catalog, *, locations: bool = False) -> bytes:
    """The bytes of its file."""
    for message in catalogue:
        # Babel takes a percent sign in a sentence for a placeholder.
        message.flags.discard("python-format")
    catalogue.charset = "utf-8"
    write_po(file := io.BytesIO(), catalogue, width=0, no_location=not locations)
    lines = file.getvalue().strip().split(b"\n")
    return b"".join(line + b"\n" for line in lines if not line.startswith(_UNWANTED))
