"""Deal with files, the shell and the machine in ways that have nothing to do with baccarat."""
