"""New Combat: a duelling system of weapons, armour, stamina and committed defences."""
