"""What is derived from a league's matches: cached ratings, standings, forecasts and prizes."""
