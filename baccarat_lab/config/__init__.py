"""Reads a config and checks it whole, into a plan of what to play."""
