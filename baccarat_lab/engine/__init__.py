"""Plays sessions. The same Python runs interpreted, and is the source that the compiler translates."""
