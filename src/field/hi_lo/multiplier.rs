//! The product of two limbs below 2^52, in two halves.

use super::anchors;
use crate::arch::Word;
use crate::field::limbs::FactorForm;

/// Splits the product of two limbs of about `WIDTH` bits into low + high·2^[`split`].
///
/// Each half comes with a constant, its [`bias`], which the caller takes off once for a whole sum.
/// Without it, a low half is below 2^52, or if rounded within ±2^(`WIDTH` − 1).
pub trait HiLoMultiplier: FactorForm<Self::Word> + Copy + 'static {
    type Word: Word;

    /// Whether the halves are rounded ones. Then they meet at the radix, and a low one is signed.
    const ROUNDS: bool;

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

    /// `sum + a·constant` with no bias, for a plain `a` and a product below 2^52. The constant has just one
    /// bit above its lowest 32.
    fn add_small_product(sum: Self::Word, a: Self::Word, constant: u64) -> Self::Word;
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
