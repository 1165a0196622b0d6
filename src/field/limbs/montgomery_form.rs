//! What Montgomery's form needs on any multiplier. Limbs stand for x·R, with R = 2^(N·width).

use core::marker::PhantomData;

use super::element::product;
use super::radix::{Radix, narrowed};
use crate::arch::Limb;
use crate::arch::unroll::array;
use crate::field::prime::Prime;
use crate::uint::Uint;

/// Constants and conversions of the radix `R`, all derived from its prime.
pub struct MontgomeryForm<R, const N: usize>(PhantomData<R>);

impl<R: Radix<N>, const N: usize> MontgomeryForm<R, N> {
    const P: Uint = R::Prime::P;

    /// The bits of the prime that lie in the top limb.
    pub const TOP_BITS: usize = R::Prime::BITS - R::GRID.offset(N - 1);

    #[inline(always)]
    pub fn import<const TABLE: bool>(words: &[<R::Limb as Limb>::Word]) -> [R::Limb; N] {
        let (shift, correction) = const {
            let present = if TABLE { R::Prime::TABLE_SHIFT } else { 0 };
            let correction = Uint::pow2_mod(2 * R::SCALE_BITS - present, &Self::P);
            (Self::small_shift(present), R::GRID.digits(&correction, 1))
        };
        match shift {
            Some(shift) => R::tighten(&narrowed(R::GRID.unpack(words, shift))),
            None => {
                let limbs: [R::Limb; N] = narrowed(R::GRID.unpack(words, 0));
                product::<R, N>(limbs, array!(i => limbs[0].constant(correction[i])))
            }
        }
    }

    /// If R/2^`present` mod p is a power of two that the limbs have room for, its exponent.
    /// That saves a product for each coordinate that a table gives.
    const fn small_shift(present: usize) -> Option<usize> {
        let factor = Uint::pow2_mod(R::SCALE_BITS - present, &Self::P);
        let shift = factor.bit_length() - 1;
        let fits = shift <= R::GRID.bits - R::Prime::BITS && factor.0[0] == 1 << shift;
        if fits { Some(shift) } else { None }
    }

    /// Divides by R. The result is not negative, and below 2p.
    #[inline(always)]
    pub fn export(loose: &[R::Limb; N]) -> [R::Limb; N] {
        let one = array!(i => loose[0].constant(i64::from(i == 0)));
        R::loosen(product::<R, N>(*loose, one))
    }
}
