//! Montgomery's form, for any odd prime: x is held as x·R mod p, where R = 2^(64`N`).
//!
//! Limbs are always below p, so tight and loose are the same.

use core::marker::PhantomData;

use super::limbs::{self, Carries, small};
use super::{Multiplier, Reduction};
use crate::arch::unroll::unroll;
use crate::arch::{Emulated, Portable};
use crate::field::Prime;
use crate::uint::Uint;

#[derive(Clone, Copy)]
pub struct Montgomery<P>(PhantomData<P>);

impl<P: Prime> Montgomery<P> {
    const R_SQUARED: Uint = Uint::pow2_mod(2 * 64 * P::WORDS, &P::P);
    const MINUS_INVERSE: u64 = P::P.negated_inverse();
}

impl<P: Prime, const N: usize> Reduction<N> for Montgomery<P> {
    type Prime = P;

    const SCALE_BITS: usize = 64 * N;
    const TIGHT_LIMIT: Uint = P::P;
    const LOOSE_LIMIT: Uint = P::P;

    /// Computes a − (p − b), which needs no extra limb. `a` may be p itself.
    #[inline(always)]
    fn add(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        cpu.sub_mod(a, &cpu.sub(&Self::P, b).0, &Self::P)
    }

    #[inline(always)]
    fn sub(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        cpu.sub_mod(a, b, &Self::P)
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Multiplier<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N] {
        Self::add(cpu, &cpu.mul(a, &Self::encode(cpu, &small(factor))), addend)
    }

    /// Divides by R. The product must be below p·R.
    #[inline(always)]
    fn reduce([mut low, high]: [[u64; N]; 2]) -> [u64; N] {
        // Adds the multiple of p that clears the lowest limb, and drops that limb.
        unroll!(_limb in N => {
            let (sum, top) = limbs::row(&Self::P, low[0].wrapping_mul(Self::MINUS_INVERSE), &low);
            low = limbs::shift_in(&sum, top);
        });
        let cpu: Portable = Emulated;
        Self::add(cpu, &low, &high)
    }

    #[inline(always)]
    fn encode(cpu: impl Multiplier<Self, N>, integer: &[u64; N]) -> [u64; N] {
        cpu.mul(integer, &const { Self::R_SQUARED.words() })
    }

    #[inline(always)]
    fn decode(cpu: impl Multiplier<Self, N>, a: &[u64; N]) -> [u64; N] {
        cpu.mul(a, &small(1))
    }
}
