//! Signed windows with odd digits.
//!
//! An odd k below 2^(wD) is the sum of D terms d·2^(wi), with each d odd and below 2^w in
//! magnitude. No digit is zero, so no sum needs the point at infinity, and each digit is read
//! straight from the scalar's bits, so no recoded copy of the secret exists.
//!
//! # Which sums are exceptional
//!
//! Every addition in `comb` and `window` joins two disjoint sets of terms, perhaps both divided by
//! a power of two. On a curve of prime order n it fails if they agree modulo n, up to sign. Their
//! sum and difference are each 2^(wi) times an odd number, for the lowest i among them, and for
//! k < n and the least D they are below 4n. So neither is zero, and for w ≥ 2 one can be a multiple
//! of n only if it holds the lowest term and equals ±n, which also takes the highest term. The
//! routines bring those two together in their last addition. There the sum is k, not zero, so only
//! the case of equal points is left, and `TablePoint::mend_sum` handles it.

use crate::arch::{Cpu, Mask, Word};
use crate::uint::Uint;

/// `count` digits of `width` bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digits {
    pub width: usize,
    pub count: usize,
}

/// The digit ±(2·`index` + 1) in each lane.
pub struct Digit<W> {
    pub index: W,
    pub negative: Mask<W>,
}

impl Digits {
    /// For odd scalars of up to `bits` bits.
    pub const fn new(width: usize, bits: usize) -> Self {
        assert!(width >= 2, "with narrower digits, more sums are exceptional");
        Self { width, count: bits.div_ceil(width) }
    }

    /// The odd multiples that a table needs.
    #[inline(always)]
    pub const fn magnitudes(self) -> usize {
        1 << (self.width - 1)
    }

    /// The bits b for which digit `i` is 2b + 1 − 2^w. The top digit is positive.
    #[inline(always)]
    pub fn bits(self, scalar: &Uint, i: usize) -> u64 {
        let top = u64::from(i == self.count - 1) << (self.width - 1);
        scalar.bits(self.width * i + 1, self.width) | top
    }

    /// Decodes what [`bits`](Self::bits) gave.
    #[inline(always)]
    pub fn digit<W: Word>(self, bits: W) -> Digit<W> {
        let negative = Mask::from_bit(bits.shr(self.width - 1) ^ bits.cpu().splat(1));
        Digit { index: (bits ^ negative.word()).low_bits(self.width - 1), negative }
    }
}
