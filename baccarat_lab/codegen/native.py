"""Turn LLVM IR into machine code, and keep it in a disk cache keyed on everything that went into it."""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import sys
import threading
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, partial
from typing import NamedTuple

import llvmlite
import llvmlite.binding as llvm

from ..system.cache import cached
from .ir_interpreter import InterpretedLibrary

# Their microcode decodes a jump anew each time if it crosses 32 bytes (Intel's JCC erratum).
_SLOW_AT_JUMPS = ("skylake", "skylake-avx512", "cascadelake", "cooperlake")
_lock = threading.Lock()
_libraries: dict[str, Library | InterpretedLibrary] = {}
# Generated code calls these. LLVM would find them in msvcrt on Windows, where Python's results are those of ucrtbase.
_MATH = [
    "exp",
    "exp2",
    "exp10",
    "expm1",
    "log",
    "log2",
    "log10",
    "log1p",
    "pow",
    "fmod",
    "sqrt",
    "cbrt",
    "erf",
    "erfc",
    "ldexp",
    "floor",
    "ceil",
    "trunc",
    "rint",
    "nearbyint",
    "round",
    "fma",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
]


class Effort(IntEnum):
    """An `Effort` is how hard LLVM works. Each level takes three or four times as long as the one before."""

    NONE = 0
    QUICK = 1  # the code runs three times as fast as with none, and a fifth slower than with full effort
    FULL = 2


class Target(NamedTuple):
    triple: str
    cpu: str = ""
    features: str = ""

    def machine(self, effort: Effort = Effort.FULL) -> llvm.TargetMachine:
        return llvm.Target.from_triple(self.triple).create_target_machine(self.cpu, self.features, opt=effort, jit=True)


class Library:
    """A `Library` is machine code that stays loaded."""

    def __init__(self, machine_code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host().machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
        self._engine.finalize_object()

    def function(self, name: str, arguments: int, is_quick: bool = False) -> Callable[..., int]:
        """Return a function that takes and returns 64-bit integers.

        It runs without the GIL, unless it `is_quick`: then getting the GIL back would take longer than the call.
        """
        signature = (ctypes.PYFUNCTYPE if is_quick else ctypes.CFUNCTYPE)(ctypes.c_int64, *[ctypes.c_int64] * arguments)
        function: Callable[..., int] = signature(self._engine.get_function_address(name))
        return function


def load(key: str, make_ir: Callable[[], str], effort: Effort = Effort.FULL) -> Library | InterpretedLibrary:
    """Return the machine code for some IR.

    `make_ir` is called only if nothing is cached under `key`, which must change whenever the IR would.
    """
    with _lock:
        name = f"{llvmlite.__version__}{host()}{effort}{hashlib.sha256(key.encode()).hexdigest()}"
        if name not in _libraries and is_allowed():
            _libraries[name] = Library(cached(name, lambda: build(make_ir(), host(), effort)))
        elif name not in _libraries:
            _libraries[name] = InterpretedLibrary(make_ir())
        return _libraries[name]


@cache
def is_allowed() -> bool:
    """Return whether this process may make machine code, which SELinux or a hardened service can forbid."""
    try:
        llvm.check_jit_execution()
    except OSError:
        return False
    return True


@cache
def host() -> Target:
    if sys.platform == "win32":
        runtime = ctypes.CDLL("ucrtbase")
        for name in filter(partial(hasattr, runtime), _MATH):
            llvm.add_symbol(name, ctypes.cast(getattr(runtime, name), ctypes.c_void_p).value)
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())


def build(ir: str, target: Target, effort: Effort = Effort.FULL) -> bytes:
    machine = target.machine(effort)
    module = llvm.parse_assembly(ir)
    module.triple = target.triple
    module.data_layout = str(machine.target_data)
    module.verify()
    # LLVM's own pipeline for level 1 is nearly as slow as for 2, so a quick effort adds three passes to an empty one.
    options = llvm.create_pipeline_tuning_options(speed_level=2 if effort is Effort.FULL else 0)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False  # slow, and no gain here
    builder = llvm.create_pass_builder(machine, options)
    passes = builder.getModulePassManager()
    if effort is Effort.QUICK:
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
    passes.run(module, builder)
    switches = ["disable-lsr"]  # strength reduction gives each array in a loop a counter, and registers run out
    if effort and target.cpu in _SLOW_AT_JUMPS:  # aligning the jumps of code that is not optimised would take seconds
        switches.append("x86-branches-within-32B-boundaries")
    with _switched_on(switches):
        return bytes(machine.emit_object(module))


@contextlib.contextmanager
def _switched_on(switches: list[str]) -> Iterator[None]:
    """Turn on some of LLVM's options, and turn them off afterwards, since they hold for the whole process."""
    for switch in switches:
        llvm.set_option("lab", f"-{switch}=1")
    try:
        yield
    finally:
        for switch in switches:
            llvm.set_option("lab", f"-{switch}=0")
