//! The multipliers that give a whole product at once, and the columns that collect their products.

use core::marker::PhantomData;
use core::num::Wrapping;
use core::ops::{Add, Sub};

use crate::arch::{Cpu, Scalar, Word};
use crate::checked::{Exact, check};

pub trait Multiplier: Copy {
    type Word: Word;
    /// A sum of products. `+` and `-` wrap, so only a finished column has to be in range.
    type Column: Copy + Add<Output = Self::Column> + Sub<Output = Self::Column>;

    const SIGNED: bool = false;
    const COLUMN_BITS: u32;

    fn mul_add(sum: Self::Column, a: Self::Word, b: Self::Word) -> Self::Column;
    /// A limb times a small constant, as a limb.
    fn scale(limb: Self::Word, factor: u64) -> Self::Word;

    fn widen(limb: Self::Word) -> Self::Column;
    fn narrow(column: Self::Column) -> Self::Word;
    fn shl(column: Self::Column, count: usize) -> Self::Column;
    fn shr(column: Self::Column, count: usize) -> Self::Column;
    /// A column times a small constant.
    fn times(column: Self::Column, factor: u64) -> Self::Column;

    #[inline(always)]
    fn zero(any: Self::Word) -> Self::Column {
        Self::widen(any.cpu().splat(0))
    }
}

/// 32×32 → 64 bits in each lane.
#[derive(Clone, Copy)]
pub struct Narrow<W, const SIGNED: bool>(PhantomData<W>);

pub type Unsigned32<W> = Narrow<W, false>;
pub type Signed32<W> = Narrow<W, true>;

impl<W: Word, const SIGNED: bool> Multiplier for Narrow<W, SIGNED> {
    type Word = W;
    type Column = W;

    const SIGNED: bool = SIGNED;
    const COLUMN_BITS: u32 = 64;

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

/// `word·factor` in all 64 bits, for a constant with at most three bits set.
#[inline(always)]
fn shift_and_add<W: Word>(word: W, factor: u64) -> W {
    check!((1..=3).contains(&factor.count_ones()));
    let (mut sum, mut rest) = (word.shl(factor.trailing_zeros() as usize), factor & (factor - 1));
    for _ in 0..2 {
        if rest != 0 {
            // Hidden, or the compiler makes a 64-bit product of it again, which is slow on vectors.
            sum = sum + word.shl(rest.trailing_zeros() as usize).opaque();
            rest &= rest - 1;
        }
    }
    sum
}

/// 64×64 → 128 bits, on one lane.
#[derive(Clone, Copy)]
pub struct Unsigned64;

impl Multiplier for Unsigned64 {
    type Word = Scalar;
    type Column = Wrapping<u128>;

    const COLUMN_BITS: u32 = 128;

    #[inline(always)]
    fn mul_add(sum: Self::Column, a: Scalar, b: Scalar) -> Self::Column {
        sum + Self::widen(a) * Self::widen(b)
    }

    #[inline(always)]
    fn scale(limb: Scalar, factor: u64) -> Scalar {
        u64::from(limb).times(factor).into()
    }

    #[inline(always)]
    fn widen(limb: Scalar) -> Self::Column {
        Wrapping(u64::from(limb).into())
    }

    #[inline(always)]
    fn narrow(column: Self::Column) -> Scalar {
        (column.0 as u64).into()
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
