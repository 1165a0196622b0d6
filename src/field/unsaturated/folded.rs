//! Reduction for a prime just below a power of two: a carry out of the top limb folds back in.
//!
//! In units of a limb's radix, a tight limb is at most 1 + 2^-8. With an unsigned multiplier a
//! difference gets 2p, so a loose limb is about 3. With a signed one a sum loses p, so a loose limb
//! is about ±1: that is what lets 28-bit limbs through Karatsuba.

use core::marker::PhantomData;

use super::columns::{Column, Limb};
use super::grid::const_array;
use super::{Bound, Columns, Grid, Multiplier, Radix};
use crate::arch::{Cpu, Word};
use crate::field::Prime;
use crate::unroll::{inlined, unroll};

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

    const INLINE_PRODUCTS: bool = N <= 5;
    const EXPORT_SLACK: usize = BITS - P::BITS;

    #[inline(always)]
    fn tighten(loose: &[Self::Word; N]) -> [Self::Word; N] {
        Self::carry(inlined!(|k: usize| X::Multiplier::widen(loose[k])))
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[Self::Word; N], b: &[Self::Word; N]) -> [Self::Word; N] {
        const { Self::assert_columns_fit() };
        let product = X::new::<SQUARE>(a, b);
        Self::carry(inlined!(|k: usize| product.column::<SQUARE>(k)))
    }

    #[inline(always)]
    fn mul_small_add(
        a: &[Self::Word; N],
        factor: Self::Word,
        addend: &[Self::Word; N],
    ) -> [Self::Word; N] {
        Self::carry(inlined!(|k: usize| {
            X::Multiplier::mul_add(X::Multiplier::widen(addend[k]), a[k], factor)
        }))
    }
}

impl<P: Prime, X: Columns<N>, const N: usize, const BITS: usize> Folded<P, X, N, BITS> {
    const FOLD: [i64; N] = Self::GRID.fold(&P::P);

    /// Lifts signed columns, which stay within ±2^62, to where a logical shift carries them.
    const COLUMN_OFFSET: [i64; N] =
        Self::multiple(if X::Multiplier::SIGNED { 1 << (62 - Self::GRID.width(0)) } else { 0 });

    /// Long elements carry their halves side by side.
    const SECOND_CHAIN: usize = if N > 10 { N / 2 } else { N };

    const fn multiple(factor: i64) -> [i64; N] {
        Self::GRID.full_multiple(&P::P, factor)
    }

    /// Carries each column into the next, then once more from where the chains' carries come in.
    /// That last carry is below 2^(width − 8), the tight bound's allowance.
    #[inline(always)]
    fn carry(column: impl Fn(usize) -> Column<X, N>) -> [Limb<X, N>; N] {
        let split = inlined!(|sum: Column<X, N>, k: usize| {
            let width = Self::GRID.width(k);
            (X::Multiplier::narrow(sum).low_bits(width), X::Multiplier::shr(sum, width))
        });
        let lifted = inlined!(|k: usize| {
            let sum = column(k);
            if !X::Multiplier::SIGNED {
                return sum;
            }
            let offset = X::Multiplier::narrow(sum).cpu().splat(Self::COLUMN_OFFSET[k] as u64);
            sum + X::Multiplier::widen(offset)
        });

        let (first, mut carry) = split(lifted(0), 0);
        let (mut limbs, mut first_chain_carry) = ([first; N], carry);
        unroll!(k in N => if k > 0 {
            let mut sum = lifted(k);
            if k == Self::SECOND_CHAIN {
                first_chain_carry = carry;
            } else {
                sum = sum + carry;
            }
            (limbs[k], carry) = split(sum, k);
        });

        unroll!(k in N => if Self::FOLD[k] != 0 || k == Self::SECOND_CHAIN {
            let mut sum = X::Multiplier::widen(limbs[k]);
            if k == Self::SECOND_CHAIN {
                sum = sum + first_chain_carry;
            }
            if Self::FOLD[k] != 0 {
                sum = sum + X::Multiplier::times(carry, Self::FOLD[k] as u64);
            }
            let (limb, excess) = split(sum, k);
            limbs[k] = limb;
            limbs[k + 1] = limbs[k + 1] + X::Multiplier::narrow(excess);
        });
        limbs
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
        let mut k = 2 * N - 1;
        while k > 0 {
            k -= 1;
            let mut i = 0;
            while k >= N && i < N {
                columns[k - N + i] += columns[k] * Self::FOLD[i] as u128;
                i += 1;
            }
            // The margin of 1/64 holds the carry that comes in.
            let limit = u128::MAX >> (128 - X::Multiplier::COLUMN_BITS);
            let limit = if X::Multiplier::SIGNED { limit / 4 } else { limit };
            assert!(columns[k] < limit - limit / 64, "a column can overflow");
        }
    }
}
