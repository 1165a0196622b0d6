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

/// Spaced by 2^`width`, over ±2^(51 + `width`) or else 0..2^(52 + `width`). A product must stay in
/// that range. Its sum with [`LOW`] is then exact too, as a multiple of 2^`width`, or at width 52 of 2^51.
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
