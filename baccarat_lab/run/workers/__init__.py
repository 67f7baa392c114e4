"""Where batches are played: on this thread, on others, in other processes or on a cluster."""
