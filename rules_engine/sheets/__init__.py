"""Character sheets that an author describes as data."""
