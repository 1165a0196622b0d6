//! Which assembly kernels multiply in which field.

use super::limbs::Carries;
use super::{Golden, Montgomery, Multiplier, PseudoMersenne, Reduction};
use crate::arch::inline::{self, *};
use crate::arch::{HasMulx, linked};
use crate::field::prime::*;

impl<C: HasMulx> Carries for C {
    #[inline(always)]
    fn add_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
        inline::add_carry(a, b, carry)
    }

    #[inline(always)]
    fn sub_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
        inline::sub_borrow(a, b, borrow)
    }
}

/// Implements `Multiplier` with the given kernels. Inline ones leave their reduction to `$reduce`.
macro_rules! multiplier {
    ($field:ty, $n:literal, $mul:path, $square:path $(, $reduce:path)?) => {
        impl<C: HasMulx> Multiplier<$field, $n> for C {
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

/// Defines a Montgomery reduction: `$redc` on the low half of a product, plus the high half.
macro_rules! montgomery_reduction {
    ($name:ident, $prime:ty, $n:literal, $redc:path) => {
        #[inline(always)]
        fn $name(cpu: impl HasMulx, [low, high]: [[u64; $n]; 2]) -> [u64; $n] {
            Montgomery::<$prime>::add(cpu, &$redc(cpu, low), &high)
        }
    };
}

montgomery_reduction!(reduce_192, Prime192, 3, redc_192);
montgomery_reduction!(reduce_224, Prime224, 4, redc_224);
montgomery_reduction!(reduce_256, Prime256, 4, redc_256);

multiplier!(PseudoMersenne<Prime25519>, 4, product_4, square_4, fold_25519);
multiplier!(Montgomery<Prime192>, 3, product_3, square_3, reduce_192);
multiplier!(Montgomery<Prime224>, 4, product_4, square_4, reduce_224);
multiplier!(Montgomery<Prime256>, 4, product_4, square_4, reduce_256);
#[cfg(feature = "p384")]
multiplier!(Montgomery<Prime384>, 6, linked::mul_384, linked::square_384);
#[cfg(feature = "x41417")]
multiplier!(PseudoMersenne<Prime41417>, 7, linked::mul_41417, linked::square_41417);
#[cfg(feature = "x448")]
multiplier!(Golden, 7, linked::mul_448, linked::square_448);
#[cfg(feature = "p521")]
multiplier!(PseudoMersenne<Prime521>, 9, linked::mul_521, linked::square_521);
