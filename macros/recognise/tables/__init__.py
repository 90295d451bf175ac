"""Random tables: `printed` finds them, `reading` makes sense of them, `marking` adds rollers."""
