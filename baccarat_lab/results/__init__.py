"""The files of a run: writing them safely, and reading them back."""
