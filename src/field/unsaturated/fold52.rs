//! Folding for a prime that is a power of two less a few much smaller ones: all that lies above the
//! top limb comes back in, once for each of those terms.

use super::columns52::column_bound;
use super::grid::const_array;
use super::multiplier52::{Multiplier52, split};
use super::sparse::{MAX_TERMS, Term, terms};
use super::{Folded52, Radix};
use crate::arch::unroll::{unroll, unroll_const};
use crate::arch::{Cpu, Word};
use crate::field::Prime;

impl<P: Prime, M: Multiplier52, const N: usize, const WIDTH: usize> Folded52<P, M, N, WIDTH> {
    /// What a carry out of the top limb is worth.
    const TERMS: [Option<Term>; MAX_TERMS] = terms(&Self::GRID.excess(&P::P), WIDTH);
    pub(super) const FOLD_SUBTRACTS: bool = Self::GRID.fold(&P::P)[0] < 0;

    /// A multiple of p, about 2^60 a limb, that keeps a product's limbs from being negative.
    pub(super) const LOWER_LIFT: [i64; N] = Self::GRID.full_multiple(&P::P, 1 << (60 - WIDTH));

    /// The same for the upper columns, if any is to be split: AVX2 cannot shift a sign. For up to
    /// 16 limbs, rounded low halves take off at most 12·2^`WIDTH`, and split terms 2·2^`WIDTH`.
    const UPPER_LIFT: i64 = {
        let (mut splits, mut t) = (false, 0);
        while t < MAX_TERMS {
            splits |= matches!(Self::TERMS[t], Some(term) if Self::splits(term, N - 1));
            t += 1;
        }
        (splits as i64) << (WIDTH + 4)
    };

    /// What the columns of a product start from: both lifts, less what the upper one is worth.
    pub(super) const LIFTS: [[i64; N]; 2] = {
        let (mut lifts, mut step) = ([Self::LOWER_LIFT, [Self::UPPER_LIFT; N]], 0);
        while step < N * MAX_TERMS {
            if let Some(term) = Self::TERMS[step % MAX_TERMS] {
                let k = step / MAX_TERMS + term.limb + 1;
                let worth = Self::UPPER_LIFT >> (WIDTH - term.shift);
                lifts[k / N][k % N] += if term.negative { worth } else { -worth };
            }
            step += 1;
        }
        lifts
    };

    /// Folds a product's columns into limbs in 0..2^61.
    #[inline(always)]
    pub(super) fn fold_columns(mut columns: [[M::Word; N]; 2]) -> [M::Word; N] {
        const { Self::assert_lift_outweighs_columns() };
        // From the top down, since a term may land in the upper half again.
        unroll!(step in N => {
            let k = N - 1 - step;
            let (upper, all) = (columns[1][k], columns.as_flattened_mut());
            unroll_const!(t in MAX_TERMS => match Self::TERMS[t] {
                Some(term) if Self::splits(term, k) => term.above(k).add_split(all, upper, WIDTH),
                Some(term) => term.above(k).add_whole(all, upper),
                None => {}
            });
        });
        columns[0]
    }

    /// Adds `carry`, which is below 2^18, as if it stood above the top limb.
    #[inline(always)]
    pub(super) fn fold_carry(limbs: &mut [M::Word; N], carry: M::Word) {
        let excess = const { Self::GRID.excess(&P::P) };
        if const { Self::GRID.excess(&P::P).bit_length() <= 32 && Self::TERMS[1].is_some() } {
            limbs[0] = limbs[0].mul_add_u32(carry, carry.cpu().splat(excess.0[0]));
            return;
        }
        unroll_const!(t in MAX_TERMS => if let Some(term) = Self::TERMS[t] { term.add_whole(limbs, carry) });
    }

    /// Whether `term` times upper column `k` needs two limbs. One that folds again has less room.
    #[inline(always)]
    const fn splits(term: Term, k: usize) -> bool {
        term.shift > if k + term.limb >= N { 2 } else { 56 - split::<M>(WIDTH) }
    }

    /// Folds the columns' bounds, at compile time.
    const fn assert_lift_outweighs_columns() {
        let mut bounds = const_array!(k in 32, 0 => column_bound::<M, N>(WIDTH, k));
        let mut step = 0;
        while step < N * MAX_TERMS {
            let k = N - 1 - step / MAX_TERMS;
            let upper = bounds[N + k] + Self::UPPER_LIFT as u64;
            match Self::TERMS[step % MAX_TERMS] {
                Some(term) if Self::splits(term, k) => {
                    bounds[k + term.limb] += 1 << WIDTH;
                    bounds[k + term.limb + 1] += 1 + (upper >> (WIDTH - term.shift));
                }
                Some(term) => bounds[k + term.limb] += upper * (1 << term.shift),
                None => {}
            }
            step += 1;
        }
        let mut i = 0;
        while i < N {
            assert!(bounds[i] < 255 << 52, "a column can overflow");
            i += 1;
        }
    }
}
