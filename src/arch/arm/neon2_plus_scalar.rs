//! Three lanes: two on NEON, and one in a general register. Each operation is an instruction for
//! either, so the two multipliers work at once even on a core that looks only a little ahead.
//!
//! As a [`Quad`], it lacks the last lane, which nothing may read.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::neon::{blend, neon};
use crate::arch::unroll::{array, word};
use crate::arch::{Cpu, Limb, Quad, U64, Word};

#[derive(Clone, Copy, Debug, Default)]
pub struct Neon2PlusScalar;

#[derive(Clone, Copy)]
pub struct Neon2PlusScalarWord(uint64x2_t, U64);

#[derive(Clone, Copy)]
pub struct Neon2PlusScalarLimb(uint32x2_t, u32);

/// Defines methods by an expression of intrinsics for the two lanes, and a plain one for the third.
macro_rules! on_both {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) = $pair:expr, $third:expr;)*) => {$(
        #[inline]
        fn $name($this $(, $argument: $type)*) -> Self {
            Self(neon!($pair), $third)
        }
    )*};
}

macro_rules! operators {
    ($($name:ident :: $method:ident = $wide:ident, $narrow:ident, $scalar:ident;)*) => {$(
        impl $name for Neon2PlusScalarWord {
            type Output = Self;

            on_both!(fn $method(self, other: Self) = $wide(self.0, other.0), self.1.$method(other.1););
        }

        impl $name for Neon2PlusScalarLimb {
            type Output = Self;

            on_both!(fn $method(self, other: Self) = $narrow(self.0, other.0), self.1.$scalar(other.1););
        }
    )*};
}

operators! {
    Add::add = vaddq_u64, vadd_u32, wrapping_add;
    Sub::sub = vsubq_u64, vsub_u32, wrapping_sub;
    BitAnd::bitand = vandq_u64, vand_u32, bitand;
    BitOr::bitor = vorrq_u64, vorr_u32, bitor;
    BitXor::bitxor = veorq_u64, veor_u32, bitxor;
}

impl Cpu for Neon2PlusScalar {
    type Word = Neon2PlusScalarWord;

    #[cfg(inlines_leaves)]
    #[inline]
    fn leaf<R>(self, mut work: impl FnMut() -> R) -> R {
        work()
    }

    #[inline]
    fn splat(self, value: u64) -> Neon2PlusScalarWord {
        Neon2PlusScalarWord(neon!(vdupq_n_u64(value)), U64(value))
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> Neon2PlusScalarWord {
        // SAFETY: both types are 16 plain bytes.
        Neon2PlusScalarWord(
            unsafe { transmute::<[u64; 2], uint64x2_t>([value(0), value(1)]) },
            U64(value(2)),
        )
    }
}

impl Word for Neon2PlusScalarWord {
    type Cpu = Neon2PlusScalar;
    const LANES: usize = 3;

    #[inline(always)]
    fn cpu(self) -> Neon2PlusScalar {
        Neon2PlusScalar
    }

    #[inline]
    fn lane(self, index: usize) -> u64 {
        // SAFETY: both types are 16 plain bytes.
        let [first, second] = unsafe { transmute::<uint64x2_t, [u64; 2]>(self.0) };
        [first, second, self.1.0][index]
    }

    on_both! {
        fn shl(self, count: usize) = vshlq_u64(self.0, vdupq_n_s64(count as i64)), Word::shl(self.1, count);
        fn shr(self, count: usize) = vshlq_u64(self.0, vdupq_n_s64(-(count as i64))), Word::shr(self.1, count);
        fn sar(self, count: usize) =
            vreinterpretq_u64_s64(vshlq_s64(vreinterpretq_s64_u64(self.0), vdupq_n_s64(-(count as i64)))),
            Word::sar(self.1, count);
        fn equal(self, other: Self) = vceqq_u64(self.0, other.0), self.1.equal(other.1);
    }

    #[inline]
    fn mul_u32(self, other: Self) -> Self {
        Neon2PlusScalarLimb::narrow(self).mul::<false>(Neon2PlusScalarLimb::narrow(other))
    }

    #[inline]
    fn mul_i32(self, other: Self) -> Self {
        Neon2PlusScalarLimb::narrow(self).mul::<true>(Neon2PlusScalarLimb::narrow(other))
    }

    #[inline]
    fn opaque(mut self) -> Self {
        // SAFETY: the assembly is empty. It is not `pure`, so that it also keeps its place.
        unsafe {
            asm!("/* {0:v} {1} */", inout(vreg) self.0, inout(reg) self.1.0, options(nomem, nostack, preserves_flags));
        }
        self
    }

    #[inline]
    fn blend(self, if_set: Self, if_clear: Self) -> Self {
        Self(blend!(self.0, if_set.0, if_clear.0), Word::blend(self.1, if_set.1, if_clear.1))
    }
}

impl Quad for Neon2PlusScalarWord {
    #[inline]
    fn shuffle(self, order: [usize; 4]) -> Self {
        word!(Neon2PlusScalar, lane => self.lane(order[lane]))
    }

    #[inline]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        word!(Neon2PlusScalar, lane => if from_other[lane] { other } else { self }.lane(lane))
    }
}

/// A widening product in the two lanes, and apart from that in the third, so that the compiler can drop
/// one that nothing reads. Left to itself it takes the 64-bit multiplier, which is three times as slow.
macro_rules! products {
    ($pair:literal, $third:literal, $a:ident, $b:ident, $direction:ident, $pair_sum:ident, $third_sum:ident) => {
        // SAFETY: each writes only its operand.
        unsafe {
            asm!(
                concat!($pair, " {:v}.2d, {:v}.2s, {:v}.2s"), $direction(vreg) $pair_sum, in(vreg) $a.0, in(vreg) $b.0,
                options(pure, nomem, nostack, preserves_flags),
            );
            asm!($third, $direction(reg) $third_sum, in(reg) $a.1, in(reg) $b.1, options(pure, nomem, nostack, preserves_flags));
        }
    };
}

impl Limb for Neon2PlusScalarLimb {
    type Word = Neon2PlusScalarWord;
    const BITS: usize = 32;
    const REGISTERS: usize = 28;

    #[inline]
    fn narrow(Neon2PlusScalarWord(pair, third): Neon2PlusScalarWord) -> Self {
        Self(neon!(vmovn_u64(pair)), third.0 as u32)
    }

    #[inline]
    fn widen(self) -> Neon2PlusScalarWord {
        let pair = neon!(vreinterpretq_u64_s64(vmovl_s32(vreinterpret_s32_u32(self.0))));
        Neon2PlusScalarWord(pair, U64(self.1 as i32 as u64))
    }

    on_both! {
        fn shl(self, count: usize) = vshl_u32(self.0, vdup_n_s32(count as i32)), self.1 << count;
        fn shr(self, count: usize) = vshl_u32(self.0, vdup_n_s32(-(count as i32))), self.1 >> count;
        fn sar(self, count: usize) =
            vreinterpret_u32_s32(vshl_s32(vreinterpret_s32_u32(self.0), vdup_n_s32(-(count as i32)))),
            (self.1 as i32 >> count) as u32;
        fn low_bits(self, count: usize) = vand_u32(self.0, vdup_n_u32((1 << count) - 1)), self.1 & ((1 << count) - 1);
        fn scale(self, factor: u64) =
            vmul_u32(self.0, self.constant(factor as i64).opaque().0), self.1.wrapping_mul(factor as u32);
    }

    #[inline]
    fn opaque(mut self) -> Self {
        // SAFETY: the assembly is empty.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags));
            asm!("/* {0:w} */", inout(reg) self.1, options(pure, nomem, nostack, preserves_flags));
        }
        self
    }

    #[inline]
    fn blend(self, if_set: Self, if_clear: Self) -> Self {
        Self(blend!(self.0, if_set.0, if_clear.0), if_clear.1 ^ (self.1 & (if_set.1 ^ if_clear.1)))
    }

    #[inline]
    fn shuffle(self, order: [usize; 4]) -> Self {
        Self::from_lanes(array!(lane => self.lanes()[order[lane]]))
    }

    #[inline]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Self::from_lanes(array!(lane => if from_other[lane] { other } else { self }.lanes()[lane]))
    }

    #[inline]
    fn mul_add<const SIGNED: bool>(
        self,
        other: Self,
        sum: Neon2PlusScalarWord,
    ) -> Neon2PlusScalarWord {
        let Neon2PlusScalarWord(mut pair, U64(mut third)) = sum;
        match SIGNED {
            true => {
                products!("smlal", "smaddl {0}, {1:w}, {2:w}, {0}", self, other, inout, pair, third)
            }
            false => {
                products!("umlal", "umaddl {0}, {1:w}, {2:w}, {0}", self, other, inout, pair, third)
            }
        }
        Neon2PlusScalarWord(pair, U64(third))
    }

    #[inline]
    fn mul<const SIGNED: bool>(self, other: Self) -> Neon2PlusScalarWord {
        let (pair, third);
        match SIGNED {
            true => {
                products!("smull", "smull {0}, {1:w}, {2:w}", self, other, lateout, pair, third)
            }
            false => {
                products!("umull", "umull {0}, {1:w}, {2:w}", self, other, lateout, pair, third)
            }
        }
        Neon2PlusScalarWord(pair, U64(third))
    }
}

impl Neon2PlusScalarLimb {
    #[inline]
    fn lanes(self) -> [u32; 3] {
        // SAFETY: both types are 8 plain bytes.
        let [first, second] = unsafe { transmute::<uint32x2_t, [u32; 2]>(self.0) };
        [first, second, self.1]
    }

    #[inline]
    fn from_lanes([first, second, third]: [u32; 3]) -> Self {
        // SAFETY: both types are 8 plain bytes.
        Self(unsafe { transmute::<[u32; 2], uint32x2_t>([first, second]) }, third)
    }
}
