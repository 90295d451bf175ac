"""Alpha 2.0: six attributes, opposed d6 rolls, hit locations and draining magic."""
