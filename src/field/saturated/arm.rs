//! Radix 2^64 on AArch64. Four limbs multiply in assembly. Other lengths do it in Rust, in chains that
//! add one word each, which the compiler keeps in the carry flag.

use super::integer::{self, CarryFlag, wide_product};
use super::pseudo_mersenne::PseudoMersenne;
use super::reduction::{Kernels, Reduction};
use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Arm64, Cpu, Mask, Portable, U64, chains, kernels};
use crate::field::prime::{Prime, Prime256, Prime25519};

impl CarryFlag for Arm64 {
    #[inline(always)]
    fn add_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
        Portable::add_carry(a, b, carry)
    }

    #[inline(always)]
    fn sub_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
        Portable::sub_borrow(a, b, borrow)
    }

    #[inline(always)]
    fn select<const N: usize>(mask: Mask<U64>, if_set: &[u64; N], if_clear: &[u64; N]) -> [u64; N] {
        chains::select(mask.word().0, if_set, *if_clear)
    }

    #[inline(always)]
    fn sub<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> ([u64; N], u64) {
        chains::sub(*a, b)
    }

    #[inline(always)]
    fn add_wrapping<const N: usize>(self, a: &[u64; N], b: &[u64; N], wrap: u64) -> [u64; N] {
        chains::wrapping::<N, false>(*a, b, wrap)
    }

    #[inline(always)]
    fn sub_wrapping<const N: usize>(self, a: &[u64; N], b: &[u64; N], wrap: u64) -> [u64; N] {
        chains::wrapping::<N, true>(*a, b, wrap)
    }

    #[inline(always)]
    fn add_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        if const { N > 7 } {
            self.sub_mod(a, &self.sub(p, b).0, p)
        } else {
            chains::add_mod(*a, b, p)
        }
    }

    #[inline(always)]
    fn sub_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        if const { N <= 7 } {
            return chains::sub_mod(*a, b, p);
        }
        let (difference, borrow) = self.sub(a, b);
        self.add(&difference, &integer::masked(borrow, p)).0
    }

    #[inline(always)]
    fn row<const N: usize>(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> ([u64; N], u64) {
        let products: [u128; N] = array!(i => wide_product(a[i], factor));
        let (lows, carry) = self.add(addend, &array!(i => products[i] as u64));
        let highs = self
            .add(&integer::shift_in(&lows, carry as u64), &array!(i => (products[i] >> 64) as u64))
            .0;
        (array!(i => if i == 0 { lows[0] } else { highs[i - 1] }), highs[N - 1])
    }
}

impl<R: Reduction<N>, const N: usize> Kernels<R, N> for Arm64 {
    #[inline(always)]
    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if const { N == 4 } {
            return reduce_4::<R, N>(kernels::product_4(&resized(a), &resized(b)));
        }
        inline_if_short::<N>(inlined!(|| R::reduce(self, integer::product(self, a, b))))
    }

    #[inline(always)]
    fn square(self, a: &[u64; N]) -> [u64; N] {
        if const { N == 4 } {
            return reduce_4::<R, N>(kernels::square_4(&resized(a)));
        }
        inline_if_short::<N>(inlined!(|| R::reduce(self, square(a))))
    }

    #[inline(always)]
    fn mul_small_add(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> [u64; N] {
        if const { is::<R::Prime, Prime25519>() } {
            return resized(&kernels::fold_25519([resized(addend), resized(a)], factor));
        }
        R::mul_small_add(self, a, factor, addend)
    }
}

#[inline(always)]
fn reduce_4<R: Reduction<N>, const N: usize>([low, high]: [[u64; 4]; 2]) -> [u64; N] {
    if const { is::<R::Prime, Prime25519>() && R::SCALE_BITS == 0 } {
        resized(&kernels::fold_25519([low, high], PseudoMersenne::<Prime25519>::WRAP))
    } else if const { is::<R::Prime, Prime256>() && R::SCALE_BITS == 256 } {
        R::add(Arm64, &resized(&kernels::redc_256(low)), &resized(&high))
    } else {
        R::reduce(Arm64, [resized(&low), resized(&high)])
    }
}

const fn is<P: Prime, Q: Prime>() -> bool {
    !P::P.is_less(&Q::P) && !Q::P.is_less(&P::P)
}

/// The same limbs, where the two lengths are equal and the type checker cannot see it.
#[inline(always)]
fn resized<const FROM: usize, const TO: usize>(limbs: &[u64; FROM]) -> [u64; TO] {
    array!(i => limbs[i])
}

/// A call would slow a product of three limbs down.
#[inline(always)]
fn inline_if_short<const N: usize>(product: impl Fn() -> [u64; N]) -> [u64; N] {
    if const { N < 4 } { product() } else { Arm64.enter(product) }
}

/// The low and high halves of `a²`: each `a[i]·a[j]` with i < j once, twice that, plus each `a[i]²`.
#[inline(always)]
fn square<const N: usize>(a: &[u64; N]) -> [[u64; N]; 2] {
    let mut halves = [[0; N]; 2];
    let limbs = halves.as_flattened_mut();
    unroll!(i in N => unroll!(half in 2 => {
        let mut carry = false;
        unroll!(j in N => if i < j {
            let part = (wide_product(a[i], a[j]) >> (64 * half)) as u64;
            (limbs[i + j + half], carry) = Arm64::add_carry(limbs[i + j + half], part, carry);
        });
        if half == 0 {
            limbs[i + N] = carry as u64;
        }
    }));
    // By additions: a shift across two limbs would take the multiplier's turn.
    let mut carry = false;
    unroll!(k in 18 => if 0 < k && k < 2 * N {
        (limbs[k], carry) = Arm64::add_carry(limbs[k], limbs[k], carry);
    });
    carry = false;
    unroll!(i in N => unroll!(half in 2 => {
        let part = (wide_product(a[i], a[i]) >> (64 * half)) as u64;
        (limbs[2 * i + half], carry) = Arm64::add_carry(limbs[2 * i + half], part, carry);
    }));
    halves
}
