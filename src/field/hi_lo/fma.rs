//! Two fused multiply-adds of doubles (Emmart, Zheng and Weems, "Faster modular exponentiation
//! using double precision floating point arithmetic on the GPU").
//!
//! The first rounds a·b to the high half. The second takes that away from a·b again, exactly, which
//! leaves the low half. Each lands on an [anchor](super::anchors), and is summed as an integer.

use core::marker::PhantomData;

use super::anchors::{self, Anchors};
use super::multiplier::HiLoMultiplier;
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, FloatWord, Word};
use crate::field::limbs::FactorForm;

#[derive(Clone, Copy)]
pub struct ByDoubles<W>(PhantomData<W>);

#[inline(always)]
pub(super) fn constant<W: Word>(any: W, value: f64) -> W {
    any.cpu().splat(value.to_bits())
}

impl<W: FloatWord> FactorForm<W> for ByDoubles<W> {
    #[inline(always)]
    fn factor(limb: W) -> W {
        let anchor = constant(limb, anchors::LIMB);
        (limb | anchor).float_sub(anchor)
    }

    #[inline(always)]
    fn limb(factor: W) -> W {
        factor.float_sub(constant(factor, -anchors::LIMB)) - constant(factor, anchors::LIMB)
    }
}

impl<W: FloatWord> HiLoMultiplier for ByDoubles<W> {
    type Word = W;

    const ROUNDS: bool = true;

    #[inline(always)]
    fn factor_difference(a: W, b: W) -> W {
        a.float_sub(b)
    }

    #[inline(always)]
    fn mul_add<const WIDTH: usize>(sums: [W; 2], a: W, b: W) -> [W; 2] {
        add_halves(const { Anchors::of(WIDTH) }, sums, [a, b])
    }

    #[inline(always)]
    fn mul_add_two<const WIDTH: usize>(sums: [W; 2], ab: [W; 2], cd: [W; 2]) -> [W; 2] {
        add_halves_of_two(const { Anchors::of(WIDTH) }, sums, ab, cd)
    }

    #[inline(always)]
    fn add_small_product(sum: W, a: W, constant: u64) -> W {
        let upper = a.shl(constant.ilog2() as usize).opaque();
        (sum + upper).mul_add_u32(a, a.cpu().splat(constant & 0xffff_ffff))
    }
}

/// Adds the halves of `a·b` to the low and the high sum.
#[inline(always)]
pub(super) fn add_halves<W: FloatWord>(
    anchors: Anchors,
    [lows, highs]: [W; 2],
    [a, b]: [W; 2],
) -> [W; 2] {
    a.cpu().leaf(inlined!(|| {
        // Both ends are kept in their place, or the compiler computes all the products first, and
        // spills them.
        let high = constant(a, anchors.high).opaque().float_mul_add(a, b);
        let low = constant(a, anchors.high + anchors.low).float_sub(high).float_mul_add(a, b);
        // The bits of a negative double count down.
        [(lows - low).opaque(), (highs + high).opaque()]
    }))
}

/// The same for `a·b + c·d`, in nine instructions for ten, where the anchors have room for both.
#[inline(always)]
pub(super) fn add_halves_of_two<W: FloatWord>(
    anchors: Anchors,
    [lows, highs]: [W; 2],
    [a, b]: [W; 2],
    [c, d]: [W; 2],
) -> [W; 2] {
    a.cpu().leaf(inlined!(|| {
        let first = constant(a, anchors.high).opaque().float_mul_add(a, b);
        let both = first.float_mul_add(c, d);
        let low = constant(a, anchors.high + anchors.low).float_sub(first).float_mul_add(a, b);
        let low = low.float_add(first.float_sub(both).float_mul_add(c, d));
        [(lows - low).opaque(), (highs + both).opaque()]
    }))
}
