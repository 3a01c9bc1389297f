"""A league's use cases. `League` runs each of them in a transaction."""
