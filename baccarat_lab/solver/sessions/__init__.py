"""Work out the exact results of whole sessions."""
