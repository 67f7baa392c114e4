"""Turns IR into machine code with numba, and keeps it in a disk cache keyed on everything that went into it."""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import os
import pickle
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import platformdirs
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

ENTRY = "lab_entry"
_KEPT = 1000  # files in the cache; the least recently used go first
_libraries: dict[str, Any] = {}


def from_ir(ir: str, arguments: int) -> Callable[..., int]:
    """The function named ENTRY, which takes and returns 64-bit integers. It runs without the GIL."""
    return _load(ir, lambda: ir, arguments)


def from_numba(function: Callable[..., Any], sources: Iterable[str]) -> Callable[..., int]:
    """The same for a function that numba compiles. `sources` are all the files that it draws on."""
    arguments = function.__code__.co_argcount

    def make_ir() -> str:
        signature = numba.int64(*[numba.int64] * arguments)
        compiled = numba.cfunc(signature, error_model="numpy", _nrt=False)(function)
        module = llvm.parse_assembly(compiled.inspect_llvm())
        module.get_function(compiled.native_name).name = ENTRY
        return str(module)

    content = function.__name__ + "".join(Path(source).read_text(encoding="utf-8") for source in sources)
    return _load(content, make_ir, arguments)


def _load(content: str, make_ir: Callable[[], str], arguments: int) -> Callable[..., int]:
    with global_compiler_lock:
        codegen = cpu_target.target_context.codegen()
        machine = numba.__version__, llvm.llvm_version_info, codegen.magic_tuple()
        name = "lab_" + hashlib.sha256(f"{machine}{content}".encode()).hexdigest()[:40]
        if name not in _libraries:
            stored = _read(name)
            _libraries[name] = codegen.unserialize_library(stored) if stored else _build(codegen, name, make_ir())
        address = _libraries[name].get_pointer_to_function(name)
    function: Callable[..., int] = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)(address)
    return function


def _build(codegen: Any, name: str, ir: str) -> Any:
    module = llvm.parse_assembly(ir)
    module.triple = llvm.get_process_triple()
    module.verify()
    for function in module.functions:
        if function.name == ENTRY:
            function.name = name
        elif not function.is_declaration:
            function.linkage = "internal"
    library = codegen.create_library(name)
    library.enable_object_caching()
    library.add_llvm_module(module)
    library.finalize()
    _write(name, pickle.dumps(library.serialize_using_object_code()))
    return library


def _folder() -> Path:
    return Path(os.environ.get("BACCARAT_LAB_CACHE") or platformdirs.user_cache_dir("baccarat-lab", appauthor=False))


def _read(name: str) -> Any:
    """A cached library, or None if it is missing or damaged."""
    path = _folder() / name
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return pickle.loads(data[32:]) if hashlib.sha256(data[32:]).digest() == data[:32] else None


def _write(name: str, data: bytes) -> None:
    """A cache that cannot be written costs only time."""
    with contextlib.suppress(OSError):
        folder = _folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, prefix="lab_new_", delete=False) as file:
            file.write(hashlib.sha256(data).digest() + data)
        os.replace(file.name, folder / name)
        for old in sorted(folder.glob("lab_*"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
