//! Products whose upper columns are folded onto the lower `N`, by the shape of the prime.
//!
//! Those built on Karatsuba keep the order only within each half of the columns.

use core::marker::PhantomData;

use super::columns::{Column, Halves, Limb, from_memory};
use super::{Columns, Grid, Multiplier};
use crate::arch::unroll::{array, inlined, unroll, unroll_const};

/// Schoolbook modulo 2^`BITS` − `C`, in any radix: a product past the top limb wraps round, times `C`.
///
/// `C`·`b[j]` must fit the multiplier.
#[derive(Clone, Copy)]
pub struct Wrapped<M, const N: usize, const BITS: usize, const C: u64>(PhantomData<M>);

impl<M: Multiplier, const N: usize, const BITS: usize, const C: u64> Columns<N>
    for Wrapped<M, N, BITS, C>
{
    type Multiplier = M;

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[M::Word; N],
        b: &[M::Word; N],
        mut emit: impl FnMut(usize, M::Column),
    ) {
        let first_to_wrap = if SQUARE { N / 2 } else { 1 };
        let wrapped: [_; N] = array!(j => if j < first_to_wrap { b[j] } else { M::scale(b[j], C) });
        let (a, mut b, mut wrapped) = (*a, b, &wrapped);

        unroll_const!(k in N => {
            (b, wrapped) = match SQUARE {
                true => (&a, wrapped),
                false => (from_memory(b, 3 * N), from_memory(wrapped, 3 * N)),
            };
            let add_term = inlined!(|sum, i: usize| {
                let j = (N + k - i) % N;
                let a = if SQUARE && i < j { a[i] + a[i] } else { a[i] };
                M::mul_add(sum, a, if i + j >= N { wrapped[j] } else { b[j] })
            });
            // The products that weigh double come first, and are doubled together.
            let mut sum = M::zero(a[0]);
            unroll_const!(i in N, Self::weight::<SQUARE>(i, k) == 2 => sum = add_term(sum, i));
            sum = M::shl(sum, 1);
            unroll_const!(i in N, Self::weight::<SQUARE>(i, k) == 1 => sum = add_term(sum, i));
            emit(k, sum);
        });
    }
}

impl<M, const N: usize, const BITS: usize, const C: u64> Wrapped<M, N, BITS, C> {
    /// The weight of `a[i]`'s product in column `k`. A square takes each pair of limbs once.
    const fn weight<const SQUARE: bool>(i: usize, k: usize) -> usize {
        let j = (N + k - i) % N;
        if SQUARE && i > j { 0 } else { 1 + Grid::<N> { bits: BITS }.doubles(i, j) as usize }
    }
}

/// Modulo φ² − φ − 1 with φ = t^H, where Karatsuba needs hardly any additions (Hamburg,
/// "Ed448-Goldilocks"): a0·b0 + a1·b1 + ((a0 + a1)(b0 + b1) − a0·b0)·φ.
#[derive(Clone, Copy)]
pub struct Golden<X, const H: usize>(PhantomData<X>);

impl<X: Columns<H>, const H: usize, const N: usize> Columns<N> for Golden<X, H> {
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[Limb<X, H>; N],
        b: &[Limb<X, H>; N],
        mut emit: impl FnMut(usize, Column<X, H>),
    ) {
        let halves = Halves::<X, H, SQUARE>::new(a, b);
        let ([low0, low1], [high0, high1]) = (halves.outer(0), halves.outer(1));
        let ones: [_; H] = array!(i => low0[i] + high0[i] - low1[i]);
        let mut phis: [_; H] = array!(i => high1[i] - low0[i]);
        halves.middle(inlined!(|k: usize, middle| {
            let i = k % H;
            phis[i] = phis[i] + middle;
            if k >= H {
                emit(H + i, phis[i]);
                emit(i, ones[i] + middle);
            }
        }));
        emit(N - 1, phis[H - 1]);
        emit(H - 1, ones[H - 1]);
    }
}

/// Reduced refined Karatsuba (Bernstein, Chuengsatiansup, Lange) modulo φ² − `C`:
/// (a0·b0 − a1·b1·φ mod p)(1 − φ) + (a0 + a1)(b0 + b1)·φ, in 6H − 3 additions of columns.
///
/// The top limb of each half is one bit short, so t^H = 2φ.
#[derive(Clone, Copy)]
pub struct ReducedKaratsuba<X, const H: usize, const C: u64>(PhantomData<X>);

impl<X: Columns<H>, const H: usize, const C: u64, const N: usize> Columns<N>
    for ReducedKaratsuba<X, H, C>
{
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[Limb<X, H>; N],
        b: &[Limb<X, H>; N],
        mut emit: impl FnMut(usize, Column<X, H>),
    ) {
        let halves = Halves::<X, H, SQUARE>::new(a, b);
        // a0·b0 − a1·b1·φ mod p = `ones` − `phis`·φ
        let ([mut ones, low1], [mut phis, high1]) = (halves.outer(0), halves.outer(1));
        unroll!(i in H => if i < H - 1 {
            ones[i] = ones[i] - X::Multiplier::times(high1[i], 2 * C);
            phis[i] = phis[i] - X::Multiplier::shl(low1[i], 1);
        });
        // Multiplying by φ swaps the halves.
        halves.middle(inlined!(|k: usize, middle| {
            let i = k % H;
            if k < H {
                emit(H + i, middle - phis[i] - ones[i]);
            } else {
                emit(i, ones[i] + X::Multiplier::times(phis[i] + X::Multiplier::shl(middle, 1), C));
            }
        }));
        emit(H - 1, ones[H - 1] + X::Multiplier::times(phis[H - 1], C));
    }
}
