"""Compile routines: functions that are called, because they are recursive or too large to inline."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..emitter import FLAG, POINTER, WORD, Emitter
from ..frame import Author, Callee, Frame, Slot
from ..lines import FieldCopy
from ..linking import CONTEXT, DEPTH, Routine, outcome_of
from ..refusal import Unsupported
from ..types.on_heap import OnHeap
from ..values import Storable, Value

DEEPEST = 200  # calls; well inside Python's own limit, which a replay then applies

Given = Mapping[str, Value | Slot]
Translate = Callable[[Hashable, Hashable, Given], Value]  # takes the frame's key, its signature and its names


class Signature(NamedTuple):
    """A `Signature` identifies a routine by its function and the types of its arguments."""

    function: Hashable
    types: Hashable = None


def signature_of(f: Frame, callee: Callee, given: Given) -> Signature:
    """Return a call's signature. A user's recursive function keeps its first one, and its arguments' types widen."""
    function = callee.function, callee.definition, callee.author is Author.RUNTIME and f.for_user
    if callee.author is Author.USER:
        for frame in f.stack():
            if isinstance(frame.signature, Signature) and frame.signature.function == function:
                return frame.signature
    types = (one.type.root if isinstance(one.type, OnHeap) else one.type for one in given.values())
    return Signature(function, tuple(types))


def note_recursion(f: Frame, callee: Callee, signature: Signature, given: Given) -> bool:
    """Return whether the function is known to call itself. When that is first found, the call replays in this pass."""
    fact = "recursive", signature.function if callee.author is Author.USER else signature
    is_inside_itself = any(
        frame.definition is callee.definition and frame.signature == signature for frame in f.stack()
    )
    if is_inside_itself and callee.author is Author.USER and (callee.definition.is_generator or not can_pass(given)):
        reason = f"{callee.definition.tree.name}() calls itself, and is a generator or is given one"
        raise Unsupported(reason, "Use lists.")
    if is_inside_itself and can_pass(given) and fact not in f.unit.facts:
        f.unit.learn(fact)
        f.code.replay()
    return fact in f.unit.facts


def can_pass(given: Given) -> bool:
    """Return whether all the arguments can be stored, as a routine's must be."""
    return all(isinstance(one, Value) and one.type.storable is not Storable.NOWHERE for one in given.values())


def call(f: Frame, callee: Callee, signature: Signature, given: Given, translate: Translate) -> Value:
    """Emit a call of the routine with this signature, defining it on first use."""
    unit = f.unit
    slots = {name: unit.remember((signature, "parameter", name), unit.new_slot) for name in given}
    result = unit.remember((signature, "result"), unit.new_slot)
    listed = []
    for name, one in given.items():
        assert isinstance(one, Value)
        held = unit.widen(slots[name], one.type)
        if held.llvm:
            listed.append(f"{held.llvm} {held.pack(f, f.within(name).convert(one, held))}")
    if signature not in unit.routine_names:
        _define(f, callee, signature, slots, result, translate)
    if result.type is None:
        f.code.replay()
    code, name, outcome = f.code, unit.routine_names[signature], outcome_of(result.type.llvm)
    depth = code.word_op("add", DEPTH, 1)
    code.body.append(FieldCopy(name, is_back=False))
    returned = code.op(f"call {outcome} {name}({', '.join([f'{POINTER} {CONTEXT}', f'{WORD} {depth}', *listed])})")
    code.body.append(FieldCopy(name, is_back=True))
    code.require(code.extract(outcome, returned, 0))
    return result.type.unpack(f, result.type.llvm and code.extract(outcome, returned, 1))


def _define(
    f: Frame, callee: Callee, signature: Signature, slots: Mapping[str, Slot], result: Slot, translate: Translate
) -> None:
    unit, outer = f.unit, f.code
    name = unit.routine_names[signature] = f"@routine{len(unit.routines)}"
    code = unit.code = Emitter(outer.shared, outer.place)
    types = {name: slot.type for name, slot in slots.items() if slot.type is not None}
    registers = {name: code.name("%p") if held.llvm else "" for name, held in types.items()}
    routine = unit.routines[name] = Routine(code, [f"{types[name].llvm} {at}" for name, at in registers.items() if at])

    def body() -> None:
        if callee.author is not Author.ENGINE:
            code.require(code.word_op("icmp slt", DEPTH, DEEPEST))
        given = {name: held.unpack(f, registers[name]) for name, held in types.items()}
        value = translate(unit.remember((signature, "key"), object), signature, given)
        held = unit.widen(result, value.type)
        outcome = outcome_of(held.llvm)
        finished = code.op(f"insertvalue {outcome} zeroinitializer, {FLAG} true, 0")
        if held.llvm:
            inside = replace(f, key=unit.remember((signature, "return"), object), site=None)
            finished = code.op(
                f"insertvalue {outcome} {finished}, {held.llvm} {held.pack(f, inside.convert(value, held))}, 1"
            )
        code.ret(outcome, finished)

    try:
        unit.falls_through(body)
    finally:
        unit.code = outer
    routine.result = result.type.llvm if result.type else ""
