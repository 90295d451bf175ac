"""What a page asks of a tool, and what it gets back. The page's script knows nothing more."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypedDict

from rules_engine.tools.forms.form import Texts
from rules_engine.views.part import Page


class Character(TypedDict):
    """The character whom a reader has chosen on a sheet, and the values that rolls can name."""

    id: str
    name: str
    values: dict[str, int]


class Message(TypedDict):
    """What another device has said of a game: a whole copy, or only its news."""

    text: str
    is_whole: bool


class Seat(TypedDict):
    """The reader's place at a live table that shares this tool's game.

    Attributes:
        origin: The game that the table plays. It is empty when the GM has just shared one.
        who: The key of their character. It is None until they have been asked.
        taken: The keys that others have chosen.
        heard: The messages since the last request.
    """

    is_gm: bool
    origin: str
    who: str | None
    taken: list[str]
    heard: list[Message]


class Told(TypedDict, total=False):
    """What the page should know, and tell a live table.

    Attributes:
        address: The players' screen, if this is not it.
        stamp: What a device with the same game would have too.
        news: The message for what the reader has just done.
        says: The same in words, which anyone at the table may read.
        differs: Whether a sender's copy differs, so that a whole one should go out.
        alerts: What has been set aside of the reader's own.
    """

    origin: str
    title: str
    address: str
    stamp: str
    news: str
    says: str
    differs: bool
    who: str | None
    name: str
    alerts: list[str]


@dataclass
class Press:
    """A button that was pressed: its action, the form that it is in, and its own values.

    With a `preset`, it also takes whatever has been typed in that form, over the preset.
    """

    action: str
    form: str = ""
    values: Texts = field(default_factory=dict)
    preset: Texts | None = None


@dataclass
class Request:
    """Everything that a tool needs to draw itself.

    Attributes:
        page: Where the tool is.
        preset: What the author set up in the page.
        drafts: What the reader has typed, by form.
        press: The button that was pressed, if one was.
        rulings: The reader's rulings for this game.
        link: The query of a shared link that is meant for this tool.
        save: The stored text of a tracker's save.
        kept: Earlier saves that could not be read, and were set aside.
        seed: A seed for the dice, in place of fresh entropy.
        changed: Whether the request comes from typing, which leaves a tracker's last result up.
        device: What tells this browser from others, in the events that it makes.
        recent: The events that this tab has just saved. Another may have written over them.
        characters: The chosen character of each sheet, with the latest last. This tool's is `own`.
        real_dice: Whether the reader has chosen to roll real dice.
        seat: Their place at a live table, if it shares this tool's game.
        gm_rulings: The rulings of that table's GM, which hold in place of the reader's.
        left: The origin of a game that they have left as a player, whose secrets must go.
    """

    page: Page = field(default_factory=Page)
    preset: dict[str, Any] = field(default_factory=dict)
    drafts: dict[str, Texts] = field(default_factory=dict)
    press: Press | None = None
    rulings: Texts = field(default_factory=dict)
    link: str = ""
    save: str | None = None
    kept: list[str] = field(default_factory=list)
    seed: int | None = None
    changed: bool = False
    device: str = ""
    real_dice: bool = False
    characters: dict[str, Character] = field(default_factory=dict)
    seat: Seat | None = None
    gm_rulings: Texts | None = None
    left: str = ""
    recent: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Reply:
    """A tool's new contents, and what the page should remember or announce.

    Attributes:
        html: The contents.
        drafts: The drafts to send with the next request.
        announce: What a screen reader should say.
        log: An entry for the roll log.
        save: New text to store as the tracker's save.
        set_aside: Whether the stored save is unreadable, and must be kept before it is replaced.
        rulings: New rulings to store.
        address: A link for the address bar, which is empty once a shared one is done with.
        character: The character whom a sheet now has chosen. One with no id means none.
        acted: Whether the press came to something, so that a second tap must not follow it.
        recent: The events to send back, should the save soon change in another tab.
        table: What concerns a live table.
    """

    html: str
    drafts: dict[str, Texts]
    announce: str = ""
    log: str = ""
    save: str | None = None
    set_aside: bool = False
    rulings: Texts | None = None
    address: str | None = None
    acted: bool = False
    character: Character | None = None
    table: Told | None = None
    recent: list[dict[str, Any]] = field(default_factory=list)
