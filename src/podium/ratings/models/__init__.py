"""One module a model. Adding a file that defines MODEL adds a model."""
