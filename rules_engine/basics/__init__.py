"""The tools that every book has, whatever its games. They are a game called `dice`."""
