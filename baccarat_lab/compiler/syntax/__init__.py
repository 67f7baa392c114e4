"""Walk Python's syntax trees, and ask each value's type what an operation means."""
