//! Which representation each prime uses on each kind of multiplier.
#![cfg_attr(narrow_multiplier, allow(unused_imports, reason = "the 64-bit fields are left out"))]

use super::element::FieldElement;
use super::hi_lo::*;
use super::limbs::Element;
use super::prime::*;
use super::saturated::{Golden, PseudoMersenne, Redc, Saturated};
use super::widening::*;
#[cfg(arm_kernels)]
use crate::arch::Arm64;
#[cfg(x86_kernels)]
use crate::arch::{Adx, Mulx};
use crate::arch::{FloatWord, Limb, Portable, U64, Word, Word52};

pub trait Fields: Prime {
    /// Safe Rust on one lane, with the widest product that the target has.
    type Portable: FieldElement<Prime = Self, Cpu = Portable, Word = U64>;

    /// Radix 2^64, on the token `C`.
    type Saturated<C>;
    /// Whether this build has the prime's x86 kernels.
    #[cfg(x86_kernels)]
    const HAS_X86_KERNELS: bool;
    #[cfg(x86_kernels)]
    type Mulx: FieldElement<Prime = Self, Cpu = Mulx, Word = U64>;
    #[cfg(x86_kernels)]
    type Adx: FieldElement<Prime = Self, Cpu = Adx, Word = U64>;
    #[cfg(arm_kernels)]
    type Arm64: FieldElement<Prime = Self, Cpu = Arm64, Word = U64>;

    /// On a 32×32-bit multiplier: that of NEON, or of a 32-bit target.
    type Narrow<L: Limb>: FieldElement<Prime = Self, Cpu = <L::Word as Word>::Cpu, Word = L::Word>;
    /// On a vector's 52×52-bit multiplier: of doubles, for AVX2 and AVX-512F, or of integers.
    type Doubles<W: FloatWord>: FieldElement<Prime = Self, Cpu = W::Cpu, Word = W>;
    type Ifma<W: Word52>: FieldElement<Prime = Self, Cpu = W::Cpu, Word = W>;
}

pub type FmaField<P, W> = <P as Fields>::Doubles<W>;
pub type IfmaField<P, W> = <P as Fields>::Ifma<W>;

/// Each row gives a radix and its number of limbs.
macro_rules! fields {
    ($prime:ty {
        portable: $portable:ty,
        saturated: $reduction:ty, $words:literal,
        narrow: $narrow:ty, $narrow_limbs:literal,
        doubles: $doubles:ty,
        ifma: $ifma:ty, $hi_lo_limbs:literal,
    }) => {
        impl Fields for $prime {
            #[cfg(not(narrow_multiplier))]
            type Portable = $portable;
            #[cfg(narrow_multiplier)]
            type Portable = Self::Narrow<U64>;
            type Saturated<C> = Saturated<$reduction, C, $words>;
            #[cfg(x86_kernels)]
            const HAS_X86_KERNELS: bool =
                <Mulx as super::saturated::Kernels<$reduction, $words>>::EXIST;
            #[cfg(x86_kernels)]
            type Mulx = Self::Saturated<Mulx>;
            #[cfg(x86_kernels)]
            type Adx = Self::Saturated<Adx>;
            #[cfg(arm_kernels)]
            type Arm64 = Self::Saturated<Arm64>;
            type Narrow<L: Limb> = Element<$narrow, $narrow_limbs>;
            type Doubles<W: FloatWord> = Element<$doubles, $hi_lo_limbs>;
            type Ifma<W: Word52> = Element<$ifma, $hi_lo_limbs>;
        }
    };
}

type Signed<L, const N: usize> = Schoolbook<Signed32<L>, N>;

#[cfg(feature = "x25519")]
fields!(Prime25519 {
    portable: Element<SolinasWidening<Self, Wrapped<Unsigned64, 19>, 5, 255>, 5>,
    saturated: PseudoMersenne<Self>, 4,
    narrow: SolinasWidening<Self, Wrapped<Unsigned32<L>, 19>, 10, 255>, 10,
    doubles: P25519HiLo<Self, W>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 5, 51>, 5,
});

/// For one X25519 key on two NEON lanes and a scalar one.
#[cfg(feature = "x25519")]
#[allow(dead_code, reason = "only AArch64 runs it")]
pub type ByRows25519<L> = Element<SolinasWidening<Prime25519, ByRows<L, 19>, 10, 255>, 10>;

#[cfg(feature = "x448")]
fields!(Prime448 {
    portable: Element<SolinasWidening<Self, GoldenKaratsuba<Schoolbook<Unsigned64, 4>, 4>, 8, 448>, 8>,
    saturated: Golden, 7,
    narrow: SolinasWidening<Self, GoldenKaratsuba<Signed<L, 8>, 8>, 16, 448>, 16,
    doubles: SolinasHiLo<Self, ByDoubles<W>, 9, 50>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 9, 50>, 9,
});

#[cfg(feature = "x41417")]
fields!(Prime41417 {
    portable: Element<SolinasWidening<Self, Wrapped<Unsigned64, 68>, 8, 416>, 8>,
    saturated: PseudoMersenne<Self>, 7,
    // The Curve41417 paper's: radix 2^25.875, with two levels of Karatsuba.
    narrow: SolinasWidening<Self, ReducedKaratsuba<Karatsuba<Schoolbook<Unsigned32<L>, 4>, 4>, 8, 17>, 16, 414>, 16,
    doubles: SolinasHiLo<Self, ByDoubles<W>, 9, 46>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 9, 46>, 9,
});

#[cfg(feature = "p192")]
fields!(Prime192 {
    portable: Self::Saturated<Portable>,
    saturated: Redc<Self>, 3,
    narrow: MontgomeryWidening<Self, Signed<L, 7>, 7, 29>, 7,
    doubles: SolinasHiLo<Self, ByDoubles<W>, 4, 48>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 4, 48>, 4,
});

#[cfg(feature = "p224")]
fields!(Prime224 {
    portable: Self::Saturated<Portable>,
    saturated: Redc<Self>, 4,
    narrow: MontgomeryWidening<Self, Signed<L, 8>, 8, 29>, 8,
    doubles: SolinasHiLo<Self, ByDoubles<W>, 5, 45>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 5, 45>, 5,
});

#[cfg(feature = "p256")]
fields!(Prime256 {
    portable: Self::Saturated<Portable>,
    saturated: Redc<Self>, 4,
    narrow: MontgomeryWidening<Self, Signed<L, 9>, 9, 29>, 9,
    doubles: P256HiLo<Self, ByDoubles<W>, 5>,
    ifma: P256HiLo<Self, ByIntegers<W>, 5>, 5,
});

#[cfg(feature = "p384")]
fields!(Prime384 {
    portable: Self::Saturated<Portable>,
    saturated: Redc<Self>, 6,
    narrow: MontgomeryWidening<Self, Karatsuba<Signed<L, 7>, 7>, 14, 28>, 14,
    doubles: BinadeHiLo<Self, W>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 8, 48>, 8,
});

#[cfg(feature = "p521")]
fields!(Prime521 {
    portable: Element<SolinasWidening<Self, Wrapped<Unsigned64, 2>, 9, 522>, 9>,
    saturated: PseudoMersenne<Self>, 9,
    narrow: MontgomeryWidening<Self, Karatsuba<Signed<L, 9>, 9>, 18, 29>, 18,
    doubles: SolinasHiLo<Self, ByDoubles<W>, 11, 48>,
    ifma: SolinasHiLo<Self, ByIntegers<W>, 11, 48>, 11,
});

#[cfg(feature = "secp256k1")]
fields!(Prime256k1 {
    portable: Self::Saturated<Portable>,
    saturated: PseudoMersenne<Self>, 4,
    narrow: MontgomeryWidening<Self, Signed<L, 9>, 9, 29>, 9,
    doubles: Secp256k1HiLo<Self, ByDoubles<W>, 5>,
    ifma: Secp256k1HiLo<Self, ByIntegers<W>, 5>, 5,
});
