"""Draws one report for `workers.drawer`. A run's files come in, pickled, and the page goes out."""

import gc
import os
import pickle
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that matplotlib lets go of its font cache's lock
    gc.set_threshold(100_000)  # objects between collections
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not enter the page

    from ..stats.finished import FinishedRun
    from .page import render

    with outgoing:
        outgoing.write(render(FinishedRun(pickle.load(sys.stdin.buffer))).encode(errors="replace"))
    os._exit(0)  # tidying up matplotlib's objects would only keep the user waiting


if __name__ == "__main__":
    main()
