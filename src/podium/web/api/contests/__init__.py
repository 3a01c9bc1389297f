"""Contests and prizes."""
