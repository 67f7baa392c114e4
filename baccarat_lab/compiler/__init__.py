"""Translates the session loop, with a user's strategy inside it, into LLVM IR for numba's code generator.

Every call is inlined and every field becomes a local, so LLVM sees one function. Whatever would raise in Python, or
might give another number than Python gives, leaves that function instead, and the session is replayed interpreted.
"""
