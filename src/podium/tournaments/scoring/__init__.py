"""Scores, tie-breaks and running ratings, and the order that they give."""
