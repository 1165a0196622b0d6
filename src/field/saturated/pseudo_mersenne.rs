//! Primes p = 2^`BITS` − c with a small c: 2^255 − 19, 2^414 − 17 and 2^521 − 1.

use core::marker::PhantomData;

use super::limbs::{self, Carries, only_if, small};
use super::{Multiplier, Reduction};
use crate::arch::Emulated;
use crate::checked::Exact;
use crate::field::Prime;
use crate::uint::Uint;

#[derive(Clone, Copy)]
pub struct PseudoMersenne<P>(PhantomData<P>);

impl<P: Prime> PseudoMersenne<P> {
    const C: u64 = P::EXCESS.0[0];
    /// The bits of the top limb that p leaves unused.
    const SPARE: usize = 64 * P::WORDS - P::BITS;
    /// What a carry out of the top limb is worth.
    pub(super) const WRAP: u64 = Self::C << Self::SPARE;
    /// Whether sums and differences fit the limbs without any reduction.
    const HAS_ROOM: bool = Self::SPARE >= 3;

    /// Tightens `a` with the limb `top` above it. `top·WRAP` must be below 2^63.
    #[inline(always)]
    fn fold<const N: usize>(cpu: impl Carries, mut a: [u64; N], top: u64) -> [u64; N] {
        let excess = top << Self::SPARE | a[N - 1] >> (64 - Self::SPARE);
        a[N - 1] &= u64::MAX >> Self::SPARE;
        cpu.add(&a, &small(excess.times(Self::C))).0
    }
}

impl<P: Prime, const N: usize> Reduction<N> for PseudoMersenne<P> {
    type Prime = P;

    /// The kernels fold the top limb before the carries from below reach it.
    const TIGHT_LIMIT: Uint =
        Uint::pow2(P::BITS).plus(&Uint::pow2(64 * (N - 1) + if Self::HAS_ROOM { 1 } else { 18 }));
    const LOOSE_LIMIT: Uint = Uint::pow2(P::BITS + if Self::HAS_ROOM { 2 } else { 1 });

    #[inline(always)]
    fn add(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = cpu.add(a, b);
        if Self::HAS_ROOM {
            return sum;
        }
        // A sum that wrapped is tiny, so it cannot wrap again.
        cpu.add(&sum, &only_if(carry, &small(Self::WRAP))).0
    }

    #[inline(always)]
    fn sub(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = cpu.sub(a, b);
        if Self::HAS_ROOM {
            return cpu.add(&difference, &const { P::P.plus(&P::P).words() }).0;
        }
        // A difference that wrapped is nearly 2^BITS or more, so it cannot wrap again.
        cpu.sub(&difference, &only_if(borrow, &small(Self::WRAP))).0
    }

    #[inline(always)]
    fn sub_twice(cpu: impl Carries, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if !Self::HAS_ROOM {
            return Self::tight(cpu, &Self::sub(cpu, &Self::tight(cpu, &Self::sub(cpu, a, b)), b));
        }
        // 3p − 2b is positive, and with `a` it is below 5p.
        let thrice_p = const { P::P.plus(&P::P).plus(&P::P).words() };
        let negated = cpu.sub(&thrice_p, &cpu.add(b, b).0).0;
        Self::fold(cpu, cpu.add(a, &negated).0, 0)
    }

    #[inline(always)]
    fn tight(cpu: impl Carries, a: &[u64; N]) -> [u64; N] {
        Self::fold(cpu, *a, 0)
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Multiplier<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N] {
        let (sum, top) = cpu.scale_add(a, factor, addend);
        // The sum is below 2^(BITS + 20).
        Self::fold(cpu, sum, if Self::SPARE >= 20 { 0 } else { top })
    }

    #[inline(always)]
    fn reduce([low, high]: [[u64; N]; 2]) -> [u64; N] {
        // `top` is at most 38 for 2^255 − 19, and at most 1 where there is room.
        let (sum, top) = limbs::row(&high, Self::WRAP, &low);
        Self::fold(Emulated, sum, top)
    }
}
