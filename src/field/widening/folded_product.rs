//! Products whose upper columns are folded onto the lower `N`, by the shape of the prime.

use core::marker::PhantomData;

use super::multiplier::WideningMultiplier;
use super::product::{ColumnOf, LimbOf, Product, Split};
use crate::arch::Limb;
use crate::arch::unroll::{array, inlined, unroll};
use crate::field::limbs::Grid;
use crate::field::limbs::bound::{const_array, const_for};
use crate::field::limbs::columns::from_memory;

/// A way to multiply `N` limbs over `BITS` bits, modulo a number just below 2^`BITS`.
pub trait FoldedProduct<const N: usize, const BITS: usize>: Copy + 'static {
    type Multiplier: WideningMultiplier;
    /// What it takes 2^`BITS` to be, as limbs.
    const FOLD: [i64; N];
    /// Whether the columns keep their order only within each half, which is then carried by itself.
    const INTERLEAVES_HALVES: bool = true;

    /// Calls `emit(k, column)` for each of the N columns. If `SQUARE`, `b` is `a`.
    fn columns<const SQUARE: bool>(
        a: &[<Self::Multiplier as WideningMultiplier>::Limb; N],
        b: &[<Self::Multiplier as WideningMultiplier>::Limb; N],
        emit: impl FnMut(usize, <Self::Multiplier as WideningMultiplier>::Column),
    );
}

/// Schoolbook modulo 2^`BITS` − `C`, in any radix: a product past the top limb wraps round, times `C`.
#[derive(Clone, Copy)]
pub struct Wrapped<M, const C: u64>(PhantomData<M>);

impl<M: WideningMultiplier, const N: usize, const BITS: usize, const C: u64> FoldedProduct<N, BITS>
    for Wrapped<M, C>
{
    type Multiplier = M;
    const INTERLEAVES_HALVES: bool = false;
    const FOLD: [i64; N] = const_array!(i in N, 0 => if i == 0 { C as i64 } else { 0 });

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[M::Limb; N],
        b: &[M::Limb; N],
        mut emit: impl FnMut(usize, M::Column),
    ) {
        let first_to_wrap = if SQUARE { N / 2 } else { 1 };
        let wrapped: [_; N] = array!(j => if j < first_to_wrap { b[j] } else { M::scale(b[j], C) });
        let (a, mut b, mut wrapped) = (*a, b, &wrapped);
        let mut near = a;

        unroll!(k in N => {
            // Column k is the first to take `b[k]`, and the first not to take `wrapped[k]`. So with
            // room for two factors, only `b[k]` has to be read.
            if !SQUARE {
                (b, wrapped) = (from_memory(b, 3 * N), from_memory(wrapped, 2 * N));
                near[k] = b[k];
            }
            let b = if SQUARE || 2 * N + 4 <= M::Limb::REGISTERS { &near } else { b };
            let add_term = inlined!(|sum, i: usize| {
                let j = (N + k - i) % N;
                let a = if SQUARE && i < j { a[i] + a[i] } else { a[i] };
                M::accumulate(sum, a, if i + j >= N { wrapped[j] } else { b[j] })
            });
            // The products that weigh double come first, and are doubled together.
            let mut sum = None;
            unroll!(i in N => if weight::<N, BITS, SQUARE>(i, k) == 2 { sum = add_term(sum, i) });
            sum = M::doubled(sum);
            unroll!(i in N => if weight::<N, BITS, SQUARE>(i, k) == 1 { sum = add_term(sum, i) });
            emit(k, sum.expect("every column has a product"));
        });
    }
}

/// The weight of `a[i]`'s product in column `k`. A square takes each pair of limbs once.
#[inline(always)]
const fn weight<const N: usize, const BITS: usize, const SQUARE: bool>(
    i: usize,
    k: usize,
) -> usize {
    let j = (N + k - i) % N;
    if SQUARE && i > j { 0 } else { 1 + Grid::<N> { bits: BITS }.doubles(i, j) as usize }
}

/// Modulo φ² − φ − 1 with φ = t^H, where Karatsuba needs hardly any additions (Hamburg,
/// "Ed448-Goldilocks"): a0·b0 + a1·b1 + ((a0 + a1)(b0 + b1) − a0·b0)·φ.
#[derive(Clone, Copy)]
pub struct GoldenKaratsuba<X, const H: usize>(PhantomData<X>);

impl<X: Product<H>, const H: usize, const N: usize, const BITS: usize> FoldedProduct<N, BITS>
    for GoldenKaratsuba<X, H>
{
    type Multiplier = X::Multiplier;
    const FOLD: [i64; N] = {
        assert!(BITS.is_multiple_of(N), "all limbs must have one width");
        const_array!(i in N, 0 => (i == 0 || i == H) as i64)
    };

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[LimbOf<X, H>; N],
        b: &[LimbOf<X, H>; N],
        mut emit: impl FnMut(usize, ColumnOf<X, H>),
    ) {
        let halves = Split::<X, H, SQUARE>::new(a, b);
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

impl<X: Product<H>, const H: usize, const C: u64, const N: usize, const BITS: usize>
    FoldedProduct<N, BITS> for ReducedKaratsuba<X, H, C>
{
    type Multiplier = X::Multiplier;
    const FOLD: [i64; N] = {
        let grid = Grid::<N> { bits: BITS };
        const_for!(i in 0, N => {
            let is_top = i % H == H - 1;
            assert!(grid.width(i) + is_top as usize == grid.width(0), "only the top limbs may be short");
        });
        assert!(2 * C < 256, "`times` takes a smaller constant");
        const_array!(i in N, 0 => if i == 0 { C as i64 } else { 0 })
    };

    #[inline(always)]
    fn columns<const SQUARE: bool>(
        a: &[LimbOf<X, H>; N],
        b: &[LimbOf<X, H>; N],
        mut emit: impl FnMut(usize, ColumnOf<X, H>),
    ) {
        let halves = Split::<X, H, SQUARE>::new(a, b);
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
