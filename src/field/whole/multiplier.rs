//! The multipliers that give a whole product at once, and the columns that collect their products.

use core::marker::PhantomData;
use core::num::Wrapping;
use core::ops::{Add, Sub};

use crate::arch::unroll::unroll;
use crate::arch::{Cpu, U64, Word};
use crate::checked::Exact;
use crate::field::limbs::Bound;

pub trait WholeMultiplier: Copy + 'static {
    type Word: Word;
    /// A sum of products. `+` and `-` wrap, so only a finished column has to be in range.
    type Column: Copy + Add<Output = Self::Column> + Sub<Output = Self::Column>;

    const SIGNED: bool = false;
    /// What it takes as a factor.
    const FACTOR: Bound;
    /// What a column holds when it is carried.
    const COLUMN: Bound;

    fn mul_add(sum: Self::Column, a: Self::Word, b: Self::Word) -> Self::Column;
    /// A limb times a small constant, as a limb.
    fn scale(limb: Self::Word, factor: u64) -> Self::Word;

    fn widen(limb: Self::Word) -> Self::Column;
    fn narrow(column: Self::Column) -> Self::Word;
    fn shl(column: Self::Column, count: usize) -> Self::Column;
    fn shr(column: Self::Column, count: usize) -> Self::Column;
    /// A column times a constant in 1..256.
    fn times(column: Self::Column, factor: u64) -> Self::Column;

    #[inline(always)]
    fn zero(any: Self::Word) -> Self::Column {
        Self::widen(any.cpu().splat(0))
    }
}

/// 32×32 → 64 bits in each lane.
#[derive(Clone, Copy)]
pub struct Multiplier32<W, const SIGNED: bool>(PhantomData<W>);

pub type Unsigned32<W> = Multiplier32<W, false>;
pub type Signed32<W> = Multiplier32<W, true>;

impl<W: Word, const SIGNED: bool> WholeMultiplier for Multiplier32<W, SIGNED> {
    type Word = W;
    type Column = W;

    const SIGNED: bool = SIGNED;
    const FACTOR: Bound = Bound::bits(32).offset(if SIGNED { -(1 << 31) } else { 0 });
    const COLUMN: Bound = Bound::bits(64);

    #[inline(always)]
    fn mul_add(sum: W, a: W, b: W) -> W {
        if SIGNED { sum.mul_add_i32(a, b) } else { sum.mul_add_u32(a, b) }
    }

    #[inline(always)]
    fn scale(limb: W, factor: u64) -> W {
        Self::mul_add(Self::zero(limb), limb, limb.cpu().splat(factor))
    }

    #[inline(always)]
    fn widen(limb: W) -> W {
        limb
    }

    #[inline(always)]
    fn narrow(column: W) -> W {
        column
    }

    #[inline(always)]
    fn shl(column: W, count: usize) -> W {
        column.shl(count)
    }

    #[inline(always)]
    fn shr(column: W, count: usize) -> W {
        column.shr(count)
    }

    #[inline(always)]
    fn times(column: W, factor: u64) -> W {
        shift_and_add(column, factor)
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

impl WholeMultiplier for Unsigned64 {
    type Word = U64;
    type Column = Wrapping<u128>;

    const FACTOR: Bound = Bound::bits(64);
    /// A `Bound` cannot hold the last two bits, and no field needs them.
    const COLUMN: Bound = Bound::bits(126);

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
}
