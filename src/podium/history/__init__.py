"""The validated, columnar match history that everything else reads."""
