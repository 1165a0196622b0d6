//! Where the limbs of a representation lie, and the constants that follow from it.

use super::bound::const_array;
use crate::arch::unroll::{array, filled, unroll};
use crate::arch::{Cpu, Word};
use crate::uint::{MAX_WORDS, Uint};

/// `N` limbs that share `bits` bits as evenly as they can: radix 2^(`bits`/`N`).
#[derive(Clone, Copy)]
pub struct Grid<const N: usize> {
    pub bits: usize,
}

impl<const N: usize> Grid<N> {
    /// Limb `i` has the weight 2^`offset(i)`.
    #[inline(always)]
    pub const fn offset(self, i: usize) -> usize {
        (i * self.bits).div_ceil(N)
    }

    #[inline(always)]
    pub const fn width(self, i: usize) -> usize {
        self.offset(i + 1) - self.offset(i)
    }

    /// In a mixed radix, whether the product of limbs `i` and `j` weighs twice column `i + j`.
    #[inline(always)]
    pub const fn doubles(self, i: usize, j: usize) -> bool {
        self.offset(i) + self.offset(j) > self.offset(i + j)
    }

    /// The limbs of a constant, each times `factor`.
    pub const fn digits(self, value: &Uint, factor: i64) -> [i64; N] {
        const_array!(i in N, 0 => value.bits(self.offset(i), self.width(i)) as i64 * factor)
    }

    /// The limbs of a constant, all but the top one within half a radix of zero. Few of them are
    /// non-zero if the constant has few runs of ones.
    pub const fn signed_digits(self, value: &Uint) -> [i64; N] {
        let (mut digits, mut i) = (self.digits(value, 1), 0);
        while i < N - 1 {
            if digits[i] >= 1 << (self.width(i) - 1) {
                digits[i] -= 1 << self.width(i);
                digits[i + 1] += 1;
            }
            i += 1;
        }
        digits
    }

    /// What a carry out of the top limb is worth: 2^`bits`, less the multiple of `p` just below it.
    pub const fn excess(self, p: &Uint) -> Uint {
        Uint::pow2(self.bits).minus(&p.shl(self.bits - p.bit_length()))
    }

    /// The digits of the [`excess`](Self::excess).
    pub const fn fold(self, p: &Uint) -> [i64; N] {
        self.signed_digits(&self.excess(p))
    }

    /// `factor` times the multiple of `p` just below 2^`bits`. For a prime with a small
    /// [`fold`](Self::fold), every limb is near `factor` times its radix.
    pub const fn full_multiple(self, p: &Uint, factor: i64) -> [i64; N] {
        let fold = self.fold(p);
        const_array!(i in N, 0 => ((1 << self.width(i)) - (i > 0) as i64 - fold[i]) * factor)
    }

    /// A constant in units of the top limb's weight, rounded down.
    pub const fn top_limb(self, value: &Uint) -> i128 {
        value.bits(self.offset(N - 1), 64) as i128
    }

    /// Cuts `words`·2^`shift`, which must be below 2^`bits`, into limbs.
    #[inline(always)]
    pub fn unpack<W: Word>(self, words: &[W], shift: usize) -> [W; N] {
        array!(i => {
            let (start, width) = (self.offset(i), self.width(i));
            if start < shift {
                return words[0].shl(shift).low_bits(width);
            }
            let (word, bit) = ((start - shift) / 64, (start - shift) % 64);
            let mut limb = words[word].shr(bit);
            if bit + width > 64 && word + 1 < words.len() {
                limb = limb | words[word + 1].shl(64 - bit);
            }
            limb.low_bits(width)
        })
    }

    /// Joins limbs that are not negative and whose value is below 2^576.
    #[inline(always)]
    pub fn pack<W: Word>(self, limbs: &[W; N]) -> [W; MAX_WORDS] {
        let zero = limbs[0].cpu().splat(0);
        let (mut words, mut carry) = (filled::<W, MAX_WORDS>(zero), zero);
        unroll!(i in N => {
            let sum = limbs[i] + carry;
            carry = sum.shr(self.width(i));
            let limb = if i < N - 1 { sum.low_bits(self.width(i)) } else { sum };
            let (word, bit) = (self.offset(i) / 64, self.offset(i) % 64);
            words[word] = words[word] | limb.shl(bit);
            if bit > 0 && word + 1 < MAX_WORDS {
                words[word + 1] = limb.shr(64 - bit);
            }
        });
        words
    }
}
