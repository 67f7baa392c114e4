"""Translate the session loop, with a user's strategy inside it, into LLVM IR.

It refuses whatever it does not positively know. Whatever would raise in Python, or might give another number than
Python gives, leaves the compiled function instead, and the session is replayed interpreted.

Most functions here take a `Frame` called `f`, and emit code as a side effect. Where a docstring says that one
"replays", it means that the emitted code does. `docs/compiler.md` explains the design and its vocabulary.
"""
