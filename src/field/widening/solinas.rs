//! The radix for a prime just below a power of two: a carry out of the top limb folds back in.
//!
//! In units of a limb's radix, a tight limb is at most 1 + 2^-8: all but the limbs that get the last
//! carries are exact. With an unsigned multiplier a difference gets 2p, so a loose limb is at most
//! 1 + 2^-8 + 2. With a signed one a sum loses p, so a loose limb is about ±1: that is what lets
//! 28-bit limbs through Karatsuba. A factor must still fit the multiplier after the product has scaled
//! it: by c where a limb wraps round, and by two for each level of Karatsuba.

use core::marker::PhantomData;

use super::carry::CarryChain;
use super::folded_product::FoldedProduct;
use super::multiplier::WideningMultiplier;
use crate::arch::Limb;
use crate::arch::unroll::{array, inlined, unroll};
use crate::field::limbs::bound::{const_array, const_for};
use crate::field::limbs::radix::sums;
use crate::field::limbs::{AsIntegers, Bound, Grid, Radix};
use crate::field::prime::Prime;

/// `N` limbs over `BITS` bits, with the product `X`.
#[derive(Clone, Copy)]
pub struct SolinasWidening<P, X, const N: usize, const BITS: usize>(PhantomData<(P, X)>);

impl<P: Prime, X: FoldedProduct<N, BITS>, const N: usize, const BITS: usize> Radix<N>
    for SolinasWidening<P, X, N, BITS>
{
    type Prime = P;
    type Limb = <X::Multiplier as WideningMultiplier>::Limb;
    type Factor = AsIntegers;

    const GRID: Grid<N> = Grid { bits: BITS };
    const TIGHT: [Bound; N] = const_array!(i in N, Bound::exactly(0) => Bound { min: 0, max: 257 << (Self::GRID.width(i) - 8) });
    const LOOSE: [Bound; N] = sums::<Self, N>();
    const SUM_OFFSET: [i64; N] = Self::multiple(if X::Multiplier::SIGNED { -1 } else { 0 });
    const DIFFERENCE_OFFSET: [i64; N] = Self::multiple(if X::Multiplier::SIGNED { 0 } else { 2 });
    const HALF_IS_TIGHT: bool = false;
    const EXPORT_SLACK: usize = BITS - P::BITS;
    const SUITS_PRIME: () = Self::assert_suits_prime();

    /// Each limb takes the carry of the one below, all at once. A limb comes in at up to ten times its
    /// radix, so a carry is at most ten, which a tight limb has room for even when it is folded.
    #[inline(always)]
    fn tighten(loose: &[Self::Limb; N]) -> [Self::Limb; N] {
        let lifted: [_; N] = array!(k => loose[k] + loose[k].constant(Self::SIGN_LIFT[k]));
        let top = lifted[N - 1].shr(Self::GRID.width(N - 1));
        array!(k => {
            let mut limb = lifted[k].low_bits(Self::GRID.width(k));
            if k > 0 {
                limb = limb + lifted[k - 1].shr(Self::GRID.width(k - 1));
            }
            match X::FOLD[k] {
                0 => limb,
                1 => limb + top,
                fold => limb + top.scale(fold as u64),
            }
        })
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(a: &[Self::Limb; N], b: &[Self::Limb; N]) -> [Self::Limb; N] {
        Self::product_around::<SQUARE>(a, b, inlined!(|_| ()))
    }

    #[inline(always)]
    fn mul_small_add(
        a: &[Self::Limb; N],
        factor: Self::Limb,
        addend: &[Self::Limb; N],
    ) -> [Self::Limb; N] {
        let mut chain = CarryChain::<P, X, N, BITS>::new(factor);
        unroll!(k in N => {
            chain.push(k, X::Multiplier::mul_add(X::Multiplier::widen(addend[k]), a[k], factor));
        });
        chain.finish()
    }
}

impl<P: Prime, X: FoldedProduct<N, BITS>, const N: usize, const BITS: usize>
    SolinasWidening<P, X, N, BITS>
{
    /// Makes the limbs of a sum of three elements positive.
    const SIGN_LIFT: [i64; N] = Self::multiple(if X::Multiplier::SIGNED { 4 } else { 0 });

    /// The product, with other work `after` each column.
    #[inline(always)]
    pub fn product_around<const SQUARE: bool>(
        a: &[<Self as Radix<N>>::Limb; N],
        b: &[<Self as Radix<N>>::Limb; N],
        mut after: impl FnMut(usize),
    ) -> [<Self as Radix<N>>::Limb; N] {
        let mut chain = CarryChain::<P, X, N, BITS>::new(a[0]);
        X::columns::<SQUARE>(
            a,
            b,
            inlined!(|k, column| {
                chain.push(k, column);
                after(k);
            }),
        );
        chain.finish()
    }

    const fn multiple(factor: i64) -> [i64; N] {
        Self::GRID.full_multiple(&P::P, factor)
    }

    pub const fn assert_suits_prime() {
        let fold = Self::GRID.fold(&P::P);
        const_for!(i in 0, N => {
            assert!(X::FOLD[i] == fold[i], "the product's modulus is no multiple of p");
            assert!(0 <= fold[i] && fold[i] < 256, "`times` cannot fold that");
        });
    }
}
