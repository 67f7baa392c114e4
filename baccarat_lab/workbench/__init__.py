"""Serve `lab ui`, a local page over the same simulator, checks and wording as the commands."""
