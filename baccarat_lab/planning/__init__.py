"""Check a config whole, with its strategies and recorded shoes, into a plan of what to play."""
