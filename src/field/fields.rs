//! Which representation each prime uses on each kind of multiplier.
#![cfg_attr(narrow_multiplier, allow(unused_imports, reason = "the 64-bit fields are left out"))]

use super::prime::*;
use super::unsaturated::{
    Element, Fma, Folded, Folded52, Golden, Ifma, Karatsuba, Montgomery32, Montgomery52,
    Multiplier52, ReducedKaratsuba, Schoolbook, Signed32, Unsigned32, Unsigned64, Wrapped,
};
use super::{FieldElement, saturated};
#[cfg(x86_kernels)]
use crate::arch::{Adx, Mulx};
use crate::arch::{Portable, Scalar, Word};

pub trait Fields: Prime {
    /// Safe Rust on one lane, with the widest product that the target has.
    type Portable: FieldElement<Prime = Self, Cpu = Portable, Word = Scalar>;
    /// Whether this build has the prime's assembly kernels. Those of over four limbs need `cc`.
    const HAS_KERNELS: bool = Self::WORDS <= 4 || cfg!(x86_linked);
    /// Radix 2^64, on those kernels.
    #[cfg(x86_kernels)]
    type Mulx: FieldElement<Prime = Self, Cpu = Mulx, Word = Scalar>;
    #[cfg(x86_kernels)]
    type Adx: FieldElement<Prime = Self, Cpu = Adx, Word = Scalar>;
    /// On the 32×32-bit multiplier: for 32-bit targets, and the papers' vector code.
    type Narrow<W: Word>: FieldElement<Prime = Self, Cpu = W::Cpu, Word = W>;
    /// On a vector's 52×52-bit multiplier, of doubles or of integers.
    type Vector<M: Multiplier52>: FieldElement<Prime = Self, Cpu = <M::Word as Word>::Cpu, Word = M::Word>;
}

/// The field of AVX2 and AVX-512F.
pub type FmaField<P, W> = <P as Fields>::Vector<Fma<W>>;
pub type IfmaField<P, W> = <P as Fields>::Vector<Ifma<W>>;

macro_rules! fields {
    ($prime:ty { portable: $portable:ty, kernels: $kernels:ident, narrow: $narrow:ty, vector: $vector:ty, }) => {
        impl Fields for $prime {
            #[cfg(not(narrow_multiplier))]
            type Portable = $portable;
            #[cfg(narrow_multiplier)]
            type Portable = Self::Narrow<Scalar>;
            #[cfg(x86_kernels)]
            type Mulx = saturated::$kernels<Mulx>;
            #[cfg(x86_kernels)]
            type Adx = saturated::$kernels<Adx>;
            type Narrow<W: Word> = $narrow;
            type Vector<M: Multiplier52> = $vector;
        }
    };
}

/// `N` limbs modulo 2^`BITS` − `C`, a multiple of the prime.
type WrappedField<P, M, const N: usize, const BITS: usize, const C: u64> =
    Element<Folded<P, Wrapped<M, N, BITS, C>, N, BITS>, N>;
type FoldedVector<P, M, const N: usize, const WIDTH: usize> = Element<Folded52<P, M, N, WIDTH>, N>;
type MontgomeryNarrow<P, X, const N: usize, const WIDTH: usize> =
    Element<Montgomery32<P, X, N, WIDTH>, N>;
type Signed<W, const N: usize> = Schoolbook<Signed32<W>, N>;

#[cfg(feature = "x25519")]
fields!(Prime25519 {
    portable: WrappedField<Self, Unsigned64, 5, 255, 19>,
    kernels: Fe25519,
    narrow: WrappedField<Self, Unsigned32<W>, 10, 255, 19>,
    vector: FoldedVector<Self, M, 5, 51>,
});

#[cfg(feature = "x448")]
fields!(Prime448 {
    portable: Element<Folded<Self, Golden<Schoolbook<Unsigned64, 4>, 4>, 8, 448>, 8>,
    kernels: Fe448,
    narrow: Element<Folded<Self, Golden<Signed<W, 8>, 8>, 16, 448>, 16>,
    vector: FoldedVector<Self, M, 9, 50>,
});

/// The Curve41417 paper's 16 limbs in radix 2^25.875, by levels of Karatsuba.
pub type Karatsuba0<W> = WrappedField<Prime41417, Unsigned32<W>, 16, 414, 17>;
pub type Karatsuba1<W> = Reduced41417<Schoolbook<Unsigned32<W>, 8>>;
pub type Karatsuba2<W> = Reduced41417<Karatsuba<Schoolbook<Unsigned32<W>, 4>, 4>>;
pub type Karatsuba3<W> = Reduced41417<Karatsuba<Karatsuba<Schoolbook<Unsigned32<W>, 2>, 2>, 4>>;
type Reduced41417<X> = Element<Folded<Prime41417, ReducedKaratsuba<X, 8, 17>, 16, 414>, 16>;

#[cfg(feature = "x41417")]
fields!(Prime41417 {
    portable: WrappedField<Self, Unsigned64, 8, 416, 68>,
    kernels: Fe41417,
    narrow: Karatsuba2<W>,
    vector: FoldedVector<Self, M, 9, 46>,
});

#[cfg(feature = "p192")]
fields!(Prime192 {
    portable: saturated::Fe192<Portable>,
    kernels: Fe192,
    narrow: MontgomeryNarrow<Self, Signed<W, 7>, 7, 29>,
    vector: FoldedVector<Self, M, 4, 48>,
});

#[cfg(feature = "p224")]
fields!(Prime224 {
    portable: saturated::Fe224<Portable>,
    kernels: Fe224,
    narrow: MontgomeryNarrow<Self, Signed<W, 8>, 8, 29>,
    vector: FoldedVector<Self, M, 5, 45>,
});

#[cfg(feature = "p256")]
fields!(Prime256 {
    portable: saturated::Fe256<Portable>,
    kernels: Fe256,
    narrow: MontgomeryNarrow<Self, Signed<W, 9>, 9, 29>,
    vector: Element<Montgomery52<Self, M, 5>, 5>,
});

#[cfg(feature = "p384")]
fields!(Prime384 {
    portable: saturated::Fe384<Portable>,
    kernels: Fe384,
    narrow: MontgomeryNarrow<Self, Karatsuba<Signed<W, 7>, 7>, 14, 28>,
    vector: FoldedVector<Self, M, 8, 48>,
});

#[cfg(feature = "p521")]
fields!(Prime521 {
    portable: WrappedField<Self, Unsigned64, 9, 522, 2>,
    kernels: Fe521,
    narrow: MontgomeryNarrow<Self, Karatsuba<Signed<W, 9>, 9>, 18, 29>,
    vector: FoldedVector<Self, M, 11, 48>,
});
