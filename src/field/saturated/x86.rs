//! Which assembly kernels multiply in which field.

use super::golden::Golden;
use super::integer::{CarryFlag, only_if};
use super::montgomery::Redc;
use super::pseudo_mersenne::PseudoMersenne;
use super::reduction::{Kernels, Reduction};
use crate::arch::inline::{self, *};
use crate::arch::{HasMulx, Mask, U64};
use crate::field::prime::*;

impl<C: HasMulx> CarryFlag for C {
    #[inline(always)]
    fn add_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
        inline::add_carry(a, b, carry)
    }

    #[inline(always)]
    fn sub_borrow(a: u64, b: u64, borrow: u64) -> (u64, u64) {
        inline::sub_borrow(a, b, borrow)
    }

    #[inline(always)]
    fn select<const N: usize>(mask: Mask<U64>, if_set: &[u64; N], if_clear: &[u64; N]) -> [u64; N] {
        inline::select(mask.word().0, if_set, if_clear)
    }
}

/// Implements `Kernels` with the given kernels. Inline ones leave their reduction to `$reduce`.
macro_rules! kernels {
    ($field:ty, $n:literal, $mul:path, $square:path $(, $reduce:path)?) => {
        impl<C: HasMulx> Kernels<$field, $n> for C {
            #[inline(always)]
            fn mul(self, a: &[u64; $n], b: &[u64; $n]) -> [u64; $n] {
                let product = $mul(self, a, b);
                $(let product = $reduce(self, product);)?
                product
            }

            #[inline(always)]
            fn square(self, a: &[u64; $n]) -> [u64; $n] {
                let square = $square(self, a);
                $(let square = $reduce(self, square);)?
                square
            }
        }
    };
}

const WRAP_25519: u64 = PseudoMersenne::<Prime25519>::WRAP;

impl<C: HasMulx> Kernels<PseudoMersenne<Prime25519>, 4> for C {
    #[inline(always)]
    fn mul(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        fold_25519(self, product_4(self, a, b), WRAP_25519)
    }

    #[inline(always)]
    fn square(self, a: &[u64; 4]) -> [u64; 4] {
        fold_25519(self, square_4(self, a), WRAP_25519)
    }

    #[inline(always)]
    fn mul_small_add(self, a: &[u64; 4], factor: u64, addend: &[u64; 4]) -> [u64; 4] {
        fold_25519(self, [*addend, *a], factor)
    }
}

#[inline(always)]
fn reduce_192(cpu: impl HasMulx, [low, high]: [[u64; 3]; 2]) -> [u64; 3] {
    Redc::<Prime192>::add(cpu, &redc_192(cpu, low), &high)
}

#[inline(always)]
fn reduce_224(cpu: impl HasMulx, product: [[u64; 4]; 2]) -> [u64; 4] {
    let signed = redc_224(cpu, product);
    cpu.add(&signed, &only_if(signed[3] >> 63, &Redc::<Prime224>::P)).0
}

#[inline(always)]
fn reduce_256(cpu: impl HasMulx, [low, high]: [[u64; 4]; 2]) -> [u64; 4] {
    Redc::<Prime256>::add(cpu, &redc_256(cpu, low), &high)
}

#[inline(always)]
fn reduce_256k1(cpu: impl HasMulx, product: [[u64; 4]; 2]) -> [u64; 4] {
    fold_256(cpu, product, PseudoMersenne::<Prime256k1>::WRAP)
}

kernels!(PseudoMersenne<Prime256k1>, 4, product_4, square_4, reduce_256k1);
kernels!(Redc<Prime192>, 3, product_3, square_3, reduce_192);
kernels!(Redc<Prime224>, 4, product_4, square_4, reduce_224);
kernels!(Redc<Prime256>, 4, product_4, square_4, reduce_256);

/// For a field without kernels. It still has a type, but no route leads to it.
#[allow(unused_macros, reason = "a build with an assembler has kernels for every field")]
macro_rules! absent {
    ($field:ty, $n:literal) => {
        impl<C: HasMulx> Kernels<$field, $n> for C {
            const EXIST: bool = false;

            fn mul(self, _: &[u64; $n], _: &[u64; $n]) -> [u64; $n] {
                unreachable!()
            }

            fn square(self, _: &[u64; $n]) -> [u64; $n] {
                unreachable!()
            }
        }
    };
}

/// For kernels that `build.rs` assembles, if it can.
macro_rules! linked {
    ($feature:literal, $field:ty, $n:literal, $mul:ident, $square:ident) => {
        #[cfg(all(feature = $feature, x86_linked))]
        kernels!($field, $n, crate::arch::linked::$mul, crate::arch::linked::$square);
        #[cfg(all(feature = $feature, not(x86_linked)))]
        absent!($field, $n);
    };
}

linked!("p384", Redc<Prime384>, 6, mul_384, square_384);
linked!("x41417", PseudoMersenne<Prime41417>, 7, mul_41417, square_41417);
linked!("x448", Golden, 7, mul_448, square_448);
linked!("p521", PseudoMersenne<Prime521>, 9, mul_521, square_521);
