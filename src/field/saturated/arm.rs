//! Radix 2^64 on AArch64. Four limbs multiply in kernels of their own, and other lengths by rows.

use super::integer::{self, CarryFlag};
use super::pseudo_mersenne::PseudoMersenne;
use super::reduction::{Kernels, Reduction};
use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Arm64, Cpu, Mask, U64, chains, kernels};
use crate::field::prime::{Prime, Prime256, Prime384, Prime25519};

impl CarryFlag for Arm64 {
    #[inline(always)]
    fn add<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> ([u64; N], u64) {
        chains::add(*a, b)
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
        chains::row(a, factor, *addend)
    }
}

impl<R: Reduction<N>, const N: usize> Kernels<R, N> for Arm64 {
    #[inline(always)]
    fn mul(self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if const { N == 4 } {
            return InterleavedMul::<false>::new(&resized(a), &resized(b)).at_once::<R, N>();
        }
        inline_if_short::<N>(inlined!(|| reduce::<R, N, N>(integer::product(self, a, b))))
    }

    #[inline(always)]
    fn square(self, a: &[u64; N]) -> [u64; N] {
        if const { N == 4 } {
            return InterleavedMul::<true>::new(&resized(a), &resized(a)).at_once::<R, N>();
        }
        inline_if_short::<N>(inlined!(|| reduce::<R, N, N>(integer::square(a))))
    }

    #[inline(always)]
    fn mul_small_add(self, a: &[u64; N], factor: u64, addend: &[u64; N]) -> [u64; N] {
        if const { is::<R::Prime, Prime25519>() } {
            return resized(&kernels::fold_25519([resized(addend), resized(a)], factor));
        }
        R::mul_small_add(self, a, factor, addend)
    }
}

/// A product of four limbs, taken in [`TURNS`](Self::TURNS) short turns, so that other work can go between.
#[derive(Clone, Copy)]
pub struct InterleavedMul<const SQUARE: bool> {
    factors: [[u64; 4]; 2],
    halves: [[u64; 4]; 2],
}

impl<const SQUARE: bool> InterleavedMul<SQUARE> {
    /// A row for each limb, or one square, and then the reduction.
    pub const TURNS: usize = if SQUARE { 2 } else { 5 };

    /// If `SQUARE`, `b` is `a`.
    #[inline(always)]
    pub fn new(a: &[u64; 4], b: &[u64; 4]) -> Self {
        Self { factors: [*a, *b], halves: [[0; 4]; 2] }
    }

    #[inline(always)]
    pub fn take<R: Reduction<N>, const N: usize>(&mut self, turn: usize) {
        let ([a, b], [low, high]) = (&self.factors, &mut self.halves);
        if turn == Self::TURNS - 1 {
            *high = resized(&reduce::<R, N, 4>([*low, *high]));
        } else if SQUARE {
            [*low, *high] = kernels::square_4(a);
        } else {
            let (sum, top) = if turn == 0 {
                kernels::first_row_4(a, b[0])
            } else {
                kernels::next_row_4(a, b[turn], *high)
            };
            (low[turn], *high) = (sum[0], integer::shift_in(&sum, top));
        }
    }

    /// Keeps the last turn in its place among other code.
    #[inline(always)]
    pub fn pin(&mut self) {
        self.halves[1][0] = chains::in_its_place(self.halves[1][0]);
    }

    #[inline(always)]
    fn at_once<R: Reduction<N>, const N: usize>(mut self) -> [u64; N] {
        unroll!(turn in 5 => if turn < Self::TURNS { self.take::<R, N>(turn) });
        resized(&self.result())
    }

    /// After the last turn.
    #[inline(always)]
    pub fn result(&self) -> [u64; 4] {
        self.halves[1]
    }
}

/// By the prime's own kernel, if it has one.
#[inline(always)]
fn reduce<R: Reduction<N>, const N: usize, const GIVEN: usize>(
    [low, high]: [[u64; GIVEN]; 2],
) -> [u64; N] {
    if const { is::<R::Prime, Prime25519>() && R::SCALE_BITS == 0 } {
        let halves = [resized(&low), resized(&high)];
        resized(&kernels::fold_25519(halves, PseudoMersenne::<Prime25519>::WRAP))
    } else if const { is::<R::Prime, Prime256>() && R::SCALE_BITS == 256 } {
        R::add(Arm64, &resized(&kernels::redc_256(resized(&low))), &resized(&high))
    } else if const { is::<R::Prime, Prime384>() && R::SCALE_BITS == 384 } {
        R::add(Arm64, &resized(&kernels::redc_384(resized(&low))), &resized(&high))
    } else {
        R::reduce(Arm64, [resized(&low), resized(&high)])
    }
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

const fn is<P: Prime, Q: Prime>() -> bool {
    !P::P.is_less(&Q::P) && !Q::P.is_less(&P::P)
}
