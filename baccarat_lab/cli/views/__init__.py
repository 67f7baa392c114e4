"""Print the output of each command."""
