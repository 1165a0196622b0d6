//! The multipliers for factors below 2^52, which give each product in two halves.

use core::marker::PhantomData;

use super::columns52::{pairwise_karatsuba, schoolbook};
use crate::arch::{Cpu, FloatWord, Word, Word52};

/// Splits the product of two limbs of about `WIDTH` bits into low + high·2^[`split`].
///
/// Each half comes with a constant, its [`bias`], which the caller takes off once for a whole sum.
pub trait Multiplier52: Copy {
    type Word: Word;

    /// Whether the halves are rounded ones. Then they meet at the radix, and a low one is signed.
    const ROUNDS: bool;

    /// A limb in the form that is multiplied, and back.
    fn factor(limb: Self::Word) -> Self::Word;
    fn limb(factor: Self::Word) -> Self::Word;

    /// Adds the halves of `a·b` to the low and the high sum.
    fn mul_add<const WIDTH: usize>(
        sums: [Self::Word; 2],
        a: Self::Word,
        b: Self::Word,
    ) -> [Self::Word; 2];

    /// The columns of `a·b`, each plus its even `lift`. If `SQUARE`, `b` is `a`.
    #[inline(always)]
    fn columns<const N: usize, const WIDTH: usize, const SQUARE: bool>(
        a: &[Self::Word; N],
        b: &[Self::Word; N],
        lift: &[[i64; N]; 2],
    ) -> [[Self::Word; N]; 2] {
        schoolbook::<Self, N, WIDTH, SQUARE>(a, b, lift)
    }
}

/// The bit at which the halves meet.
pub const fn split<M: Multiplier52>(width: usize) -> usize {
    if M::ROUNDS { width } else { 52 }
}

/// What `lows` low halves and `highs` high ones add to a sum beyond their values, modulo 2^64.
pub const fn bias<M: Multiplier52>(width: usize, lows: usize, highs: usize) -> i64 {
    let low = (LOW_ANCHOR.to_bits() as i64).wrapping_mul(lows as i64);
    let high = (high_anchor(width).to_bits() as i64).wrapping_mul(highs as i64);
    if M::ROUNDS { high.wrapping_sub(low) } else { 0 }
}

/// AVX-512 IFMA, which has an instruction for each half.
#[derive(Clone, Copy)]
pub struct Ifma<W>(PhantomData<W>);

impl<W: Word52> Multiplier52 for Ifma<W> {
    type Word = W;

    const ROUNDS: bool = false;

    #[inline(always)]
    fn factor(limb: W) -> W {
        limb
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        factor
    }

    #[inline(always)]
    fn mul_add<const WIDTH: usize>([low, high]: [W; 2], a: W, b: W) -> [W; 2] {
        [low.mul_add_low(a, b), high.mul_add_high(a, b)]
    }
}

/// Two fused multiply-adds of doubles (Emmart, Zheng and Weems, "Faster modular exponentiation
/// using double precision floating point arithmetic on the GPU").
///
/// Between two powers of two, doubles are evenly spaced and their bits count up like an integer.
/// So adding an *anchor* to a value rounds it to the anchor's spacing, and leaves that many spaces
/// in the bits. The first multiply-add rounds a·b to the high half. The second takes that away
/// from a·b again, exactly, which leaves the low half.
#[derive(Clone, Copy)]
pub struct Fma<W>(PhantomData<W>);

/// Spaced by one, over 0..2^52.
const LIMB_ANCHOR: f64 = power_of_two(52);

/// Spaced by one, over ±2^51. It is negative so that the sum of both anchors is a double too.
const LOW_ANCHOR: f64 = -1.5 * power_of_two(52);

/// The widest limbs that leave a product room for a sign.
const SIGNED_WIDTH: usize = 50;

/// Spaced by 2^`width`, over ±2^(51 + `width`) or else 0..2^(52 + `width`).
const fn high_anchor(width: usize) -> f64 {
    power_of_two(52 + width) * if width <= SIGNED_WIDTH { 1.5 } else { 1.0 }
}

const fn power_of_two(exponent: usize) -> f64 {
    (1u128 << exponent) as f64
}

#[inline(always)]
fn constant<W: Word>(any: W, value: f64) -> W {
    any.cpu().splat(value.to_bits())
}

impl<W: FloatWord> Multiplier52 for Fma<W> {
    type Word = W;

    const ROUNDS: bool = true;

    #[inline(always)]
    fn factor(limb: W) -> W {
        let anchor = constant(limb, LIMB_ANCHOR);
        (limb | anchor).float_sub(anchor)
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        factor.float_sub(constant(factor, -LIMB_ANCHOR)) - constant(factor, LIMB_ANCHOR)
    }

    #[inline(always)]
    fn mul_add<const WIDTH: usize>([lows, highs]: [W; 2], a: W, b: W) -> [W; 2] {
        // Both ends are kept in their place, or the compiler computes all the products first, and
        // spills them.
        let high = constant(a, const { high_anchor(WIDTH) }).opaque().float_mul_add(a, b);
        let anchors = constant(a, const { high_anchor(WIDTH) + LOW_ANCHOR });
        let low = anchors.float_sub(high).float_mul_add(a, b);
        // The bits of a negative double count down.
        [(lows - low).opaque(), (highs + high).opaque()]
    }

    #[inline(always)]
    fn columns<const N: usize, const WIDTH: usize, const SQUARE: bool>(
        a: &[W; N],
        b: &[W; N],
        lift: &[[i64; N]; 2],
    ) -> [[W; N]; 2] {
        if const { !SQUARE && N >= 5 && WIDTH <= SIGNED_WIDTH } {
            pairwise_karatsuba::<W, N, WIDTH>(a, b, lift)
        } else {
            schoolbook::<Self, N, WIDTH, SQUARE>(a, b, lift)
        }
    }
}
