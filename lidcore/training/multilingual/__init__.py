"""Training the multilingual model: word counts, then spelling, then switching and word kinds."""
