//! What holds one limb of each lane.

use core::ops::{Add, BitAnd, BitXor, Sub};

use super::word::{Cpu, Quad, Word};

/// The lanes of a [`Word`], perhaps cut to 32 bits so that one register holds twice as many. Each
/// word is its own limb. The methods are as the word's.
pub trait Limb:
    Copy
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    type Word: Word;
    /// The bits of a lane, with the sign.
    const BITS: usize;
    const REGISTERS: usize;

    /// Keeps the lowest [`BITS`](Self::BITS) of each lane.
    fn narrow(word: Self::Word) -> Self;
    /// Keeps the sign.
    fn widen(self) -> Self::Word;

    fn shl(self, count: usize) -> Self;
    fn shr(self, count: usize) -> Self;
    fn sar(self, count: usize) -> Self;
    fn low_bits(self, count: usize) -> Self;
    fn opaque(self) -> Self;
    fn blend(self, if_set: Self, if_clear: Self) -> Self;
    fn shuffle(self, order: [usize; 4]) -> Self
    where
        Self::Word: Quad;
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self
    where
        Self::Word: Quad;

    /// `sum + self·other`, for factors that fit a `u32`, or if `SIGNED` an `i32`.
    fn mul_add<const SIGNED: bool>(self, other: Self, sum: Self::Word) -> Self::Word;
    /// The same without a sum.
    #[inline(always)]
    fn mul<const SIGNED: bool>(self, other: Self) -> Self::Word {
        self.mul_add::<SIGNED>(other, self.token().splat(0))
    }

    /// [`narrow`](Self::narrow) for a finished column, which then need not stay in registers.
    #[inline(always)]
    fn of_column(column: Self::Word) -> Self {
        Self::narrow(column)
    }

    /// `self` times a constant below 256, where the result fits a `u32`.
    fn scale(self, factor: u64) -> Self;

    #[inline(always)]
    fn token(self) -> <Self::Word as Word>::Cpu {
        self.widen().cpu()
    }

    /// `value` in every lane.
    #[inline(always)]
    fn constant(self, value: i64) -> Self {
        Self::narrow(self.token().splat(value as u64))
    }
}

macro_rules! as_the_word {
    ($($bound:ident::$name:ident($($argument:ident: $type:ty),*) $(where $quad:ident)?;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> Self $(where W: $quad)? {
            $bound::$name(self, $($argument),*)
        }
    )*};
}

impl<W: Word> Limb for W {
    type Word = W;
    const BITS: usize = 64;
    const REGISTERS: usize = <W as Word>::REGISTERS;

    #[inline(always)]
    fn narrow(word: W) -> W {
        word
    }

    #[inline(always)]
    fn widen(self) -> W {
        self
    }

    as_the_word! {
        Word::shl(count: usize);
        Word::shr(count: usize);
        Word::sar(count: usize);
        Word::low_bits(count: usize);
        Word::opaque();
        Word::blend(if_set: W, if_clear: W);
        Quad::shuffle(order: [usize; 4]) where Quad;
        Quad::merge(other: W, from_other: [bool; 4]) where Quad;
    }

    #[inline(always)]
    fn mul_add<const SIGNED: bool>(self, other: W, sum: W) -> W {
        if SIGNED { sum.mul_add_i32(self, other) } else { sum.mul_add_u32(self, other) }
    }

    #[inline(always)]
    fn scale(self, factor: u64) -> W {
        self.cpu().splat(0).mul_add_u32(self, self.cpu().splat(factor))
    }
}
