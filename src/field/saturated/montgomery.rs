//! Montgomery's form, for any odd prime: x is held as x·R mod p, where R = 2^(64`N`).
//!
//! Limbs are always below p, so tight and loose are the same.

use core::marker::PhantomData;

use super::integer::{self, CarryFlag, small};
use super::reduction::{Kernels, Reduction};
use crate::arch::unroll::unroll;
use crate::field::prime::Prime;
use crate::uint::Uint;

#[derive(Clone, Copy)]
pub struct Redc<P>(PhantomData<P>);

impl<P: Prime> Redc<P> {
    const R_SQUARED: Uint = Uint::pow2_mod(2 * 64 * P::WORDS, &P::P);
    const MINUS_INVERSE: u64 = P::P.negated_inverse();
}

impl<P: Prime, const N: usize> Reduction<N> for Redc<P> {
    type Prime = P;

    const SCALE_BITS: usize = 64 * N;
    const TIGHT_LIMIT: Uint = P::P;
    const LOOSE_LIMIT: Uint = P::P;
    /// Sums end below p by `sub_mod`. A product is below p·R, so its high half is below p, and its
    /// reduced low half at most p: just what `add` takes.
    const CYCLE_CLOSES: () = assert!(P::P.0[0] % 2 == 1, "R has no inverse");

    /// `a` may be p itself.
    #[inline(always)]
    fn add(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        cpu.add_mod(a, b, &Self::P)
    }

    #[inline(always)]
    fn sub(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        cpu.sub_mod(a, b, &Self::P)
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Kernels<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N] {
        Self::add(cpu, &cpu.mul(a, &Self::encode(cpu, &small(factor))), addend)
    }

    /// Divides by R. The product must be below p·R.
    #[inline(always)]
    fn reduce(cpu: impl CarryFlag, [mut low, high]: [[u64; N]; 2]) -> [u64; N] {
        // Adds the multiple of p that clears the lowest limb, and drops that limb.
        unroll!(_limb in N => {
            let (sum, top) = cpu.row(&Self::P, low[0].wrapping_mul(Self::MINUS_INVERSE), &low);
            low = integer::shift_in(&sum, top);
        });
        Self::add(cpu, &low, &high)
    }

    #[inline(always)]
    fn encode(cpu: impl Kernels<Self, N>, integer: &[u64; N]) -> [u64; N] {
        cpu.mul(integer, &const { Self::R_SQUARED.words() })
    }

    #[inline(always)]
    fn decode(cpu: impl Kernels<Self, N>, a: &[u64; N]) -> [u64; N] {
        cpu.mul(a, &small(1))
    }
}
