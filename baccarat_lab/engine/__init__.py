"""Play one session at the table.

It is plain Python in the `dialect`, and the same source is interpreted and compiled.
"""
