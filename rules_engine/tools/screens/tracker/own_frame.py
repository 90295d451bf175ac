"""The base of a view that draws all of its tracker, in place of the plain box."""

from __future__ import annotations

from abc import abstractmethod

from rules_engine.tools.screens.frame import Frame
from rules_engine.views import Part
from rules_engine.views.markup import Html, join
from rules_engine.views.part import Page


class OwnFrame(Part):
    """The only part of a view. It must find a place for the frame's notices and controls."""

    @abstractmethod
    def framed(self, frame: Frame, cover: Html | None, *, acted: bool) -> Html:
        """The whole tracker, under any `cover`. `acted` says that an action has just been taken."""

    def html(self, page: Page) -> Html:
        return join()
