"""What each function in the subject's `bytes.rs` promises. A line of input names one, and its constants."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import z3
from claripy import BVV, ULE, ULT, And, Concat, If, LShR, Not, Or, ite_cases, true
from claripy.ast import BV, Bool
from linear import Form, read

from engine import Program, Refuted, load, require, unknown

UINT = 576
ALWAYS = true()
# As the subject's `outcome` numbers them.
OK, LENGTH, LENGTH_OF_POINT, LOW_ORDER, SECRET_OUT_OF_RANGE = range(5)
INFINITY, PREFIX, COORDINATE_OUT_OF_RANGE, NOT_ON_CURVE, NO_SUCH_X = range(5, 10)


def uint(value: BV) -> BV:
    return value.zero_extend(UINT - len(value))


def join(*parts: BV) -> BV:
    """The parts as they lie in memory, one after another."""
    return Concat(*reversed(parts))


def mask(condition: Bool) -> BV:
    return If(condition, BVV(-1, 64), BVV(0, 64))


def outcome(cause: int, detail: BV | int = 0, found: BV | int = 0) -> BV:
    return join(*(BVV(0, 64) + word for word in (cause, detail, found)))


def in_range(value: BV, limit: int) -> Bool:
    return And(value != 0, ULT(value, limit))


def entry(column: BV, index: BV) -> BV:
    """Each 32 bytes of a column hold the low halves of four entries, and then their high halves."""
    halves = column.chop(32)[::-1]
    words = [join(halves[i // 4 * 8 + i % 4], halves[i // 4 * 8 + i % 4 + 4]) for i in range(16)]
    return ite_cases([(index[3:0] == i, words[i]) for i in range(15)], words[15])


# What these give for two integers of so many bits.
INTEGERS: dict[str, tuple[int, Callable[[BV, BV], BV]]] = {
    "plus": (UINT, lambda a, b: a + b),
    "reduce_once": (UINT - 1, lambda a, b: If(ULT(a, b), a, a - b)),
    "is_below": (UINT - 1, lambda a, b: mask(ULT(a, b))),
    "eq": (UINT, lambda a, b: mask(a == b)),
    "is_zero": (UINT, lambda a, _: mask(a == 0)),
    "is_odd": (UINT, lambda a, _: mask(a[0] == 1)),
}


@dataclass
class Claims:
    """Each public method after `prove` is the claim of that name, about the function at `address`."""

    program: Program
    address: int
    lanes: int = 1
    # The prime, the order, and the shape of the comb.
    p: int = 0
    n: int = 1
    rows: int = 0
    teeth: int = 0
    # The address of the curve's equation. An X curve has none.
    residue: int = 0
    # The lattice of the endomorphism, the bits of a part, and where the second part lies.
    a: int = 0
    b: int = 0
    top: int = 0
    place: int = 0

    def __post_init__(self) -> None:
        self.p_bits, self.key_bits = self.p.bit_length(), (self.p.bit_length() + 7) // 8 * 8
        self.is_x, self.cofactor = self.residue == 0, round(self.p / self.n)

    def prove(self, name: str) -> None:
        if name in INTEGERS:
            a, b = (uint(unknown(INTEGERS[name][0])) for _ in range(2))
            return self._gives(INTEGERS[name][1](a, b), a, b)
        getattr(self, name)()

    def _gives(self, expected: BV, *operands: BV | int, given: Bool = ALWAYS) -> None:
        found = self.program.call(self.address, len(expected), operands, given)
        require(given, found == expected, "its result is not the promised one")

    def _clamp(self, secret: BV) -> BV:
        return uint(secret) & (2 ** (self.p_bits - 1) - self.cofactor) | 2 ** (self.p_bits - 1)

    def _big_endian(self, value: BV) -> BV:
        return value[self.key_bits - 1 : 0].reversed

    def _uncompressed(self, x: BV, y: BV) -> BV:
        return join(BVV(4, 8), self._big_endian(x), self._big_endian(y))

    def scalar(self) -> None:
        secret = unknown(self.key_bits)
        if self.is_x:
            return self._gives(self._clamp(secret), secret)
        k = uint(secret.reversed)
        self._gives(If(k[0] == 1, k, self.n - k), secret, given=in_range(k, self.n))

    def comb_signs(self) -> None:
        k = odd = unknown(UINT)
        given = And(k[0] == 1, ULT(k, self.n))
        if self.is_x:
            k, given = self._clamp(k), ALWAYS
            reduced = LShR(k, self.cofactor.bit_length() - 1)
            odd = If(reduced[0] == 1, reduced, reduced + self.n)
        terms, idle = 4 * self.rows, 4 * (-self.rows % self.teeth)
        signs = LShR(odd, 1) + 2 ** (terms - 1)
        require(given, And(ULT(signs, 2**terms), 2 * signs - (2**terms - 1) == odd), "the comb is too short")
        self._gives((2 * signs + 1) << idle, k, given=given)

    def point(self) -> None:
        x, y = unknown(self.key_bits), unknown(self.key_bits)
        if self.is_x:
            return self._gives(join(uint(x[self.p_bits - 1 : 0]), BVV(0, UINT)), x)
        self._gives(join(uint(x), uint(y)), self._uncompressed(x, y))

    def _writes(self, encode: Callable[[BV, BV], BV]) -> None:
        secret, x, y = unknown(self.key_bits), unknown(UINT), unknown(UINT)
        if self.is_x:
            return self._gives(x[self.key_bits - 1 : 0], secret, x, y)
        self._gives(encode(x, If(secret.reversed[0] == 1, y, self.p - y)), secret, x, y)

    def write_public(self) -> None:
        self._writes(self._uncompressed)

    def write_shared(self) -> None:
        if self.p != 2**256 - 2**32 - 977:
            return self._writes(lambda x, _: self._big_endian(x))
        self._writes(lambda x, y: join(self._uncompressed(x, y), 2 + (y[7:0] & 1), self._big_endian(x)))

    def check_secret(self) -> None:
        secret = unknown(self.key_bits)
        is_good = ALWAYS if self.is_x else in_range(secret.reversed, self.n)
        self._gives(If(is_good, outcome(OK), outcome(SECRET_OUT_OF_RANGE)), secret)

    def check_shared(self) -> None:
        shared = unknown(self.key_bits)
        self._gives(If(And(self.is_x, shared == 0), outcome(LOW_ORDER), outcome(OK)), shared)

    def decode_public(self) -> None:
        size, length, key = self.key_bits // 8, unknown(64), unknown(self.key_bits)
        if not self.is_x:
            self._decode_point(1 + size)
            self._decode_point(full := 1 + 2 * size)
            refusal = If(And(length == 1, key[7:0] == 0), outcome(INFINITY), outcome(LENGTH_OF_POINT, full, length))
            return self._gives(refusal, key, length, given=And(length != 1 + size, length != full))
        self._gives(outcome(LENGTH, size, length), key, length, given=length != size)
        found = self.program.call(self.address, 192 + UINT + len(key), (key, size), ALWAYS)
        require(ALWAYS, And(found[191:0] == outcome(OK), found[: 192 + UINT] == key), "it changes the key")

    def _decode_point(self, length: int) -> None:
        prefix, x, y = unknown(8), uint(unknown(self.key_bits)), uint(unknown(self.key_bits))
        residue, root, has_root = unknown(UINT), unknown(UINT), unknown(64)
        is_compressed = length == 1 + self.key_bits // 8

        def equation(state: Any) -> None:
            """It gives `residue` for just these coordinates. For any others it may give anything."""
            has_y = state.regs.rdx == 0 if is_compressed else load(state, state.regs.rdx, UINT) == y
            is_asked = And(load(state, state.regs.rsi, UINT) == x, has_y)
            state.memory.store(state.regs.rdi, If(is_asked, residue, unknown(UINT)), endness="Iend_LE")

        self.program.replace(self.residue, equation)
        encoded = join(prefix, self._big_endian(x), self._big_endian(y))[8 * length - 1 : 0]
        given = And(ULT(residue, self.p), in_range(root, self.p))
        found = self.program.call(
            self.address, 200 + UINT + 2 * self.key_bits, (encoded, length, root, has_root), given
        )
        verdict, square, public = found[191:0], found[191 + UINT : 192], found[: 192 + UINT]
        if is_compressed:
            y = If(root[0] == prefix[0], root, self.p - root)
            has_prefix, last = Or(prefix == 2, prefix == 3), (has_root == 0, outcome(NO_SUCH_X))
        else:
            has_prefix, last = prefix == 4, (residue != 0, outcome(NOT_ON_CURVE))
        are_reduced = And(ULT(x, self.p), ULT(y, self.p))
        refusals = [(Not(has_prefix), outcome(PREFIX, prefix.zero_extend(56)))]
        refusals += [(Not(are_reduced), outcome(COORDINATE_OUT_OF_RANGE)), last]
        require(given, verdict == ite_cases(refusals, outcome(OK)), f"it misjudges {length} bytes")
        require(And(given, verdict == outcome(OK)), public == self._uncompressed(x, y), "it stores another point")
        if is_compressed:
            require(And(given, has_prefix, are_reduced), square == residue, "it takes the root of something else")

    def _parts(self, k: Any) -> list[Any]:
        """(k, 0) less a point of the lattice, where `/` rounds down."""
        a, b = self.a, self.b
        above = [k * factor / 2 ** self.n.bit_length() + 1 for factor in (a, b)]
        c1, c2 = (it + (it + parity % 2) % 2 for it, parity in zip(above, (a + b, a)))
        return [k + c1 * -a + c2 * -(a + b), c1 * b + c2 * -a]

    def split(self) -> None:
        a, b, n, k = self.a, self.b, self.n, z3.Int("k")
        root, largest, solver = a * pow(b, -1, n), 2 * (2 * a + b), z3.Solver()
        solver.add(k > 0, k < n, k % 2 == 1, z3.Or([z3.Or(it % 2 == 0, z3.Abs(it) > largest) for it in self._parts(k)]))
        if (a + b + a * root) % n or largest >> self.top or solver.check() != z3.unsat:
            raise Refuted("the parts are not odd and short, or do not make up the scalar")
        scalar = join(*(unknown(32) for _ in range(0, n.bit_length(), 32)))
        found = self.program.call(self.address, UINT, (uint(scalar),), ALWAYS)
        signs = [found[at + self.top : at] for at in (0, self.place)]
        require(ALWAYS, found == uint(signs[0]) | uint(signs[1]) << self.place, "it sets other bits")
        for sign, part in zip(signs, self._parts(read(scalar)[0])):
            if (read(sign)[0] + part * -1 + 2**self.top) % 2 ** (self.top + 1) != Form():
                raise Refuted("a part is wrong")

    def lengthen(self) -> None:
        k = unknown(UINT)
        self._gives(2 * If(ULE(k, self.n // 2), k + 3 * self.n, k + 2 * self.n), k, given=ULT(k, self.n))

    def plain(self) -> None:
        column, indices = unknown(1024), [unknown(64) for _ in range(8)]
        self._gives(join(*(entry(column, index) for index in indices[: self.lanes])), column, join(*indices))

    sse2 = avx2 = plain

    def set(self) -> None:
        column, word, other = unknown(1024), unknown(64), unknown(4)
        for index in range(16):
            given = entry(column, BVV(index, 4)) == 0
            found = entry(self.program.call(self.address, 1024, (column, index, word), given), other)
            require(given, found == If(other == index, word, entry(column, other)), f"entry {index} is misplaced")

    def select(self) -> None:
        a, b, bit = unknown(UINT), unknown(UINT), unknown(64)
        self._gives(If(bit[0] == 1, a, b), a, b, bit)

    def truncate(self) -> None:
        a, count = unknown(UINT), unknown(64)
        self._gives(a & ~(BVV(-1, UINT) << uint(count)), a, count, given=ULE(count, UINT))

    def _reads_bits(self, values: list[BV], *operands: BV | int) -> None:
        shift, count = unknown(6).zero_extend(58), unknown(64)
        for start in range(0, UINT, 64):
            pairs = [value.zero_extend(64)[start + 127 : start].chop(64) for value in values]
            fields = [(LShR(low, shift) | high << 64 - shift) & ~(BVV(-1, 64) << count) for high, low in pairs]
            fits = And(in_range(count, 65), ULE(start + shift + count, UINT))
            self._gives(join(*fields), *operands, start + shift, count, given=fits)

    def bits(self) -> None:
        self._reads_bits([value := unknown(UINT)], value)

    def scalar_bits(self) -> None:
        for keys in range(1, self.lanes + 1):
            scalars = [unknown(UINT) for _ in range(keys)]
            self._reads_bits([scalars[min(lane, keys - 1)] for lane in range(self.lanes)], join(*scalars), keys)


if __name__ == "__main__":
    program = Program(sys.argv[1])
    for line in sys.stdin:
        name, constants = line.split(": ")
        values = {key: int(value, 16) for key, value in (pair.split("=") for pair in constants.split())}
        try:
            Claims(program, **values).prove(name.split(", ")[1])
            print("proved", flush=True)
        except Refuted as why:
            print(why, flush=True)
