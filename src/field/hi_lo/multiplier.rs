//! The product of two limbs below 2^52, in two halves.

use super::anchors;
use crate::arch::Word;
use crate::field::limbs::Bound;

/// Splits the product of two limbs of about `WIDTH` bits into low + high·2^[`split`].
///
/// Each half comes with a constant, its [`bias`], which the caller takes off once for a whole sum.
pub trait HiLoMultiplier: Copy + 'static {
    type Word: Word;

    /// Whether the halves are rounded ones. Then they meet at the radix, and a low one is signed.
    const ROUNDS: bool;

    /// A limb in the form that is multiplied, and back.
    fn factor(limb: Self::Word) -> Self::Word;
    fn limb(factor: Self::Word) -> Self::Word;
    /// `a − b` as a factor. It may be negative only if [`is_signed`].
    fn factor_difference(a: Self::Word, b: Self::Word) -> Self::Word;

    /// Adds the halves of `a·b` to the low and the high sum.
    fn mul_add<const WIDTH: usize>(
        sums: [Self::Word; 2],
        a: Self::Word,
        b: Self::Word,
    ) -> [Self::Word; 2];

    /// The same for `a·b + c·d`, with the bias of one product, where [`pairs`] holds.
    fn mul_add_two<const WIDTH: usize>(
        sums: [Self::Word; 2],
        ab: [Self::Word; 2],
        cd: [Self::Word; 2],
    ) -> [Self::Word; 2];

    /// `sum + a·constant` with no bias, for a plain `a` that [`small_product_bound`] accepts.
    fn add_small_product(sum: Self::Word, a: Self::Word, constant: u64) -> Self::Word;
}

#[inline]
pub const fn small_product_bound(a: Bound, constant: u64) -> Bound {
    assert!((constant >> 32).is_power_of_two(), "the constant's upper half is not one bit");
    let product = a.scaled(constant as i128);
    assert!(Bound::bits(52).contains(product), "a small product has an upper half");
    product
}

/// Whether the anchors have room for two products at once.
#[inline(always)]
pub const fn pairs<M: HiLoMultiplier>(width: usize) -> bool {
    M::ROUNDS && width < anchors::SIGNED_WIDTH
}

/// The bit at which the halves meet.
#[inline(always)]
pub const fn split<M: HiLoMultiplier>(width: usize) -> usize {
    if M::ROUNDS { width } else { 52 }
}

/// Whether a factor may be negative.
pub const fn is_signed<M: HiLoMultiplier>(width: usize) -> bool {
    M::ROUNDS && width <= anchors::SIGNED_WIDTH
}

/// What `lows` low halves and `highs` high ones add to a sum beyond their values, modulo 2^64.
#[inline(always)]
pub const fn bias<M: HiLoMultiplier>(width: usize, lows: usize, highs: usize) -> i64 {
    if M::ROUNDS { anchors::Anchors::of(width).bias(lows, highs) } else { 0 }
}

/// The low half of `a·b`, and the high one in units of 2^`width`.
pub const fn half_bounds<M: HiLoMultiplier>(width: usize, a: Bound, b: Bound) -> [Bound; 2] {
    assert!(width <= 52 && Bound::bits(52).contains(a.union(b)), "a factor does not fit 52 bits");
    let product = a.times(b);
    if !M::ROUNDS {
        return [Bound::bits(52), product.shr(width)];
    }
    anchors::assert_exact(
        width,
        if pairs::<M>(width) { 2 * product.max + (1 << width) } else { product.max },
    );
    let low = Bound { min: -(1 << (width - 1)), max: 1 << (width - 1) };
    [low, Bound { min: 0, max: (product.max + low.max) >> width }]
}
