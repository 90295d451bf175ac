"""The games that ship with Rollbook. The core never imports them."""
