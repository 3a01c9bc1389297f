"""A league's use cases, one module each. `League` runs each of them in a transaction."""
