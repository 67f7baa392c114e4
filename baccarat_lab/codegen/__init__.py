"""Write LLVM IR, turn it into machine code, and mark what the engine may use beyond plain Python."""
