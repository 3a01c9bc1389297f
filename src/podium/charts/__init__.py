"""Charts for the command line, notebooks and pages. They need no display and no internet."""
