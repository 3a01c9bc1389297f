"""Tournaments inside a league: stored with it, logged in it, and feeding its ratings."""
