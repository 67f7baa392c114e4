"""Give the dealer's generated code access to its workspace."""

from __future__ import annotations

from ..codegen.ir import BYTE, Array, IntType, Number
from .workspace import LAYOUT


class WorkspaceView:
    """A `WorkspaceView` gives each field of `workspace.LAYOUT`, by name, as an array in the IR."""

    def __init__(self, address: Number) -> None:
        self.code = address.code
        self._bytes = self.code.array_at(address, BYTE)

    def __getitem__(self, name: str) -> Array:
        assert LAYOUT.fields is not None
        field, offset, *_ = LAYOUT.fields[name]
        return self._bytes.start_at(offset, IntType(field.base.itemsize * BYTE.bits))

    def setting(self, name: str) -> Number:
        return self[name][0]

    def row(self, name: str, row: int) -> Array:
        return self[name].start_at(row * LAYOUT[name].shape[-1])
