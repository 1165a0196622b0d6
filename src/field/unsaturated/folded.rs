//! Reduction for a prime just below a power of two: a carry out of the top limb folds back in.
//!
//! In units of a limb's radix, a tight limb is at most 1 + 2^-8. With an unsigned multiplier a
//! difference gets 2p, so a loose limb is about 3. With a signed one a sum loses p, so a loose limb
//! is about ±1: that is what lets 28-bit limbs through Karatsuba.

use core::marker::PhantomData;

use super::columns::Limb;
use super::grid::const_array;
use super::{Bound, Columns, Grid, Multiplier, Radix};
use crate::arch::unroll::{filled, inlined, unroll, unroll_const};
use crate::arch::{Cpu, Word};
use crate::field::Prime;

/// `N` limbs over `BITS` bits, with the folded product `X`.
#[derive(Clone, Copy)]
pub struct Folded<P, X, const N: usize, const BITS: usize>(PhantomData<(P, X)>);

impl<P: Prime, X: Columns<N>, const N: usize, const BITS: usize> Radix<N>
    for Folded<P, X, N, BITS>
{
    type Prime = P;
    type Word = Limb<X, N>;

    const GRID: Grid<N> = Grid { bits: BITS };
    const TIGHT: [Bound; N] = const_array!(i in N, Bound { min: 0, max: 0 } => {
        Bound { min: 0, max: 257 << (Self::GRID.width(i) - 8) }
    });
    const LOOSE: [Bound; N] = const_array!(i in N, Bound { min: 0, max: 0 } => {
        let tight = Self::TIGHT[i].max;
        if X::Multiplier::SIGNED {
            Bound { min: -tight, max: 2 * tight + Self::SUM_OFFSET[i] }
        } else {
            Bound { min: 0, max: tight + Self::DIFFERENCE_OFFSET[i] }
        }
    });
    const SUM_OFFSET: [i64; N] = Self::multiple(if X::Multiplier::SIGNED { -1 } else { 0 });
    const DIFFERENCE_OFFSET: [i64; N] = Self::multiple(if X::Multiplier::SIGNED { 0 } else { 2 });

    const EXPORT_SLACK: usize = BITS - P::BITS;

    #[inline(always)]
    fn tighten(loose: &[Self::Word; N]) -> [Self::Word; N] {
        let mut chain = Carries::<Self, X::Multiplier, N>::new(loose[0]);
        unroll!(k in N => chain.push(k, X::Multiplier::widen(loose[k])));
        chain.finish()
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[Self::Word; N], b: &[Self::Word; N]) -> [Self::Word; N] {
        const { Self::assert_columns_fit() };
        let mut chain = Carries::<Self, X::Multiplier, N>::new(a[0]);
        X::columns::<SQUARE>(a, b, inlined!(|k, column| chain.push(k, column)));
        chain.finish()
    }

    #[inline(always)]
    fn mul_small_add(
        a: &[Self::Word; N],
        factor: Self::Word,
        addend: &[Self::Word; N],
    ) -> [Self::Word; N] {
        let mut chain = Carries::<Self, X::Multiplier, N>::new(factor);
        unroll!(k in N => {
            chain.push(k, X::Multiplier::mul_add(X::Multiplier::widen(addend[k]), a[k], factor));
        });
        chain.finish()
    }
}

impl<P: Prime, X: Columns<N>, const N: usize, const BITS: usize> Folded<P, X, N, BITS> {
    const fn multiple(factor: i64) -> [i64; N] {
        Self::GRID.full_multiple(&P::P, factor)
    }

    /// Multiplies the loose bounds out, at compile time. Every method gives the same columns.
    const fn assert_columns_fit() {
        let mut columns = [0u128; 64];
        let mut pair = 0;
        while pair < N * N {
            let (i, j) = (pair / N, pair % N);
            let product = Self::LOOSE[i].magnitude() as u128 * Self::LOOSE[j].magnitude() as u128;
            columns[i + j] += product << Self::GRID.doubles(i, j) as u32;
            pair += 1;
        }
        let (fold, mut k) = (Self::GRID.fold(&P::P), 2 * N - 1);
        while k > 0 {
            k -= 1;
            let mut i = 0;
            while k >= N && i < N {
                columns[k - N + i] += columns[k] * fold[i] as u128;
                i += 1;
            }
            // The margin of 1/64 holds the carry that comes in.
            let limit = u128::MAX >> (128 - X::Multiplier::COLUMN_BITS);
            let limit = if X::Multiplier::SIGNED { limit / 4 } else { limit };
            assert!(columns[k] < limit - limit / 64, "a column can overflow");
        }
    }
}

/// Carries each column into the next as it arrives, and at the end carries once more from where
/// the ends of the chains come in. That last carry is below 2^(width − 8), the tight allowance.
struct Carries<R, M: Multiplier, const N: usize> {
    limbs: [M::Word; N],
    /// The carry out of each half.
    carries: [M::Column; 2],
    radix: PhantomData<R>,
}

impl<R: Radix<N>, M: Multiplier, const N: usize> Carries<R, M, N> {
    const FOLD: [i64; N] = R::GRID.fold(&R::Prime::P);

    /// Elements that Karatsuba splits carry their halves apart, so those may arrive interleaved.
    const SECOND_CHAIN: usize = if N > 10 || Self::FOLD[N / 2] != 0 { N / 2 } else { N };

    /// Lifts signed columns, which stay within ±2^62, to where a logical shift carries them.
    const LIFT: [i64; N] = R::GRID
        .full_multiple(&R::Prime::P, if M::SIGNED { 1 << (62 - R::GRID.width(0)) } else { 0 });

    #[inline(always)]
    fn new(any: M::Word) -> Self {
        Self { limbs: filled(any), carries: filled(M::zero(any)), radix: PhantomData }
    }

    #[inline(always)]
    fn push(&mut self, k: usize, mut column: M::Column) {
        if M::SIGNED {
            column = column + M::widen(self.limbs[k].cpu().splat(Self::LIFT[k] as u64));
        }
        let half = usize::from(k >= Self::SECOND_CHAIN);
        self.carries[half] = self.split(k, column + self.carries[half]);
    }

    /// Makes limb `k` of `sum`, and returns the rest.
    #[inline(always)]
    fn split(&mut self, k: usize, sum: M::Column) -> M::Column {
        self.limbs[k] = M::narrow(sum).low_bits(R::GRID.width(k));
        M::shr(sum, R::GRID.width(k))
    }

    #[inline(always)]
    fn finish(mut self) -> [M::Word; N] {
        let top = self.carries[usize::from(Self::SECOND_CHAIN < N)];
        unroll_const!(k in N, Self::FOLD[k] != 0 || k == Self::SECOND_CHAIN => {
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
