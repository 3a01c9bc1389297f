"""Kinds of file, each opened into sheets."""
