//! Four lanes on NEON. A limb has 32 bits a lane and fills one register, which UMLAL and UMLAL2 read
//! as it is. A word, and so a column, takes two.
//!
//! The operations are not forced inline. The compiler then simplifies each once, before it inlines it.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use crate::arch::unroll::{array, inlined};
use crate::arch::{Cpu, Limb, Quad, TableColumn, Word, reread};

#[derive(Clone, Copy, Debug, Default)]
pub struct Neon;

#[derive(Clone, Copy)]
pub struct NeonWord([uint64x2_t; 2]);

#[derive(Clone, Copy)]
pub struct NeonLimb(uint32x4_t);

/// Runs intrinsics.
macro_rules! neon {
    ($body:expr) => {
        // SAFETY: this module is built only for targets with NEON, and no intrinsic in it touches memory.
        unsafe { $body }
    };
}

/// The word with `$value` in each of its two registers.
macro_rules! both {
    ($half:ident => $value:expr) => {
        NeonWord(array!($half => neon!($value)))
    };
}

/// The bits of `$if_set` where `$mask` has ones, and of `$if_clear` elsewhere. Given a mask that is
/// used more than once, the compiler makes three instructions of the intrinsic.
macro_rules! blend {
    ($mask:expr, $if_set:expr, $if_clear:expr) => {{
        let (mask, if_set, mut result) = ($mask, $if_set, $if_clear);
        // SAFETY: it writes only its operand.
        unsafe {
            asm!(
                "bit {:v}.16b, {:v}.16b, {:v}.16b",
                inout(vreg) result, in(vreg) if_set, in(vreg) mask,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }};
}

pub(super) use {blend, neon};

macro_rules! operators {
    ($($name:ident :: $method:ident = $wide:ident, $narrow:ident;)*) => {$(
        impl $name for NeonWord {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                both!(i => $wide(self.0[i], other.0[i]))
            }
        }

        impl $name for NeonLimb {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(neon!($narrow(self.0, other.0)))
            }
        }
    )*};
}

operators! {
    Add::add = vaddq_u64, vaddq_u32;
    Sub::sub = vsubq_u64, vsubq_u32;
    BitAnd::bitand = vandq_u64, vandq_u32;
    BitOr::bitor = vorrq_u64, vorrq_u32;
    BitXor::bitxor = veorq_u64, veorq_u32;
}

impl Cpu for Neon {
    type Word = NeonWord;

    #[cfg(inlines_leaves)]
    #[inline]
    fn leaf<R>(self, mut work: impl FnMut() -> R) -> R {
        work()
    }

    #[inline]
    fn splat(self, value: u64) -> NeonWord {
        both!(_half => vdupq_n_u64(value))
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> NeonWord {
        let lanes: [u64; 4] = array!(lane => value(lane));
        // SAFETY: both types are 32 plain bytes.
        NeonWord(unsafe { transmute::<[u64; 4], [uint64x2_t; 2]>(lanes) })
    }

    #[inline(always)]
    fn picker(self, index: NeonWord) -> impl Fn(&TableColumn) -> NeonWord {
        let places = bytes_in_column(index);
        inlined!(move |column: &TableColumn| NeonWord(look_up(column, places.0)))
    }
}

#[cfg(not(unoptimized))]
#[inline(always)]
pub(super) fn picker_for_one_lane(index: u64) -> impl Fn(&TableColumn) -> crate::arch::U64 {
    let places = bytes_in_column(Neon.splat(index)).0[0];
    inlined!(move |column: &TableColumn| {
        let [found] = look_up(column, [places]);
        crate::arch::U64(neon!(vgetq_lane_u64::<0>(found)))
    })
}

/// In the bytes of each lane, which of a column's bytes make up the entry at `index`.
#[inline(always)]
fn bytes_in_column(index: NeonWord) -> NeonWord {
    let first = Word::shl(Word::low_bits(index, 4) + (index & Neon.splat(0b1100)), 2);
    let spread =
        neon!(vreinterpretq_u8_u64(vcombine_u64(vdup_n_u64(0), vdup_n_u64(0x0808_0808_0808_0808))));
    both!(i => vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(first.0[i]), spread)))
        + Neon.splat(0x1312_1110_0302_0100)
}

/// TBL reaches 64 bytes, and gives zero for a place beyond them.
#[inline(always)]
fn look_up<const N: usize>(column: &TableColumn, places: [uint64x2_t; N]) -> [uint64x2_t; N] {
    // SAFETY: a column is 128 plain bytes, the target has NEON, and the assembly is empty.
    unsafe {
        // Both ends are kept in their place, or the compiler loads all columns first, and spills them.
        let [lower, upper] = transmute::<TableColumn, [uint8x16x4_t; 2]>(*reread(column));
        array!(i => {
            let places = vreinterpretq_u8_u64(places[i]);
            let from_upper = vqtbl4q_u8(upper, veorq_u8(places, vdupq_n_u8(64)));
            let mut found = vreinterpretq_u64_u8(vorrq_u8(vqtbl4q_u8(lower, places), from_upper));
            asm!("/* {0:v} */", inout(vreg) found, options(nomem, nostack, preserves_flags));
            found
        })
    }
}

impl Word for NeonWord {
    type Cpu = Neon;
    const LANES: usize = 4;

    #[inline(always)]
    fn cpu(self) -> Neon {
        Neon
    }

    #[inline]
    fn lane(self, index: usize) -> u64 {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute::<[uint64x2_t; 2], [u64; 4]>(self.0)[index] }
    }

    #[inline]
    fn shl(self, count: usize) -> Self {
        both!(i => vshlq_u64(self.0[i], vdupq_n_s64(count as i64)))
    }

    #[inline]
    fn shr(self, count: usize) -> Self {
        both!(i => vshlq_u64(self.0[i], vdupq_n_s64(-(count as i64))))
    }

    #[inline]
    fn sar(self, count: usize) -> Self {
        both!(i => vreinterpretq_u64_s64(vshlq_s64(vreinterpretq_s64_u64(self.0[i]), vdupq_n_s64(-(count as i64)))))
    }

    #[inline]
    fn mul_u32(self, other: Self) -> Self {
        NeonLimb::narrow(self).mul::<false>(NeonLimb::narrow(other))
    }

    #[inline]
    fn mul_i32(self, other: Self) -> Self {
        NeonLimb::narrow(self).mul::<true>(NeonLimb::narrow(other))
    }

    #[inline]
    fn equal(self, other: Self) -> Self {
        both!(i => vceqq_u64(self.0[i], other.0[i]))
    }

    #[inline]
    fn opaque(self) -> Self {
        let Self([mut low, mut high]) = self;
        // SAFETY: the assembly is empty. It is not `pure`, so that it also keeps its place.
        unsafe {
            asm!("/* {0:v} {1:v} */", inout(vreg) low, inout(vreg) high, options(nomem, nostack, preserves_flags));
        }
        Self([low, high])
    }

    #[inline]
    fn blend(self, if_set: Self, if_clear: Self) -> Self {
        Self(array!(i => blend!(self.0[i], if_set.0[i], if_clear.0[i])))
    }
}

// Given constants, the compiler picks the cheapest instructions that do these.
impl Quad for NeonWord {
    #[inline]
    fn shuffle(self, order: [usize; 4]) -> Self {
        Neon.word(
            #[inline(always)]
            |lane| self.lane(order[lane]),
        )
    }

    #[inline]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        Neon.word(
            #[inline(always)]
            |lane| if from_other[lane] { other } else { self }.lane(lane),
        )
    }
}

/// A widening product of the lower two lanes, and of the upper two. With intrinsics the compiler
/// copies the factors. It is not `pure`, or it computes all the products first, and spills them.
macro_rules! both_products {
    ($mnemonic:literal, $a:ident, $b:ident, $direction:ident, $low:ident, $high:ident) => {
        // SAFETY: it writes only its operands.
        unsafe {
            asm!(
                concat!($mnemonic, " {low:v}.2d, {a:v}.2s, {b:v}.2s"),
                concat!($mnemonic, "2 {high:v}.2d, {a:v}.4s, {b:v}.4s"),
                low = $direction(vreg) $low, high = $direction(vreg) $high, a = in(vreg) $a.0, b = in(vreg) $b.0,
                options(nomem, nostack, preserves_flags),
            )
        }
    };
}

impl Limb for NeonLimb {
    type Word = NeonWord;
    const BITS: usize = 32;
    const REGISTERS: usize = 32;

    #[inline]
    fn narrow(NeonWord([low, high]): NeonWord) -> Self {
        Self(neon!(vuzp1q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high))))
    }

    #[inline]
    fn widen(self) -> NeonWord {
        let signed = neon!(vreinterpretq_s32_u32(self.0));
        let halves = neon!([vmovl_s32(vget_low_s32(signed)), vmovl_high_s32(signed)]);
        both!(i => vreinterpretq_u64_s64(halves[i]))
    }

    #[inline]
    fn shl(self, count: usize) -> Self {
        Self(neon!(vshlq_u32(self.0, vdupq_n_s32(count as i32))))
    }

    #[inline]
    fn shr(self, count: usize) -> Self {
        Self(neon!(vshlq_u32(self.0, vdupq_n_s32(-(count as i32)))))
    }

    #[inline]
    fn sar(self, count: usize) -> Self {
        Self(neon!(vreinterpretq_u32_s32(vshlq_s32(
            vreinterpretq_s32_u32(self.0),
            vdupq_n_s32(-(count as i32))
        ))))
    }

    #[inline]
    fn low_bits(self, count: usize) -> Self {
        self & self.constant((1 << count) - 1)
    }

    #[inline]
    fn opaque(mut self) -> Self {
        // SAFETY: the assembly is empty.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags))
        };
        self
    }

    #[inline]
    fn blend(self, if_set: Self, if_clear: Self) -> Self {
        Self(blend!(self.0, if_set.0, if_clear.0))
    }

    #[inline]
    fn shuffle(self, order: [usize; 4]) -> Self {
        let lanes = self.lanes();
        Self::from_lanes(array!(i => lanes[order[i]]))
    }

    #[inline]
    fn merge(self, other: Self, from_other: [bool; 4]) -> Self {
        let mask = Self::from_lanes(array!(i => u32::from(from_other[i]).wrapping_neg()));
        Self(neon!(vbslq_u32(mask.0, other.0, self.0)))
    }

    #[inline]
    fn mul_add<const SIGNED: bool>(
        self,
        other: Self,
        NeonWord([mut low, mut high]): NeonWord,
    ) -> NeonWord {
        match SIGNED {
            true => both_products!("smlal", self, other, inout, low, high),
            false => both_products!("umlal", self, other, inout, low, high),
        }
        NeonWord([low, high])
    }

    #[inline]
    fn mul<const SIGNED: bool>(self, other: Self) -> NeonWord {
        let (low, high);
        match SIGNED {
            true => both_products!("smull", self, other, out, low, high),
            false => both_products!("umull", self, other, out, low, high),
        }
        NeonWord([low, high])
    }

    /// Kept in its place, or the compiler puts all the carries off, and spills the columns.
    #[inline]
    fn of_column(column: NeonWord) -> Self {
        let mut limb = Self::narrow(column);
        // SAFETY: the assembly is empty.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) limb.0, options(nomem, nostack, preserves_flags))
        };
        limb
    }

    #[inline]
    fn scale(self, factor: u64) -> Self {
        Self(neon!(vmulq_u32(self.0, self.constant(factor as i64).opaque().0)))
    }
}

impl NeonLimb {
    #[inline]
    fn lanes(self) -> [u32; 4] {
        // SAFETY: both types are 16 plain bytes.
        unsafe { transmute::<uint32x4_t, [u32; 4]>(self.0) }
    }

    #[inline]
    fn from_lanes(lanes: [u32; 4]) -> Self {
        // SAFETY: both types are 16 plain bytes.
        Self(unsafe { transmute::<[u32; 4], uint32x4_t>(lanes) })
    }
}
