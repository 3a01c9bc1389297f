"""Contests in a league: entrants and their versions, races for workers, and statements."""
