"""This package walks Python's syntax trees, and asks each value's type what an operation means."""
