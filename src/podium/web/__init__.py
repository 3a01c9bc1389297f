"""The site and the JSON API: parse, call the league, render."""
