"""Carry out a plan: compile its strategies, play them on workers, and write the results."""
