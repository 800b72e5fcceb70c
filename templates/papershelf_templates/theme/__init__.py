"""The theme, which extends Material."""
