"""The tools that every book has, whatever its games. They plug in as a game called `dice`."""
