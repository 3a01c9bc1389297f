"""Files that the examples of a page of the manual use. See `test_examples`."""
