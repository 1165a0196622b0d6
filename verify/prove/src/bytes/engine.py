"""Runs a function's machine code on symbolic operands with angr, and asks Bitwuzla about the result."""

import logging

# angr reports each plug-in that it lacks, and each register that is read before it is written.
logging.disable()

from collections.abc import Callable
from typing import Any

import angr
import bitwuzla
import claripy
import z3
from angr import options
from angr.engines.vex.claripy import ccall
from claripy.ast import BV, Bool

# The first operand's address, and the distance to the next.
REGION = 0x1000_0000
RETURN = 0xDEAD0
MOST_BLOCKS = 20_000


class Refuted(Exception):
    """A claim is false, or its proof does not go through."""


def unknown(bits: int) -> BV:
    return claripy.BVS("x", bits)


def load(state: Any, address: BV | int, bits: int) -> BV:
    return state.memory.load(address, bits // 8, endness="Iend_LE")


def is_possible(condition: Bool) -> bool:
    text, settings = z3.Solver(), bitwuzla.Options()
    text.add(claripy.backends.z3.convert(condition))
    settings.set(bitwuzla.Option.TIME_LIMIT_PER, 600_000)
    parser = bitwuzla.Parser(bitwuzla.TermManager(), settings)
    parser.parse(text.sexpr(), False, False)
    # No answer, after ten minutes, proves nothing.
    return bool(parser.bitwuzla().check_sat() != bitwuzla.Result.UNSAT)


def require(given: Bool, claim: Bool, why: str) -> None:
    if is_possible(claripy.And(given, claripy.Not(claim))):
        raise Refuted(why)


def simplify_carry(name: str) -> None:
    """Makes angr write an instruction's carry by one longer sum, and not by cases."""
    original = getattr(ccall, f"pc_actions_{name}")

    def flags(state: Any, bits: int, a: BV, b: BV, before: BV, platform: str) -> tuple[BV, ...]:
        carry = claripy.BVV(0, bits) if name == "ADD" else before[0].zero_extend(bits - 1)
        # VEX keeps the second operand XORed with the carry.
        x, y, z = (it.zero_extend(1) for it in (a, b ^ carry, carry))
        borrow = claripy.If(claripy.ULT(x, y + z), claripy.BVV(1, 1), claripy.BVV(0, 1))
        return borrow if name == "SBB" else (x + y + z)[bits], *original(state, bits, a, b, before, platform)[1:]

    setattr(ccall, f"pc_actions_{name}", flags)


class Program:
    def __init__(self, path: str) -> None:
        self.project = angr.Project(path, auto_load_libs=False)
        self.project.hook_symbol("bcmp", angr.SIM_PROCEDURES["libc"]["memcmp"](), replace=True)
        for instruction in "ADD", "ADC", "SBB":
            simplify_carry(instruction)
        self.base = self.project.loader.main_object.mapped_base
        self.panics = {it.rebased_addr for it in self.project.loader.symbols if "panicking" in it.name}

    def replace(self, address: int, effect: Callable[[Any], None]) -> None:
        """Makes the function at `address` have only this effect on a state."""

        class StandIn(angr.SimProcedure):
            def run(self, result: BV) -> BV:  # type: ignore[override]
                effect(self.state)
                return result

        self.project.hook(self.base + address, StandIn(), replace=True)

    def call(self, address: int, bits: int, operands: tuple[BV | int, ...], given: Bool) -> BV:
        """The `bits` that a function writes, for all operands that satisfy `given`.

        An operand of 64 bits is passed by value. Any other lies in memory, lowest byte first.
        """
        state = self.project.factory.call_state(
            self.base + address,
            ret_addr=RETURN,
            add_options={options.SYMBOL_FILL_UNCONSTRAINED_MEMORY, options.SYMBOL_FILL_UNCONSTRAINED_REGISTERS},
            remove_options=options.simplification | {options.SIMPLIFY_MEMORY_WRITES, options.SIMPLIFY_REGISTER_WRITES},
        )
        state.regs.rdi = REGION
        for i, operand in enumerate(operands):
            if isinstance(operand, BV) and len(operand) != 64:
                state.memory.store(REGION * (i + 2), operand, endness="Iend_LE")
                operand = REGION * (i + 2)
            state.registers.store(("rsi", "rdx", "rcx", "r8", "r9")[i], operand)
        if not is_possible(given):
            raise Refuted("no input meets the assumptions")
        state.add_constraints(given)

        running, paths, blocks = [state], [], 0
        while running and (blocks := blocks + 1) < MOST_BLOCKS:
            state = running.pop()
            if state.addr in self.panics:
                raise Refuted("it can panic")
            if state.addr == RETURN:
                paths.append((claripy.And(given, *state.solver.constraints), load(state, REGION, bits)))
            else:
                running += state.step().flat_successors
        # So no path is lost, and no address was given just one of its values.
        require(given, claripy.Or(claripy.false(), *(taken for taken, _ in paths)), "some inputs reach no return")
        return claripy.ite_cases(paths[1:], paths[0][1])
