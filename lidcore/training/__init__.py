"""Training: one loop, whose options are the published methods."""
