//! The doubles that turn rounding into integer arithmetic.
//!
//! Between two powers of two, doubles are evenly spaced and their bits count up like an integer.
//! So adding an *anchor* to a value rounds it to the anchor's spacing, and leaves that many spaces
//! in the bits.

/// Spaced by one, over 0..2^52.
pub const LIMB: f64 = power_of_two(52);

/// Spaced by one, over ±2^51. It is negative so that its sum with [`high`] is a double too.
const LOW: f64 = -1.5 * power_of_two(52);

/// The widest limbs that leave a product room for a sign.
pub const SIGNED_WIDTH: usize = 50;

/// Spaced by 2^`width`, over ±2^(51 + `width`) or else 0..2^(52 + `width`).
#[inline(always)]
const fn high(width: usize) -> f64 {
    power_of_two(52 + width) * if width <= SIGNED_WIDTH { 1.5 } else { 1.0 }
}

/// The anchors of the two halves of a product.
#[derive(Clone, Copy)]
pub struct Anchors {
    pub low: f64,
    pub high: f64,
}

impl Anchors {
    /// For limbs that are integers of `width` bits.
    #[inline(always)]
    pub const fn of(width: usize) -> Self {
        Self { low: LOW, high: high(width) }
    }

    /// What `lows` low halves and `highs` high ones add to a sum beyond their values, modulo 2^64.
    #[inline(always)]
    pub const fn bias(self, lows: usize, highs: usize) -> i64 {
        let low = (self.low.to_bits() as i64).wrapping_mul(lows as i64);
        (self.high.to_bits() as i64).wrapping_mul(highs as i64).wrapping_sub(low)
    }
}

#[inline(always)]
pub const fn power_of_two(exponent: usize) -> f64 {
    f64::from_bits((1023 + exponent as u64) << 52)
}

/// Asserts that `fma.rs` rounds only where it means to, for products up to `largest` in magnitude.
pub const fn assert_exact(width: usize, largest: i128) {
    let rounded = (largest + (1 << (width - 1))) >> width << width;
    let room = 1 << (width + if width <= SIGNED_WIDTH { 51 } else { 52 });
    assert!(rounded <= room, "a product leaves the anchor's spacing");

    // `high + LOW` and `LOW − rounded` are multiples of this, so they are doubles up to 2^53 of it.
    // At width 52 both come within 2^53 of that limit.
    let unit = 1 << if width < 51 { width } else { 51 };
    assert!(high(width) as i128 + LOW as i128 <= unit << 53, "the anchors' sum is inexact");
    assert!(rounded - LOW as i128 <= unit << 53, "taking off the high half is inexact");
}
