"""The product's version, and that of its results folders."""

__version__ = "1.0.0"

FORMAT = 2
