"""Define the files of a run, write them, and replace them safely."""
