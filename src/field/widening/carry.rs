//! From the N columns of a folded product to tight limbs.

use core::marker::PhantomData;

use super::folded_product::FoldedProduct;
use super::multiplier::WideningMultiplier;
use crate::arch::Limb;
use crate::arch::unroll::{filled, unroll_const};
use crate::field::limbs::Grid;
use crate::field::prime::Prime;

/// Carries each column into the next as it arrives, and at the end carries once more from where
/// the ends of the chains come in.
pub struct CarryChain<P, X: FoldedProduct<N, BITS>, const N: usize, const BITS: usize> {
    limbs: [<X::Multiplier as WideningMultiplier>::Limb; N],
    /// The carry out of each half.
    carries: [<X::Multiplier as WideningMultiplier>::Column; 2],
    prime: PhantomData<P>,
}

impl<P, X, M, const N: usize, const BITS: usize> CarryChain<P, X, N, BITS>
where
    P: Prime,
    X: FoldedProduct<N, BITS, Multiplier = M>,
    M: WideningMultiplier,
{
    const GRID: Grid<N> = Grid { bits: BITS };
    const FOLD: [i64; N] = Self::GRID.fold(&P::P);

    const SECOND_CHAIN: usize = if X::INTERLEAVES_HALVES { N / 2 } else { N };

    /// Lifts signed columns, which stay within ±2^62, to where a logical shift carries them.
    const LIFT: [i64; N] = Self::GRID
        .full_multiple(&P::P, if M::SIGNED { 1 << (62 - Self::GRID.width(0)) } else { 0 });

    #[inline(always)]
    pub fn new(any: M::Limb) -> Self {
        Self { limbs: filled(any), carries: filled(M::zero(any)), prime: PhantomData }
    }

    #[inline(always)]
    pub fn push(&mut self, k: usize, mut column: M::Column) {
        if M::SIGNED {
            column = column + M::constant(self.limbs[k], Self::LIFT[k]);
        }
        let half = usize::from(k >= Self::SECOND_CHAIN);
        self.carries[half] = self.split(k, column + self.carries[half]);
    }

    /// Makes limb `k` of `sum`, and returns the rest.
    #[inline(always)]
    fn split(&mut self, k: usize, sum: M::Column) -> M::Column {
        self.limbs[k] = M::narrow(sum).low_bits(Self::GRID.width(k));
        M::shr(sum, Self::GRID.width(k))
    }

    #[inline(always)]
    pub fn finish(mut self) -> [M::Limb; N] {
        let top = self.carries[usize::from(Self::SECOND_CHAIN < N)];
        unroll_const!(long k in N, Self::FOLD[k] != 0 || k == Self::SECOND_CHAIN => {
            let mut sum = M::widen(self.limbs[k]);
            if k == Self::SECOND_CHAIN {
                sum = sum + self.carries[0];
            }
            if Self::FOLD[k] != 0 {
                sum = sum + M::times(top, Self::FOLD[k] as u64);
            }
            let excess = M::narrow(self.split(k, sum));
            self.limbs[k + 1] = self.limbs[k + 1] + excess;
        });
        self.limbs
    }
}
