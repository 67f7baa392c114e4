"""Play sessions in this process: compiled or interpreted, a batch or a trace at a time."""
