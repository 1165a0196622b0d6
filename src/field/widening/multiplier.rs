//! The multipliers that give a whole product at once, and the columns that collect their products.

use core::marker::PhantomData;
use core::num::Wrapping;
use core::ops::{Add, Sub};

use crate::arch::unroll::unroll;
use crate::arch::{Cpu, Limb, U64, Word};
use crate::checked::Exact;

pub trait WideningMultiplier: Copy + 'static {
    type Limb: Limb;
    /// A sum of products. `+` and `-` wrap, so only a finished column has to be in range.
    type Column: Copy + Add<Output = Self::Column> + Sub<Output = Self::Column>;

    const SIGNED: bool = false;

    fn mul_add(sum: Self::Column, a: Self::Limb, b: Self::Limb) -> Self::Column;
    /// The same for a sum that may not have begun.
    #[inline(always)]
    fn accumulate(sum: Option<Self::Column>, a: Self::Limb, b: Self::Limb) -> Option<Self::Column> {
        Some(match sum {
            Some(sum) => Self::mul_add(sum, a, b),
            None => Self::mul(a, b),
        })
    }

    #[inline(always)]
    fn mul(a: Self::Limb, b: Self::Limb) -> Self::Column {
        Self::mul_add(Self::zero(a), a, b)
    }

    /// Twice a sum that may not have begun.
    #[inline(always)]
    fn doubled(sum: Option<Self::Column>) -> Option<Self::Column> {
        #[allow(clippy::manual_map, reason = "`map` need not be inlined")]
        match sum {
            Some(sum) => Some(Self::shl(sum, 1)),
            None => None,
        }
    }

    /// A limb times a small constant, as a limb.
    fn scale(limb: Self::Limb, factor: u64) -> Self::Limb;

    fn widen(limb: Self::Limb) -> Self::Column;
    fn narrow(column: Self::Column) -> Self::Limb;
    fn shl(column: Self::Column, count: usize) -> Self::Column;
    fn shr(column: Self::Column, count: usize) -> Self::Column;
    /// A column times a constant in 1..256.
    fn times(column: Self::Column, factor: u64) -> Self::Column;

    /// A column of `value`, which is not negative.
    fn constant(any: Self::Limb, value: i64) -> Self::Column;

    #[inline(always)]
    fn zero(any: Self::Limb) -> Self::Column {
        Self::constant(any, 0)
    }
}

/// 32×32 → 64 bits in each lane.
#[derive(Clone, Copy)]
pub struct Multiplier32<L, const SIGNED: bool>(PhantomData<L>);

pub type Unsigned32<L> = Multiplier32<L, false>;
pub type Signed32<L> = Multiplier32<L, true>;

impl<L: Limb, const SIGNED: bool> WideningMultiplier for Multiplier32<L, SIGNED> {
    type Limb = L;
    type Column = L::Word;

    const SIGNED: bool = SIGNED;

    #[inline(always)]
    fn mul_add(sum: L::Word, a: L, b: L) -> L::Word {
        a.mul_add::<SIGNED>(b, sum)
    }

    #[inline(always)]
    fn mul(a: L, b: L) -> L::Word {
        a.mul::<SIGNED>(b)
    }

    #[inline(always)]
    fn scale(limb: L, factor: u64) -> L {
        const { assert!(!SIGNED) };
        limb.scale(factor)
    }

    #[inline(always)]
    fn widen(limb: L) -> L::Word {
        limb.widen()
    }

    #[inline(always)]
    fn narrow(column: L::Word) -> L {
        L::of_column(column)
    }

    #[inline(always)]
    fn shl(column: L::Word, count: usize) -> L::Word {
        Word::shl(column, count)
    }

    #[inline(always)]
    fn shr(column: L::Word, count: usize) -> L::Word {
        Word::shr(column, count)
    }

    #[inline(always)]
    fn times(column: L::Word, factor: u64) -> L::Word {
        shift_and_add(column, factor)
    }

    #[inline(always)]
    fn constant(any: L, value: i64) -> L::Word {
        any.token().splat(value as u64)
    }
}

/// `word·factor` in all 64 bits, for a constant in 1..256.
#[inline(always)]
fn shift_and_add<W: Word>(word: W, factor: u64) -> W {
    let lowest = factor.trailing_zeros() as usize;
    let mut sum = word.shl(lowest);
    // Hidden, or the compiler makes a 64-bit product of it again, which is slow on vectors.
    unroll!(bit in 8 => if bit > lowest && factor >> bit & 1 == 1 { sum = sum + word.shl(bit).opaque() });
    sum
}

/// 64×64 → 128 bits, on one lane.
#[derive(Clone, Copy)]
pub struct Unsigned64;

impl WideningMultiplier for Unsigned64 {
    type Limb = U64;
    type Column = Wrapping<u128>;

    #[inline(always)]
    fn mul_add(sum: Self::Column, a: U64, b: U64) -> Self::Column {
        sum + Self::widen(a) * Self::widen(b)
    }

    #[inline(always)]
    fn scale(limb: U64, factor: u64) -> U64 {
        U64(limb.0.times(factor))
    }

    #[inline(always)]
    fn widen(limb: U64) -> Self::Column {
        Wrapping(limb.0 as u128)
    }

    #[inline(always)]
    fn narrow(column: Self::Column) -> U64 {
        U64(column.0 as u64)
    }

    #[inline(always)]
    fn shl(column: Self::Column, count: usize) -> Self::Column {
        column << count
    }

    #[inline(always)]
    fn shr(column: Self::Column, count: usize) -> Self::Column {
        column >> count
    }

    #[inline(always)]
    fn times(column: Self::Column, factor: u64) -> Self::Column {
        column * Wrapping(factor.into())
    }

    #[inline(always)]
    fn constant(_: U64, value: i64) -> Self::Column {
        Wrapping(value as u128)
    }
}
