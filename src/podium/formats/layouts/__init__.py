"""The ways in which people lay results out, each turned into the plain layout."""
