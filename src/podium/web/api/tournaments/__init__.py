"""Tournaments. A name may hold a slash, so no route ends in one unless its method is its own."""
