"""This package is Python that is compiled into the loop: the heap, text, containers and built-in functions.

Each function gives CPython's result, or raises, which replays the session.
"""

PACKAGE = __name__
