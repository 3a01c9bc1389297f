"""Pair a round of two-player games: one cheapest matching over named criteria, or Berger's tables."""
