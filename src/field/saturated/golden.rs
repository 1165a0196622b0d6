//! The prime p = φ² − φ − 1, where φ = 2^224, which fills seven limbs.
//!
//! Tight values are below p. That costs a product little, and lets one fold finish any sum.

use super::integer::{CarryFlag, only_if};
use super::reduction::{Kernels, Reduction};
use crate::arch::unroll::array;
use crate::checked::Exact;
use crate::field::prime::{Prime, Prime448};
use crate::uint::Uint;

#[derive(Clone, Copy)]
pub struct Golden;

/// Tightens `a` with a limb `top` of at most 2^17 above it.
#[inline(always)]
fn fold(cpu: impl CarryFlag, a: &[u64; 7], top: u64) -> [u64; 7] {
    // Each φ² is worth φ + 1. Adding one more of those carries out just when p must come off.
    let count = top.plus(1);
    let (sum, carry) = cpu.add(a, &[count, 0, 0, count << 32, 0, 0, 0]);
    cpu.add(&sum, &only_if(carry ^ 1, &Golden::P)).0
}

impl Reduction<7> for Golden {
    type Prime = Prime448;

    const TIGHT_LIMIT: Uint = Prime448::P;
    const LOOSE_LIMIT: Uint = Uint::pow2(448);
    /// A sum is below 2p, so it fits once p is off, and a difference is below p. `fold` needs the
    /// value to be below 2p: it is below 2^448 + `top`·(φ + 1), and `top` is at most 3 for a product
    /// and 2^17 for a small multiple.
    const CYCLE_CLOSES: () =
        assert!(Self::LOOSE_LIMIT.plus(&Prime448::EXCESS.shl(17)).is_less(&Prime448::P.shl(1)));

    #[inline(always)]
    fn add(cpu: impl CarryFlag, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let (sum, carry) = cpu.add(a, b);
        cpu.sub(&sum, &only_if(carry, &Self::P)).0
    }

    #[inline(always)]
    fn sub(cpu: impl CarryFlag, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        cpu.sub_mod(a, b, &Self::P)
    }

    #[inline(always)]
    fn tight(cpu: impl CarryFlag, a: &[u64; 7]) -> [u64; 7] {
        fold(cpu, a, 0)
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Kernels<Self, 7>,
        a: &[u64; 7],
        factor: u64,
        addend: &[u64; 7],
    ) -> [u64; 7] {
        let (sum, top) = cpu.scale_add(a, factor, addend);
        fold(cpu, &sum, top)
    }

    /// With `high` = H₀ + H₁φ, and φ² = φ + 1: `high`·φ² = `high` + (H₁ + H₀φ) + H₁φ.
    #[inline(always)]
    fn reduce(cpu: impl CarryFlag, [low, high]: [[u64; 7]; 2]) -> [u64; 7] {
        let rotated = array!(i => high[(i + 3) % 7] >> 32 | high[(i + 4) % 7] << 32);
        let upper = [0, 0, 0, high[3] >> 32 << 32, high[4], high[5], high[6]];
        let (sum, first) = cpu.add(&low, &high);
        let (sum, second) = cpu.add(&sum, &rotated);
        let (sum, third) = cpu.add(&sum, &upper);
        fold(cpu, &sum, first.plus(second).plus(third))
    }

    #[inline(always)]
    fn encode(cpu: impl Kernels<Self, 7>, integer: &[u64; 7]) -> [u64; 7] {
        Self::tight(cpu, integer)
    }
}
