//! Products with a constant that is a few powers of two, by shifts.

use crate::arch::Word;
use crate::uint::Uint;

/// secp256k1 needs the most.
pub const MAX_TERMS: usize = 5;

/// ±2^`shift` in limb `limb`.
#[derive(Clone, Copy)]
pub struct Term {
    pub negative: bool,
    pub limb: usize,
    pub shift: usize,
}

/// The terms that add up to `value`, lowest first, for limbs of `width` bits.
pub const fn terms(value: &Uint, width: usize) -> [Option<Term>; MAX_TERMS] {
    let (mut terms, mut count) = ([None; MAX_TERMS], 0);
    let (mut rest, mut bit) = (*value, 0);
    while bit < rest.bit_length() {
        if rest.bits(bit, 1) == 1 {
            // A run of three or more ones is shorter as a difference.
            let negative = rest.bits(bit, 3) == 0b111;
            terms[count] = Some(Term { negative, limb: bit / width, shift: bit % width });
            rest = if negative { rest.plus(&Uint::pow2(bit)) } else { rest };
            count += 1;
        }
        bit += 1;
    }
    terms
}

impl Term {
    /// The term, `limbs` limbs higher.
    #[inline(always)]
    pub const fn above(self, limbs: usize) -> Self {
        Self { limb: self.limb + limbs, ..self }
    }

    /// Adds `factor` times this term to `limbs`, where the product fits one word.
    #[inline(always)]
    pub fn add_whole<W: Word>(self, limbs: &mut [W], factor: W) {
        // Hidden, or the compiler joins the terms into a 64-bit product, which is slow on vectors.
        let product = if self.shift == 0 { factor } else { factor.shl(self.shift).opaque() };
        limbs[self.limb] = self.apply(limbs[self.limb], product);
    }

    /// Adds it to two limbs of `width` bits, for a `factor` that is not negative.
    #[inline(always)]
    pub fn add_split<W: Word>(self, limbs: &mut [W], factor: W, width: usize) {
        limbs[self.limb] = self.apply(limbs[self.limb], factor.shl(self.shift).low_bits(width));
        limbs[self.limb + 1] = self.apply(limbs[self.limb + 1], factor.shr(width - self.shift));
    }

    #[inline(always)]
    fn apply<W: Word>(self, sum: W, magnitude: W) -> W {
        if self.negative { sum - magnitude } else { sum + magnitude }
    }
}
