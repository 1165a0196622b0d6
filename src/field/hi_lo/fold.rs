//! Folding, for a prime that is a power of two less a few much smaller ones: all that lies above the
//! top limb comes back in, once for each of those terms.

use core::marker::PhantomData;

use super::multiplier::{HiLoMultiplier, split};
use super::product::takes_karatsuba;
use crate::arch::unroll::unroll_const;
use crate::arch::{Cpu, Word};
use crate::field::limbs::Grid;
use crate::field::limbs::bound::const_for;
use crate::field::limbs::sparse::{MAX_TERMS, Term, terms};
use crate::field::prime::Prime;

/// For `N` limbs of `WIDTH` bits.
pub struct Fold<P, M, const N: usize, const WIDTH: usize>(PhantomData<(P, M)>);

impl<P: Prime, M: HiLoMultiplier, const N: usize, const WIDTH: usize> Fold<P, M, N, WIDTH> {
    const GRID: Grid<N> = Grid { bits: N * WIDTH };
    /// What a carry out of the top limb is worth.
    pub const TERMS: [Option<Term>; MAX_TERMS] = terms(&Self::GRID.excess(&P::P), WIDTH);
    pub const COUNT: usize = {
        let mut count = 0;
        const_for!(t in 0, MAX_TERMS => count += Self::TERMS[t].is_some() as usize);
        count
    };
    /// Whether it takes something from the lowest limb.
    pub const SUBTRACTS: bool = Self::GRID.fold(&P::P)[0] < 0;

    /// Whether `chained.rs` can do the fold: no half is negative, and each upper column is only added,
    /// whole, to the one `N` places down.
    pub const CHAINS: bool = {
        let mut chains = !M::ROUNDS;
        const_for!(t in 0, MAX_TERMS => if let Some(term) = Self::TERMS[t] {
            chains &= term.limb == 0 && !term.negative && !Self::splits(term, 0);
        });
        chains
    };

    /// A multiple of p, about 2^60 a limb. A folded column is within ±2^60, so with this it is tight.
    pub const LOWER_LIFT: [i64; N] =
        if Self::CHAINS { [0; N] } else { Self::GRID.full_multiple(&P::P, 1 << (60 - WIDTH)) };

    /// Keeps the upper columns from being negative, if any is to be split: AVX2 cannot shift a sign.
    /// Up to 24 rounded low halves take off at most 12·2^`WIDTH`, and split terms 2·2^`WIDTH`.
    /// On IFMA, Karatsuba takes off up to 11 low halves of 52 bits.
    const UPPER_LIFT: i64 = {
        let mut splits = false;
        const_for!(t in 0, MAX_TERMS => splits |= matches!(Self::TERMS[t], Some(term) if Self::splits(term, N - 1)));
        (splits as i64)
            << (4 + if takes_karatsuba::<M, N>(WIDTH) { split::<M>(WIDTH) } else { WIDTH })
    };

    /// What the columns of a product start from. The upper lift is no multiple of p, so what it
    /// will add, term by term, is taken off beforehand.
    pub const LIFTS: [[i64; N]; 2] = {
        let mut lifts = [Self::LOWER_LIFT, [Self::UPPER_LIFT; N]];
        const_for!(k in 0, N => const_for!(t in 0, MAX_TERMS => if let Some(term) = Self::TERMS[t] {
            let worth = Self::UPPER_LIFT >> (WIDTH - term.shift);
            lifts.as_flattened_mut()[k + term.limb + 1] += if term.negative { worth } else { -worth };
        }));
        lifts
    };

    /// Folds a product's upper columns onto its lower ones.
    #[inline(always)]
    pub fn columns(mut columns: [[M::Word; N]; 2]) -> [M::Word; N] {
        // From the top down, since a term may land in the upper half again.
        unroll_const!(step in N => {
            let k = N - 1 - step;
            let (upper, all) = (columns[1][k], columns.as_flattened_mut());
            unroll_const!(t in MAX_TERMS, t < Self::COUNT => match Self::term(t) {
                term if Self::splits(term, k) => term.above(k).add_split(all, upper, WIDTH),
                term => term.above(k).add_whole(all, upper),
            });
        });
        columns[0]
    }

    /// What [`columns`](Self::columns) makes of constants that the columns still hold, modulo 2^64. Where it
    /// splits one, that must have no bits in the lower part, and its sum with the column must not wrap.
    pub const fn biases(mut biases: [[u64; N]; 2]) -> [u64; N] {
        const_for!(step in 0, N => const_for!(t in 0, Self::COUNT => {
            let (k, term) = (N - 1 - step, Self::term(t));
            let (limb, worth) = match Self::splits(term, k) {
                true => (k + term.limb + 1, biases[1][k] >> (WIDTH - term.shift)),
                false => (k + term.limb, biases[1][k] << term.shift),
            };
            let sum = &mut biases[limb / N][limb % N];
            *sum = if term.negative { sum.wrapping_sub(worth) } else { sum.wrapping_add(worth) };
        }));
        biases[0]
    }

    /// Adds `carry`, which is below 2^32, as if it stood above the top limb.
    #[inline(always)]
    pub fn carry(limbs: &mut [M::Word; N], carry: M::Word) {
        let excess = const { Self::GRID.excess(&P::P) };
        if const { Self::GRID.excess(&P::P).bit_length() <= 32 && Self::TERMS[1].is_some() } {
            limbs[0] = limbs[0].mul_add_u32(carry, carry.cpu().splat(excess.0[0]));
            return;
        }
        unroll_const!(t in MAX_TERMS, t < Self::COUNT => Self::term(t).add_whole(limbs, carry));
    }

    /// For `t` below `COUNT`.
    #[inline(always)]
    pub const fn term(t: usize) -> Term {
        match Self::TERMS[t] {
            Some(term) => term,
            None => unreachable!(),
        }
    }

    /// Whether `term` times upper column `k` needs two limbs. A column has about four bits more than
    /// a half, so a shift up to 56 − `split` stays below 2^60. One that folds again has less room.
    #[inline(always)]
    const fn splits(term: Term, k: usize) -> bool {
        term.shift > if k + term.limb >= N { 2 } else { 56 - split::<M>(WIDTH) }
    }
}
