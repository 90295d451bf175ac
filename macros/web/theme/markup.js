// Names the parts of Material's markup that the other scripts look for. Zensical has the same.

/** What the theme wraps a table in, to scroll it sideways. */
export const TABLE_SCROLLER = ".md-typeset__scrollwrap";
/** A board on a page by itself, to which `layout.css` gives the whole screen. */
export const WHOLE_SCREEN_TOOL = ".md-content__inner > h1 + rb-tool:has(> .rb-board)";
/** The controls that close the menu and the search, while those are open. */
export const CLOSERS = ["[data-md-toggle=drawer]:checked", "[data-md-toggle=search]:checked"];
