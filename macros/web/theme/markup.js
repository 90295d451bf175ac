// Names the parts of Material's markup that the other scripts look for. Zensical has the same.

/** The bar that stays at the top of the screen. */
export const HEADER = ".md-header";
/** What the theme wraps a table in, to scroll it sideways. */
export const TABLE_SCROLLER = ".md-typeset__scrollwrap";
/** A board or a sheet on a page by itself, to which `layout.css` gives the whole screen. */
export const WHOLE_SCREEN_TOOL = ".md-content__inner > h1 + rb-tool:has(> .rb-board, > .rb-play)";
/** The controls that close the menu and the search, while those are open. */
export const CLOSERS = ["[data-md-toggle=drawer]:checked", "[data-md-toggle=search]:checked"];
/** The links in a page's text that the theme or Markdown draws as controls. */
export const CONTROL_LINKS = ".headerlink, .footnote-backref, .md-content__button, .md-tag";
/** Those that an author has made into buttons, cards or contents, or has had the theme preview. */
export const LEADING_LINKS = ".md-button, .grid.cards *, .toc *, [data-preview]";
