"""The types at which readers, passes and writers meet."""
