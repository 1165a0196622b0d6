//! The word of one lane, and the token that every CPU has.

use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::barrier::opaque;
use super::table_column::TableColumn;
use super::unroll::inlined;
use super::word::{Cpu, Mask, Word};
use crate::checked::{Exact, check};

/// The word of every back end that is not a vector's.
#[derive(Clone, Copy, Debug)]
pub struct U64(pub u64);

/// It proves nothing, so anyone may make one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable;

impl Mask<U64> {
    /// The one way from a mask to a branch, for what is public by design: whether a key is valid,
    /// and facts about a peer's key.
    #[inline(always)]
    pub fn reveal(self) -> bool {
        let word = self.word().0;
        #[cfg(all(feature = "__valgrind", x86_kernels))]
        let word = super::valgrind::declassify(word);
        word != 0
    }
}

impl Cpu for Portable {
    type Word = U64;

    #[cfg(inlines_leaves)]
    #[inline]
    fn leaf<R>(self, mut work: impl FnMut() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> U64 {
        U64(value)
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> U64 {
        U64(value(0))
    }

    #[inline(always)]
    fn picker(self, index: U64) -> impl Fn(&TableColumn) -> U64 {
        #[cfg(all(x86_kernels, target_feature = "sse2", not(unoptimized)))]
        let pick = super::sse2::picker(index.0);
        #[cfg(not(all(x86_kernels, target_feature = "sse2", not(unoptimized))))]
        let pick = TableColumn::picker(index.0);
        inlined!(move |column: &TableColumn| U64(pick(column)))
    }
}

macro_rules! operators {
    ($($name:ident :: $method:ident = |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl $name for U64 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($value)
            }
        }
    )*};
}

operators! {
    Add::add = |a, b| a.wrapping_add(b);
    Sub::sub = |a, b| a.wrapping_sub(b);
    BitAnd::bitand = |a, b| a & b;
    BitOr::bitor = |a, b| a | b;
    BitXor::bitxor = |a, b| a ^ b;
}

impl Word for U64 {
    type Cpu = Portable;
    const LANES: usize = 1;

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn lane(self, _: usize) -> u64 {
        self.0
    }

    #[inline(always)]
    fn shl(self, count: usize) -> Self {
        Self(self.0 << count)
    }

    #[inline(always)]
    fn shr(self, count: usize) -> Self {
        Self(self.0 >> count)
    }

    #[inline(always)]
    fn sar(self, count: usize) -> Self {
        Self((self.0 as i64 >> count) as u64)
    }

    #[cfg_attr(not(checked), inline(always))]
    fn mul_u32(self, other: Self) -> Self {
        check!((self.0 | other.0) >> 32 == 0, "a factor does not fit a u32");
        Self((self.0 as u32 as u64).times(other.0 as u32 as u64))
    }

    #[cfg_attr(not(checked), inline(always))]
    fn mul_i32(self, other: Self) -> Self {
        let (a, b) = (self.0 as i32 as i64, other.0 as i32 as i64);
        check!([a as u64, b as u64] == [self.0, other.0], "a factor does not fit an i32");
        Self(a.times(b) as u64)
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        let difference = self.0 ^ other.0;
        // Hidden half way, or the compiler sees a comparison and may branch on it.
        Self((opaque(difference | difference.wrapping_neg()) >> 63).wrapping_sub(1))
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self(opaque(self.0))
    }
}
