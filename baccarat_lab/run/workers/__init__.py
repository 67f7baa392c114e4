"""Play batches on this thread, on other threads, in other processes or on a cluster."""
