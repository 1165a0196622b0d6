"""Reads angr's terms as sums of integers, for products by constants, which no solver of bits can follow."""

from __future__ import annotations

from functools import cache
from math import gcd
from typing import Any

from engine import Refuted

# The largest value of an unknown.
DIGIT = 2**32 - 1


class Form(frozenset[tuple[Any, int]]):
    """A sum of multiples of 1, of named unknowns, and of quotients `(form, power)`, rounded down."""

    def __add__(self, other: Form | int) -> Form:
        total = dict(self)
        for atom, factor in other if isinstance(other, Form) else [(1, other)]:
            total[atom] = total.get(atom, 0) + factor
        return Form(term for term in total.items() if term[1])

    def __mul__(self, scale: int) -> Form:
        return Form((atom, factor * scale) for atom, factor in self if scale)

    def __truediv__(self, power: int) -> Form:
        """Rounds down, to a normal form: carries from column to column give what one division gives."""
        whole = Form((atom, factor // power) for atom, factor in self if factor // power)
        common = gcd(power, *(factor for _, factor in self))
        rest, power = Form((atom, factor // common) for atom, factor in self + whole * -power), power // common
        match [atom for atom, factor in rest if factor == 1 and isinstance(atom, tuple)]:
            case [(above, below)]:
                return whole + ((rest + Form([((above, below), -1)])) * below + above) / (below * power)
        most = sum(factor * {int: 1, str: DIGIT, tuple: power}[type(atom)] for atom, factor in rest)
        return whole if most < power else whole + Form([((rest, power), 1)])

    def __mod__(self, power: int) -> Form:
        return self + self / power * -power


def cut(form: Form, most: int, low: int, high: int) -> tuple[Form, int]:
    """The bits from `low` up to `high` of an integer from 0 to `most`."""
    above = [form / 2**bit if most >> bit else Form() for bit in (low, high)]
    return above[0] + above[1] * -(2 ** (high - low)), min(most >> low, 2 ** (high - low) - 1)


def masked(form: Form, most: int, mask: int) -> Form:
    edges = [bit for bit in range(mask.bit_length() + 1) if (mask ^ mask << 1) >> bit & 1]
    return sum((cut(form, most, low, high)[0] * 2**low for low, high in zip(edges[::2], edges[1::2])), Form())


@cache
def read(term: Any) -> tuple[Form, int]:
    """A term's exact value, and a bound on it."""
    if term.op == "If" and term.args[0].op == "ULT" and [it.args[0] for it in term.args[1:]] == [1, 0]:
        (x, most_x), (y, most_y) = map(read, term.args[0].args)
        return (x + y * -1) / 2 ** max(64, max(most_x, most_y - 1).bit_length()) * -1, 1
    bits, full = len(term), 2 ** len(term) - 1
    constant = next((it.args[0] for it in term.args if getattr(it, "op", "") == "BVV"), None)
    parts = [read(it) for it in term.args if hasattr(it, "op")]
    others = [read(it) for it in term.args if getattr(it, "op", "BVV") != "BVV"]
    total, bound = sum((form for form, _ in parts), Form()), sum(most for _, most in parts)
    match term.op, others:
        case "BVV", _:
            return Form() + term.args[0], term.args[0]
        case "BVS", _ if full == DIGIT:
            return Form([(term.args[0], 1)]), full
        case "ZeroExt", _:
            return parts[0]
        case "Extract", _:
            return cut(*parts[0], term.args[1], term.args[0] + 1)
        case "Concat", _:
            places = [(*part, 2 ** sum(map(len, term.args[i + 1 :]))) for i, part in enumerate(parts)]
            return sum((form * at for form, _, at in places), Form()), sum(most * at for _, most, at in places)
        case "__add__", _:
            return cut(total, bound, 0, bits)
        case "__sub__", _:
            return (parts[0][0] * 2 + total * -1) % 2**bits, full
        case "__mul__", [(form, most)] if len(parts) == 2 and constant is not None:
            return cut(form * constant, most * constant, 0, bits)
        case "__lshift__", [(form, most)] if term.args[1].op == "BVV" and constant is not None:
            return cut(form * 2**constant, most << constant, 0, bits)
        case "LShR", [(form, most)] if term.args[1].op == "BVV" and constant is not None:
            return cut(form, most, constant, constant + bits)
        case "__and__", [(form, most)] if len(parts) == 2 and constant is not None:
            return masked(form, most, constant), min(most, constant)
        case "__xor__", _:
            uncancelled = {form: most for form, most in others if sum(it == form for it, _ in others) % 2}
            if len(uncancelled) <= 1 and len(parts) - len(others) <= 1:
                form, most = next(iter(uncancelled.items()), (Form(), 0))
                constant = constant or 0
                return form + constant + masked(form, most, constant) * -2, min(most + constant, full)
        case "__or__", _ if len(parts) == 2:
            (_, most), (upper, _) = sorted(parts, key=lambda part: part[1])
            if all(factor % 2 ** most.bit_length() == 0 for _, factor in upper):
                return total, min(bound, full)
    raise Refuted(f"there is no rule for {term.shallow_repr(max_depth=3)}")
