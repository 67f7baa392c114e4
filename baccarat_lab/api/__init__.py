"""Implement the public functions, one to a file. Import them from `baccarat_lab`."""
