"""What an author's rules are made of: formulas, exact amounts and outcomes."""
