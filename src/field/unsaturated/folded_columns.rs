//! Products whose upper columns are already folded onto the lower `N`, by the shape of the prime.

use super::columns::{Column, Halves, Limb, all_columns};
use super::{Columns, Grid, Multiplier};
use crate::unroll::{array, unroll};

/// Schoolbook modulo 2^`BITS` − `C`, in any radix: a product past the top limb wraps round, times `C`.
///
/// `C`·`b[j]` must fit the multiplier.
#[derive(Clone, Copy)]
pub struct Wrapped<M: Multiplier, const N: usize, const BITS: usize, const C: u64> {
    a: [M::Word; N],
    b: [M::Word; N],
    b_wrapped: [M::Word; N],
}

impl<M: Multiplier, const N: usize, const BITS: usize, const C: u64> Columns<N>
    for Wrapped<M, N, BITS, C>
{
    type Multiplier = M;

    #[inline(always)]
    fn new<const SQUARE: bool>(a: &[M::Word; N], b: &[M::Word; N]) -> Self {
        let first_to_wrap = if SQUARE { N / 2 } else { 1 };
        let b_wrapped = array!(j => if j < first_to_wrap { b[j] } else { M::scale(b[j], C) });
        Self { a: *a, b: *b, b_wrapped }
    }

    #[inline(always)]
    fn column<const SQUARE: bool>(&self, k: usize) -> M::Column {
        let grid = Grid::<N> { bits: BITS };
        let mut sum = M::zero(self.a[0]);
        // The products that weigh double come first, and are doubled together.
        unroll!(round in 2 => {
            unroll!(i in N => {
                let j = (N + k - i) % N;
                if grid.doubles(i, j) == (round == 0) && !(SQUARE && i > j) {
                    let a = if SQUARE && i < j { self.a[i] + self.a[i] } else { self.a[i] };
                    sum = M::mul_add(sum, a, if i + j >= N { self.b_wrapped[j] } else { self.b[j] });
                }
            });
            if round == 0 {
                sum = M::shl(sum, 1);
            }
        });
        sum
    }
}

/// Modulo φ² − φ − 1 with φ = t^H, where Karatsuba needs hardly any additions (Hamburg,
/// "Ed448-Goldilocks"): a0·b0 + a1·b1 + ((a0 + a1)(b0 + b1) − a0·b0)·φ.
#[derive(Clone, Copy)]
pub struct Golden<X: Columns<H>, const H: usize>([[Column<X, H>; H]; 2]);

impl<X: Columns<H>, const H: usize, const N: usize> Columns<N> for Golden<X, H> {
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn new<const SQUARE: bool>(a: &[Limb<X, H>; N], b: &[Limb<X, H>; N]) -> Self {
        const { assert!(N == 2 * H) };
        let Halves { low, high, middle } = Halves::<X>::new::<H, SQUARE>(a, b);
        let [low0, low1] = all_columns::<X, H, SQUARE>(&low);
        let [high0, high1] = all_columns::<X, H, SQUARE>(&high);
        let ones: [_; H] = array!(i => low0[i] + high0[i] - low1[i]);
        let phis: [_; H] = array!(i => high1[i] - low0[i]);
        let [middle0, middle1] = all_columns::<X, H, SQUARE>(&middle);
        Self([array!(i => ones[i] + middle1[i]), array!(i => phis[i] + middle0[i] + middle1[i])])
    }

    #[inline(always)]
    fn column<const SQUARE: bool>(&self, k: usize) -> Column<X, H> {
        self.0[k / H][k % H]
    }
}

/// Reduced refined Karatsuba (Bernstein, Chuengsatiansup, Lange) modulo φ² − `C`:
/// (a0·b0 − a1·b1·φ mod p)(1 − φ) + (a0 + a1)(b0 + b1)·φ, in 6H − 3 additions of columns.
///
/// The top limb of each half is one bit short, so t^H = 2φ.
#[derive(Clone, Copy)]
pub struct ReducedKaratsuba<X: Columns<H>, const H: usize, const C: u64> {
    /// a0·b0 − a1·b1·φ mod p = `ones` − `phis`·φ
    ones: [Column<X, H>; H],
    phis: [Column<X, H>; H],
    middle: X,
}

impl<X: Columns<H>, const H: usize, const C: u64, const N: usize> Columns<N>
    for ReducedKaratsuba<X, H, C>
{
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn new<const SQUARE: bool>(a: &[Limb<X, H>; N], b: &[Limb<X, H>; N]) -> Self {
        const { assert!(N == 2 * H) };
        let Halves { low, high, middle } = Halves::<X>::new::<H, SQUARE>(a, b);
        let [mut ones, low1] = all_columns::<X, H, SQUARE>(&low);
        let [mut phis, high1] = all_columns::<X, H, SQUARE>(&high);
        unroll!(i in H => if i < H - 1 {
            ones[i] = ones[i] - X::Multiplier::times(high1[i], 2 * C);
            phis[i] = phis[i] - X::Multiplier::shl(low1[i], 1);
        });
        Self { ones, phis, middle }
    }

    #[inline(always)]
    fn column<const SQUARE: bool>(&self, k: usize) -> Column<X, H> {
        let (ones, phis) = (self.ones[k % H], self.phis[k % H]);
        if k == H - 1 {
            return ones + X::Multiplier::times(phis, C);
        }
        // Multiplying by φ swaps the halves.
        let middle = self.middle.column::<SQUARE>((k + H) % N);
        if k < H {
            ones + X::Multiplier::times(phis + X::Multiplier::shl(middle, 1), C)
        } else {
            middle - phis - ones
        }
    }
}
