//! The words on which the library's code runs. Each method only names its instruction.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
use std::panic::Location;

use ladderdh::__internals::arch::{self, Cpu, FloatWord, Quad, Word, Word52};
use ladderdh::__internals::field::widening::{Unsigned64, WideningMultiplier};

use super::rules::Instruction::{self, *};
use super::rules::Type::{Signed, Unsigned};
use super::session::{self, LANES, Lanes};

/// Lanes of 64 bits. The library orders some of its work by the number of registers.
#[derive(Clone, Copy)]
pub struct Symbolic<const REGISTERS: usize = { usize::MAX }>(pub Lanes);

/// Lanes of 32 bits, as NEON's limbs are.
#[derive(Clone, Copy)]
pub struct Symbolic32(pub Lanes);

/// The columns of the 64-bit multiplier.
#[derive(Clone, Copy)]
pub struct Symbolic128(pub Lanes);

#[derive(Clone, Copy)]
pub struct Token<const REGISTERS: usize = { usize::MAX }>;

#[track_caller]
#[inline(never)]
fn apply(instruction: Instruction, width: i64, operands: &[Lanes]) -> Lanes {
    let place = Location::caller();
    session::with(|session| {
        Lanes::new(|i| {
            session.apply(
                instruction,
                width,
                operands.iter().map(|word| word.get(i)).collect(),
                place,
            )
        })
    })
}

/// Defines methods that are one instruction on lanes of `$width` bits.
macro_rules! instructions {
    ($width:literal: $($method:ident($($operand:ident),* $(; $argument:ident: $type:ty)?) = $instruction:expr;)*) => {$(
        #[track_caller]
        #[inline(never)]
        fn $method(self $(, $operand: Self)* $(, $argument: $type)?) -> Self {
            Self(apply($instruction, $width, &[self.0 $(, $operand.0)*]))
        }
    )*};
}

macro_rules! operators {
    ($width:literal, $generics:tt $word:ty: $($name:ident::$method:ident = $instruction:expr),*) => {
        $(operators!(@ $width, $generics $word: $name::$method = $instruction);)*
    };
    (@ $width:literal, [$($generics:tt)*] $word:ty: $name:ident::$method:ident = $instruction:expr) => {
        impl<$($generics)*> $name for $word {
            type Output = Self;

            instructions!($width: $method(other) = $instruction;);
        }
    };
}

operators!(64, [const R: usize] Symbolic<R>: Add::add = Add, Sub::sub = Sub, BitAnd::bitand = And, BitOr::bitor = Or, BitXor::bitxor = Xor);
operators!(32, [] Symbolic32: Add::add = Add, Sub::sub = Sub, BitAnd::bitand = And, BitXor::bitxor = Xor);
operators!(128, [] Symbolic128: Add::add = Add, Sub::sub = Sub);

#[inline(never)]
fn constants(values: [u64; LANES]) -> Lanes {
    let place = Location::caller();
    session::with(|session| {
        Lanes::new(|i| session.apply(Constant(values[i] as i64), 64, vec![], place))
    })
}

impl<const R: usize> Cpu for Token<R> {
    type Word = Symbolic<R>;

    #[inline(never)]
    fn enter<T>(self, mut work: impl FnMut() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn splat(self, value: u64) -> Symbolic<R> {
        Symbolic(constants([value; LANES]))
    }

    fn word(self, value: impl Fn(usize) -> u64) -> Symbolic<R> {
        Symbolic(constants([value(0), value(1), value(2), value(3)]))
    }
}

impl<const R: usize> Word for Symbolic<R> {
    type Cpu = Token<R>;
    const LANES: usize = LANES;
    const REGISTERS: usize = R;

    fn cpu(self) -> Token<R> {
        Token
    }

    #[inline(never)]
    fn lane(self, index: usize) -> u64 {
        session::with(|session| {
            session.exits.push((index, self.0.get(index)));
            session.stand_ins.get(session.exits.len() - 1).copied().unwrap_or(0)
        })
    }

    fn opaque(self) -> Self {
        self
    }

    instructions! { 64:
        shl(; count: usize) = Shl(within(count, 64));
        shr(; count: usize) = Shr(within(count, 64));
        sar(; count: usize) = Sar(within(count, 64));
        mul_u32(other) = Mul(Unsigned(32));
        mul_i32(other) = Mul(Signed(32));
        equal(other) = Equal;
        blend(if_set, if_clear) = Blend;
    }
}

/// CPUs differ in what a longer shift does.
fn within(count: usize, width: usize) -> i64 {
    assert!(count < width, "a lane of {width} bits is shifted by {count}");
    count as i64
}

impl<const R: usize> Word52 for Symbolic<R> {
    #[track_caller]
    #[inline(never)]
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        self + Self(apply(MulLow52, 64, &[a.0, b.0]))
    }

    #[track_caller]
    #[inline(never)]
    fn mul_add_high(self, a: Self, b: Self) -> Self {
        self + Self(apply(MulHigh52, 64, &[a.0, b.0]))
    }
}

impl<const R: usize> FloatWord for Symbolic<R> {
    instructions! { 64:
        float_add(other) = FloatAdd;
        float_sub(other) = FloatSub;
        float_mul(other) = FloatMul;
        float_mul_add(a, b) = FloatMulAdd;
        float_mul_sub(a, b) = FloatMulSub;
    }
}

impl<const R: usize> Quad for Symbolic<R> {
    #[inline(never)]
    fn shuffle(self, order: [usize; 4]) -> Self {
        Self(Lanes::new(|i| self.0.get(order[i])))
    }

    #[inline(never)]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Self(Lanes::new(|i| if from_other[i] { other } else { self }.0.get(i)))
    }
}

impl arch::Limb for Symbolic32 {
    type Word = Symbolic;
    const BITS: usize = 32;
    const REGISTERS: usize = 32;

    #[track_caller]
    #[inline(never)]
    fn narrow(word: Symbolic) -> Self {
        Self(apply(Truncate, 64, &[word.0]))
    }

    #[track_caller]
    #[inline(never)]
    fn widen(self) -> Symbolic {
        Symbolic(apply(Extend(Signed(32)), 32, &[self.0]))
    }

    /// The default widens the limb for nothing, and so would ask that it fit an `i32`.
    fn token(self) -> Token {
        Token
    }

    instructions! { 32:
        shl(; count: usize) = Shl(within(count, 32));
        shr(; count: usize) = Shr(within(count, 32));
        sar(; count: usize) = Sar(within(count, 32));
        scale(; factor: u64) = Scale(factor);
        blend(if_set, if_clear) = Blend;
    }

    #[inline(never)]
    fn low_bits(self, count: usize) -> Self {
        self & self.constant((1 << count) - 1)
    }

    fn opaque(self) -> Self {
        self
    }

    fn shuffle(self, order: [usize; 4]) -> Self {
        Self(<Symbolic as Quad>::shuffle(Symbolic(self.0), order).0)
    }

    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Self(<Symbolic as Quad>::merge(Symbolic(self.0), Symbolic(other.0), from_other).0)
    }

    #[track_caller]
    #[inline(never)]
    fn mul_add<const SIGNED: bool>(self, other: Self, sum: Symbolic) -> Symbolic {
        let kind = if SIGNED { Signed(32) } else { Unsigned(32) };
        sum + Symbolic(apply(Mul(kind), 32, &[self.0, other.0]))
    }
}

/// Stands for [`Unsigned64`], which is not generic: it is Rust's own `u64` and `u128`.
#[derive(Clone, Copy)]
pub struct SymbolicUnsigned64;

impl WideningMultiplier for SymbolicUnsigned64 {
    type Limb = Symbolic;
    type Column = Symbolic128;

    const SIGNED: bool = Unsigned64::SIGNED;

    #[track_caller]
    fn mul_add(sum: Symbolic128, a: Symbolic, b: Symbolic) -> Symbolic128 {
        sum + Symbolic128(apply(Mul(Unsigned(64)), 64, &[a.0, b.0]))
    }

    fn scale(limb: Symbolic, factor: u64) -> Symbolic {
        Symbolic(apply(Scale(factor), 64, &[limb.0]))
    }

    #[track_caller]
    fn widen(limb: Symbolic) -> Symbolic128 {
        Symbolic128(apply(Extend(Unsigned(64)), 64, &[limb.0]))
    }

    fn narrow(column: Symbolic128) -> Symbolic {
        Symbolic(apply(Truncate, 128, &[column.0]))
    }

    fn shl(column: Symbolic128, count: usize) -> Symbolic128 {
        Symbolic128(apply(Shl(within(count, 128)), 128, &[column.0]))
    }

    #[track_caller]
    fn shr(column: Symbolic128, count: usize) -> Symbolic128 {
        Symbolic128(apply(Shr(within(count, 128)), 128, &[column.0]))
    }

    fn times(column: Symbolic128, factor: u64) -> Symbolic128 {
        Symbolic128(apply(Scale(factor), 128, &[column.0]))
    }

    fn constant(_: Symbolic, value: i64) -> Symbolic128 {
        Symbolic128(constants([value as u64; LANES]))
    }
}
