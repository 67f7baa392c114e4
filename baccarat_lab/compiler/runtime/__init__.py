"""Implement the heap, text, containers and built-in functions, in Python that is compiled into the loop.

Each function gives CPython's result, or raises, which replays the session.
"""

PACKAGE = __name__
