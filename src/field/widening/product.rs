//! Products of limbs as polynomials: column `k` is the sum of all `a[i]·b[j]` with `i + j = k`.
//!
//! Each column is handed on as soon as it is done, so that its reduction overlaps the products of
//! the next and few values are live at once.

use core::marker::PhantomData;

use super::multiplier::WideningMultiplier;
use crate::arch::unroll::{array, filled, inlined, unroll, unroll_const};
use crate::field::limbs::columns::{from_memory, in_column};

pub(super) type LimbOf<X, const N: usize> =
    <<X as Product<N>>::Multiplier as WideningMultiplier>::Limb;
pub(super) type ColumnOf<X, const N: usize> =
    <<X as Product<N>>::Multiplier as WideningMultiplier>::Column;

/// A way to multiply `N` limbs by `N` limbs.
pub trait Product<const N: usize>: Copy + 'static {
    type Multiplier: WideningMultiplier;

    /// Calls `emit(k, column)` for each of the 2N − 1 columns in turn. If `SQUARE`, `b` is `a`.
    fn columns<const SQUARE: bool>(
        a: &[LimbOf<Self, N>; N],
        b: &[LimbOf<Self, N>; N],
        emit: impl FnMut(usize, ColumnOf<Self, N>),
    );
}

/// N² products, or N(N + 1)/2 for a square.
#[derive(Clone, Copy)]
pub struct Schoolbook<M, const N: usize>(PhantomData<M>);

impl<M: WideningMultiplier, const N: usize> Product<N> for Schoolbook<M, N> {
    type Multiplier = M;

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[M::Limb; N],
        b: &[M::Limb; N],
        mut emit: impl FnMut(usize, M::Column),
    ) {
        let (a, mut b) = (*a, b);
        unroll_const!(long k in 2 * N - 1 => {
            b = if SQUARE { &a } else { from_memory(b, 2 * N) };
            let mut sum = None;
            unroll_const!(i in N, in_column::<N, SQUARE>(i, k) => sum = M::accumulate(sum, a[i], b[k.wrapping_sub(i)]));
            if SQUARE {
                sum = M::doubled(sum);
                if k.is_multiple_of(2) {
                    sum = M::accumulate(sum, a[k / 2], a[k / 2]);
                }
            }
            emit(k, sum.expect("every column has a product"));
        });
    }
}

/// The three products of Karatsuba's method, for a = a0 + a1·t^H and b = b0 + b1·t^H.
pub(super) struct Split<'a, X: Product<H>, const H: usize, const SQUARE: bool> {
    a: &'a [[LimbOf<X, H>; H]],
    b: &'a [[LimbOf<X, H>; H]],
}

impl<'a, X: Product<H>, const H: usize, const SQUARE: bool> Split<'a, X, H, SQUARE> {
    #[inline(always)]
    pub fn new<const N: usize>(a: &'a [LimbOf<X, H>; N], b: &'a [LimbOf<X, H>; N]) -> Self {
        const { assert!(N == 2 * H) };
        Self { a: a.as_chunks().0, b: b.as_chunks().0 }
    }

    /// a0·b0 or a1·b1: `H` low columns, then `H − 1` high ones and a zero.
    #[inline(always)]
    pub fn outer(&self, half: usize) -> [[ColumnOf<X, H>; H]; 2] {
        let mut columns: [[_; H]; 2] = filled(filled(X::Multiplier::zero(self.a[0][0])));
        X::columns::<SQUARE>(
            &self.a[half],
            &self.b[half],
            inlined!(|k: usize, column| columns[k / H][k % H] = column),
        );
        columns
    }

    /// (a0 + a1)·(b0 + b1).
    #[inline(always)]
    pub fn middle(&self, emit: impl FnMut(usize, ColumnOf<X, H>)) {
        let b_sum = array!(i => self.b[0][i] + self.b[1][i]);
        let a_sum = if SQUARE { b_sum } else { array!(i => self.a[0][i] + self.a[1][i]) };
        X::columns::<SQUARE>(&a_sum, &b_sum, emit);
    }
}

/// One level of refined Karatsuba over products `X` of `H` limbs:
/// (a0·b0 − a1·b1·t^H)(1 − t^H) + (a0 + a1)(b0 + b1)·t^H, in 7H − 3 additions.
#[derive(Clone, Copy)]
pub struct Karatsuba<X, const H: usize>(PhantomData<X>);

impl<X: Product<H>, const H: usize, const N: usize> Product<N> for Karatsuba<X, H> {
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[LimbOf<X, H>; N],
        b: &[LimbOf<X, H>; N],
        mut emit: impl FnMut(usize, ColumnOf<X, H>),
    ) {
        let halves = Split::<X, H, SQUARE>::new(a, b);
        let ([low0, low1], [high0, high1]) = (halves.outer(0), halves.outer(1));
        let overlap: [_; H] = array!(i => if i < H - 1 { high0[i] - low1[i] } else { high0[i] });

        unroll!(i in H => emit(i, low0[i]));
        halves.middle(inlined!(|k: usize, middle| {
            let i = k % H;
            emit(
                H + k,
                if k < H { middle - overlap[i] - low0[i] } else { middle + overlap[i] - high1[i] },
            );
        }));
        unroll!(i in H => emit(3 * H - 1 + i, if i == 0 { overlap[H - 1] } else { high1[i - 1] }));
    }
}
