"""Import a file of results, adding only the matches that the league lacks."""
