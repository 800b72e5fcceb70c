"""Turns text extracted from research papers into a searchable site."""
