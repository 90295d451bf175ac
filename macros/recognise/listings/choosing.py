"""Decides what a section lists: the rows of its table, the headings under it, or a list's items."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from macros.recognise.listings.listing import Listing, Offer
from macros.recognise.listings.prose import in_list, in_section
from macros.recognise.listings.sections import Section
from macros.recognise.listings.tables import BookTable, is_a_number, tables_in
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.words import slug

# An author's `take`. A look-up wants one `table`, and "" leaves it to the section.
Take: TypeAlias = Literal["", "table", "tables", "headings", "list"]

_MOST_NAMED = 8


def listed_at(page: Section, anchor: str, take: Take, written: str) -> Listing:
    """What a page lists at an anchor. A message has the source as it is `written`."""
    listing = _found(page, anchor, take, written)
    links = {slug(each.title): each.link for each in reversed(page.sections)}

    def with_its_rule(offer: Offer) -> Offer:
        """A heading that has an entry's name, or its category's, is nearer than its table."""
        own = links.get(slug(offer.name)) or (offer.group and links.get(slug(offer.group)))
        return replace(offer, link=own) if own and offer.link == listing.link else offer

    return listing.having(map(with_its_rule, listing.entries))


def _found(page: Section, anchor: str, take: Take, written: str) -> Listing:
    section = page.called(anchor) if anchor else page
    tables = tables_in(section) if section else []
    if anchor and take in ("", "table") and len(tables) != 1:
        named = _tables_meant(page, anchor)
        if len(named) == 1:
            return named[0].listing()
        if named and not section:
            raise _several(named, page, written, has_headings=False)
    if not section:
        anchors = [each.anchor for each in page.sections]
        names = (name for each in tables_in(page) for name in each.names[:1])
        what = f"heading or table in {written.partition('#')[0].strip('[')}"
        raise unknown(what, anchor, filter(None, {*anchors, *names}))
    listing = _listed_in(section, tables, take, written, page)
    what = {"": "table, headings or list", "tables": "table"}.get(take, take)
    require(listing.entries, f"{quoted(written)} has no {what} under it.")
    return listing


def _tables_meant(page: Section, anchor: str) -> list[BookTable]:
    """The only table under a heading, or else those that have the anchor for a name."""
    section = page.called(anchor)
    tables = tables_in(section or page)
    if section and len(tables) == 1:
        return tables
    return [each for each in tables if {anchor, slug(anchor)} & set(each.names)]


def _listed_in(
    section: Section, tables: Sequence[BookTable], take: Take, written: str, page: Section
) -> Listing:
    parts = section.parts
    if take == "list" or not (take or tables or parts):
        return Listing(in_list(section), section.link)
    if take == "headings" or not (take or tables):
        return _headings(section)
    if take == "tables" or not tables:
        return Listing.joined([each.listing() for each in tables] or [Listing([])])
    opening = section.opening.elements
    # A heading's own table comes before those of the headings under it. A page has no such claim.
    own = [each for each in tables if each.element in opening]
    if len(own) == 1 and (section is not page or len(tables) == 1):
        return own[0].listing()
    has_headings = not take and len(parts) > 1
    if tables[1:]:
        raise _several(tables, page, written, has_headings=has_headings)
    listing = tables[0].listing()
    if not has_headings:
        return listing
    says = f"{quoted(written)} has both a table and headings. The sheet takes the"
    # A table of numbered rows is a part of some rule, and lists nothing to choose from.
    if all(is_a_number(each.under(listing.headings[0])) for each in listing.entries):
        return _headings(section, f"{says} headings. For the table, write `take: tables`.")
    remark = f"{says} table. For the headings, write `take: headings`."
    return Listing(listing.entries, listing.link, [remark])


def _headings(section: Section, *remarks: str) -> Listing:
    entries = [in_section(each, each.title, {}) for each in section.parts]
    return Listing(entries, section.link, remarks)


def _several(
    tables: Sequence[BookTable], page: Section, written: str, *, has_headings: bool
) -> RulesError:
    def name_of(table: BookTable) -> str:
        names = table.names if table.caption else (table.section.anchor, *table.names)
        own = (n for n in names if [e.element for e in _tables_meant(page, n)] == [table.element])
        return next((f"#{name}" for name in own if name), "")

    names = [*filter(None, map(name_of, tables[:_MOST_NAMED]))]
    advice = f"Name one: {', '.join(names)}." if names else "Put a heading above each."
    more = ", or `take: headings` for its headings" if has_headings else ""
    return RulesError(
        f"{quoted(written)} has {len(tables)} tables under it. {advice} "
        f"Or write `take: tables` for them all{more}."
    )
