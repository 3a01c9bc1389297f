"""A league's players: who a name means, changes to the list, start ratings and careers."""
