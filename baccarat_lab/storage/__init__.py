"""The files of a run: their columns, their text, and replacing them safely."""
