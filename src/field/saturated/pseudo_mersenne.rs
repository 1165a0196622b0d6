//! Primes p = 2^`BITS` − c with a small c: 2^255 − 19, 2^414 − 17, 2^521 − 1 and secp256k1's.

use core::marker::PhantomData;

use super::integer::{CarryFlag, masked, small, wide_product};
use super::reduction::{Kernels, Reduction};
use crate::arch::opaque;
use crate::arch::unroll::array;
use crate::checked::Exact;
use crate::field::prime::Prime;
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
    /// With no bit to spare, limbs are always below p.
    const IS_FULL: bool = Self::SPARE == 0;

    pub const fn assert_cycle_closes(tight: Uint, loose: Uint) {
        assert!(
            P::EXCESS.bit_length() + Self::SPARE < 63,
            "a carry out of the top must be worth less than a limb"
        );
        if Self::IS_FULL {
            // `fold_fully` gets less than 2^BITS + 2^128.
            return assert!(P::WORDS >= 3, "one subtraction of p is not enough");
        }
        let (p, wrap) = (P::P, Uint::small(Self::WRAP));
        if Self::HAS_ROOM {
            // a + b and a + 2p − b are loose, and 3p − 2b is not negative.
            assert!(
                tight.plus(&p.shl(1)).is_less(&loose) && tight.shl(1).is_less(&p.shl(1).plus(&p))
            );
        } else {
            // The limbs hold all that is loose. A sum that wrapped is below 2·tight − loose, and a
            // difference above loose − tight, so neither wraps again by WRAP.
            assert!(Self::SPARE == 1 && tight.plus(&wrap).is_less(&loose));
        }

        // `fold` gives less than 2^BITS + 2^64, which is tight, if its `excess`·C fits a limb. The
        // high half of a product is below loose²/2^(64N), and `top` is that times WRAP/2^(64N), plus
        // a carry. A small multiple has an excess below 2^20.
        let unused = 64 * P::WORDS + 1 - loose.bit_length();
        let top = if 2 * unused < 64 { Self::WRAP >> (2 * unused) } else { 0 } as u128 + 1;
        let excess = ((top + 1) << Self::SPARE) + (1 << 20);
        assert!(excess * (Self::C as u128) < 1 << 64, "the excess does not fit a limb");
        assert!(!tight.is_less(&Uint::pow2(P::BITS).plus(&Uint::pow2(64))));
    }

    /// Tightens `a` with the limb `top` above it.
    #[inline(always)]
    fn fold<const N: usize>(cpu: impl CarryFlag, mut a: [u64; N], top: u64) -> [u64; N] {
        if const { Self::IS_FULL } {
            return Self::fold_fully(cpu, a, top);
        }
        let excess = top << Self::SPARE | a[N - 1] >> (64 - Self::SPARE);
        a[N - 1] &= u64::MAX >> Self::SPARE;
        cpu.add(&a, &small(excess.times(Self::C))).0
    }

    #[inline(always)]
    fn fold_fully<const N: usize>(cpu: impl CarryFlag, a: [u64; N], top: u64) -> [u64; N] {
        let folded = wide_product(top.plus(1), Self::C);
        let mut addend: [u64; N] = small(folded as u64);
        addend[1] = (folded >> 64) as u64;
        // Or the compiler joins this sum with the one before, and finds its carry by a comparison.
        Self::wrap_at_p(cpu, &array!(i => opaque(a[i])), &array!(i => opaque(addend[i])))
    }

    /// `addend` has one c too many, so the sum carries out just if it has reached p. Else that c comes
    /// off again.
    #[inline(always)]
    fn wrap_at_p<const N: usize>(cpu: impl CarryFlag, a: &[u64; N], addend: &[u64; N]) -> [u64; N] {
        let (sum, carry) = cpu.add(a, addend);
        cpu.sub(&sum, &masked(!opaque(carry.wrapping_neg()), &small(Self::C))).0
    }
}

impl<P: Prime, const N: usize> Reduction<N> for PseudoMersenne<P> {
    type Prime = P;

    /// The kernels fold the top limb before the carries from below reach it.
    const TIGHT_LIMIT: Uint = match Self::IS_FULL {
        true => P::P,
        false => Uint::pow2(P::BITS)
            .plus(&Uint::pow2(64 * (N - 1) + if Self::HAS_ROOM { 1 } else { 18 })),
    };
    const LOOSE_LIMIT: Uint = match Self::IS_FULL {
        true => P::P,
        false => Uint::pow2(P::BITS + if Self::HAS_ROOM { 2 } else { 1 }),
    };
    const CYCLE_CLOSES: () = Self::assert_cycle_closes(
        <Self as Reduction<N>>::TIGHT_LIMIT,
        <Self as Reduction<N>>::LOOSE_LIMIT,
    );

    #[inline(always)]
    fn add(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if const { Self::IS_FULL } {
            return Self::sub(cpu, a, &cpu.sub(&const { P::P.words() }, b).0);
        }
        if Self::HAS_ROOM { cpu.add(a, b).0 } else { cpu.add_wrapping(a, b, Self::WRAP) }
    }

    #[inline(always)]
    fn sub(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if Self::HAS_ROOM {
            return cpu.add(&cpu.sub(a, b).0, &const { P::P.plus(&P::P).words() }).0;
        }
        cpu.sub_wrapping(a, b, Self::WRAP)
    }

    #[inline(always)]
    fn sub_twice(cpu: impl CarryFlag, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if !Self::HAS_ROOM {
            return Self::tight(cpu, &Self::sub(cpu, &Self::tight(cpu, &Self::sub(cpu, a, b)), b));
        }
        // 3p − 2b is positive, and with `a` it is below 5p.
        let thrice_p = const { P::P.plus(&P::P).plus(&P::P).words() };
        let negated = cpu.sub(&thrice_p, &cpu.add(b, b).0).0;
        Self::fold(cpu, cpu.add(a, &negated).0, 0)
    }

    #[inline(always)]
    fn tight(cpu: impl CarryFlag, a: &[u64; N]) -> [u64; N] {
        if const { Self::IS_FULL } { *a } else { Self::fold(cpu, *a, 0) }
    }

    #[inline(always)]
    fn mul_small_add(
        cpu: impl Kernels<Self, N>,
        a: &[u64; N],
        factor: u64,
        addend: &[u64; N],
    ) -> [u64; N] {
        let (sum, top) = cpu.scale_add(a, factor, addend);
        // The sum is below 2^(BITS + 20).
        Self::fold(cpu, sum, if Self::SPARE >= 20 { 0 } else { top })
    }

    #[inline(always)]
    fn reduce(cpu: impl CarryFlag, [low, high]: [[u64; N]; 2]) -> [u64; N] {
        let (sum, top) = cpu.row(&high, Self::WRAP, &low);
        Self::fold(cpu, sum, top)
    }

    #[inline(always)]
    fn encode(cpu: impl Kernels<Self, N>, integer: &[u64; N]) -> [u64; N] {
        if const { Self::IS_FULL } {
            Self::wrap_at_p(cpu, integer, &small(Self::C))
        } else {
            *integer
        }
    }

    #[inline(always)]
    fn decode(cpu: impl Kernels<Self, N>, a: &[u64; N]) -> [u64; N] {
        if const { Self::IS_FULL } { *a } else { cpu.sub_mod(a, &Self::P, &Self::P) }
    }
}
