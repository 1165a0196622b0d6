//! Products of limbs as polynomials: column `k` is the sum of all `a[i]·b[j]` with `i + j = k`.
//!
//! A column is computed when it is asked for, so that the reduction of one overlaps the products
//! of the next and few values are live at once.

use super::Multiplier;
use crate::unroll::{array, unroll};

pub(super) type Limb<X, const N: usize> = <<X as Columns<N>>::Multiplier as Multiplier>::Word;
pub(super) type Column<X, const N: usize> = <<X as Columns<N>>::Multiplier as Multiplier>::Column;

/// A product of two sets of `N` limbs, under way.
pub trait Columns<const N: usize>: Copy {
    type Multiplier: Multiplier;

    /// If `SQUARE`, `b` is `a`.
    fn new<const SQUARE: bool>(a: &[Limb<Self, N>; N], b: &[Limb<Self, N>; N]) -> Self;
    /// Column `k`, with the same `SQUARE`.
    fn column<const SQUARE: bool>(&self, k: usize) -> Column<Self, N>;
}

/// N² products, or N(N + 1)/2 for a square.
#[derive(Clone, Copy)]
pub struct Schoolbook<M: Multiplier, const N: usize> {
    a: [M::Word; N],
    b: [M::Word; N],
}

impl<M: Multiplier, const N: usize> Columns<N> for Schoolbook<M, N> {
    type Multiplier = M;

    #[inline(always)]
    fn new<const SQUARE: bool>(a: &[M::Word; N], b: &[M::Word; N]) -> Self {
        Self { a: *a, b: *b }
    }

    #[inline(always)]
    fn column<const SQUARE: bool>(&self, k: usize) -> M::Column {
        let Self { a, b } = self;
        let mut sum = M::zero(a[0]);
        unroll!(i in N => if i <= k && k - i < N && !(SQUARE && 2 * i >= k) {
            sum = M::mul_add(sum, a[i], b[k - i]);
        });
        if SQUARE {
            sum = sum + sum;
            if k.is_multiple_of(2) {
                sum = M::mul_add(sum, a[k / 2], a[k / 2]);
            }
        }
        sum
    }
}

/// The three products of Karatsuba's method, for a = a0 + a1·t^H and b = b0 + b1·t^H.
#[derive(Clone, Copy)]
pub(super) struct Halves<X> {
    /// a0·b0
    pub low: X,
    /// a1·b1
    pub high: X,
    /// (a0 + a1)·(b0 + b1)
    pub middle: X,
}

impl<X> Halves<X> {
    #[inline(always)]
    pub fn new<const H: usize, const SQUARE: bool>(a: &[Limb<X, H>], b: &[Limb<X, H>]) -> Self
    where
        X: Columns<H>,
    {
        let a_sum = array!(i => a[i] + a[H + i]);
        let b_sum = if SQUARE { a_sum } else { array!(i => b[i] + b[H + i]) };
        Self {
            low: X::new::<SQUARE>(&array!(i => a[i]), &array!(i => b[i])),
            high: X::new::<SQUARE>(&array!(i => a[H + i]), &array!(i => b[H + i])),
            middle: X::new::<SQUARE>(&a_sum, &b_sum),
        }
    }
}

/// The columns of a product of `H` limbs: `H` low ones, `H − 1` high ones and a zero.
#[inline(always)]
pub(super) fn all_columns<X: Columns<H>, const H: usize, const SQUARE: bool>(
    product: &X,
) -> [[Column<X, H>; H]; 2] {
    let low: [_; H] = array!(k => product.column::<SQUARE>(k));
    let zero = X::Multiplier::zero(X::Multiplier::narrow(low[0]));
    [low, array!(k => if k < H - 1 { product.column::<SQUARE>(H + k) } else { zero })]
}

/// One level of refined Karatsuba over products `X` of `H` limbs:
/// (a0·b0 − a1·b1·t^H)(1 − t^H) + (a0 + a1)(b0 + b1)·t^H, in 7H − 3 additions.
///
/// The factors' limbs double in size.
#[derive(Clone, Copy)]
pub struct Karatsuba<X: Columns<H>, const H: usize> {
    /// a0·b0 − a1·b1·t^H in three blocks, the upper two negated.
    outer: [[Column<X, H>; H]; 3],
    middle: X,
}

impl<X: Columns<H>, const H: usize, const N: usize> Columns<N> for Karatsuba<X, H> {
    type Multiplier = X::Multiplier;

    #[inline(always)]
    fn new<const SQUARE: bool>(a: &[Limb<X, H>; N], b: &[Limb<X, H>; N]) -> Self {
        const { assert!(N == 2 * H) };
        let Halves { low, high, middle } = Halves::<X>::new::<H, SQUARE>(a, b);
        let [low0, low1] = all_columns::<X, H, SQUARE>(&low);
        let [high0, high1] = all_columns::<X, H, SQUARE>(&high);
        let overlap = array!(i => if i < H - 1 { high0[i] - low1[i] } else { high0[i] });
        Self { outer: [low0, overlap, high1], middle }
    }

    #[inline(always)]
    fn column<const SQUARE: bool>(&self, k: usize) -> Column<X, H> {
        let ([low0, overlap, high1], i) = (&self.outer, k % H);
        match k / H {
            0 => low0[i],
            2 if i == H - 1 => overlap[i],
            block @ (1 | 2) => {
                let middle = self.middle.column::<SQUARE>(k - H);
                if block == 1 {
                    middle - overlap[i] - low0[i]
                } else {
                    middle + overlap[i] - high1[i]
                }
            }
            _ => high1[i],
        }
    }
}
