//! The prime p = φ² − φ − 1, where φ = 2^224. It fills seven limbs, and any limbs are tight.

use super::limbs::Carries;
use super::{Multiplier, Reduction};
use crate::arch::{Emulated, Portable, Scalar, Word};
use crate::field::Prime448;
use crate::uint::Uint;

#[derive(Clone, Copy)]
pub struct Golden;

/// `count·(φ + 1)`, which is what `count` carries out of the top limb are worth.
#[inline(always)]
fn wraps<const N: usize>(count: u64) -> [u64; N] {
    // Hidden, or the compiler sees a choice between two constants and may branch.
    let count = u64::from(Scalar::from(count).opaque());
    let mut limbs = [0; N];
    (limbs[0], limbs[3]) = (count, count << 32);
    limbs
}

/// Reduces `a` with a limb `top` below 2^31 above it.
#[inline(always)]
fn fold(cpu: impl Carries, a: &[u64; 7], top: u64) -> [u64; 7] {
    let ([s0, s1, s2, s3, s4, s5, s6], carry) = cpu.add(a, &wraps(top));
    // A sum that wrapped is below top·(φ + 1), so the next carry stops within four limbs.
    let [s0, s1, s2, s3] = cpu.add(&[s0, s1, s2, s3], &wraps(carry.into())).0;
    [s0, s1, s2, s3, s4, s5, s6]
}

impl Reduction<7> for Golden {
    type Prime = Prime448;

    const TIGHT_LIMIT: Uint = Uint::pow2(448);
    const LOOSE_LIMIT: Uint = Uint::pow2(448);

    #[inline(always)]
    fn add(cpu: impl Carries, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let (sum, carry) = cpu.add(a, b);
        fold(cpu, &sum, carry.into())
    }

    #[inline(always)]
    fn sub(cpu: impl Carries, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let (difference, borrow) = cpu.sub(a, b);
        let ([d0, d1, d2, d3, d4, d5, d6], borrow) = cpu.sub(&difference, &wraps(borrow.into()));
        // One that wrapped again is at least p, so the next borrow stops within four limbs.
        let [d0, d1, d2, d3] = cpu.sub(&[d0, d1, d2, d3], &wraps(borrow.into())).0;
        [d0, d1, d2, d3, d4, d5, d6]
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Multiplier<Self, 7>,
        a: &[u64; 7],
        factor: u64,
        addend: &[u64; 7],
    ) -> [u64; 7] {
        let (sum, top) = cpu.scale_add(a, factor, addend);
        fold(cpu, &sum, top)
    }

    /// With `high` = H₀ + H₁φ, and φ² = φ + 1: `high`·φ² = `high` + (H₁ + H₀φ) + H₁φ.
    #[inline(always)]
    fn reduce([low, high]: [[u64; 7]; 2]) -> [u64; 7] {
        let cpu: Portable = Emulated;
        let rotated = core::array::from_fn(|i| high[(i + 3) % 7] >> 32 | high[(i + 4) % 7] << 32);
        let upper = [0, 0, 0, high[3] >> 32 << 32, high[4], high[5], high[6]];
        let (mut sum, mut top) = (low, 0);
        for term in [high, rotated, upper] {
            let carry;
            (sum, carry) = cpu.add(&sum, &term);
            top += u64::from(carry);
        }
        fold(cpu, &sum, top)
    }
}
