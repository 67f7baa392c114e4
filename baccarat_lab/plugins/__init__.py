"""Finds and loads strategies."""
