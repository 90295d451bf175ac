"""Shows what a mechanic returns, as a verdict and as charts."""
