//! One Edwards point across four lanes, where a doubling and a sum take two rounds of products each
//! (Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited").

use super::table_point::only;
use crate::arch::Quad;
use crate::arch::unroll::{filled, inlined};
use crate::field::{FieldElement, Lanes, Loose};

/// The lanes are (y − x, y + x, t, 2z).
#[derive(Clone, Copy)]
pub struct Across<F: FieldElement>(pub F::Loose);

/// Lane `i` is `lane` of `values[i]`.
#[inline(always)]
pub fn across<T: Lanes<Word: Quad>>(values: [&T; 4], lane: usize) -> T {
    let value = inlined!(|i: usize| values[i].shuffle(filled(lane)));
    value(0).merge(&value(1), only(1)).merge(&value(2), only(2)).merge(&value(3), only(3))
}

impl<F: FieldElement<Word: Quad>> Across<F> {
    /// As [`Extended`](super::edwards::Extended) doubles.
    #[inline(always)]
    pub fn double(&self) -> Self {
        // (d², s², s·d, 4z²), for s = y + x and d = y − x
        let products = self.0.shuffle([0, 1, 1, 3]).mul(&self.0.shuffle([0, 1, 0, 3]));
        let zero = F::zero(products.cpu());
        // (e, h, g, 4z²) = (s² − d², s² + d², 2s·d, 4z²), and then f = 4z² − g
        let right = products.shuffle([0, 0, 2, 2]).merge(&zero, only(3));
        let sums = products.shuffle([1, 1, 2, 3]).add_or_sub(&right, only(0)).tight();
        Self::from_fractions(&sums.sub(&zero.merge(&sums.shuffle([0, 0, 2, 2]), only(3))))
    }

    /// `other` is (y − x, y + x, 2d·t, z).
    #[inline(always)]
    pub fn add(&self, other: &F::Loose) -> Self {
        // (a, b, c, d), and then (b − a, b + a, d + c, d − c)
        let products = self.0.mul(other);
        let (left, right) = (products.shuffle([1, 1, 3, 3]), products.shuffle([0, 0, 2, 2]));
        Self::from_fractions(&left.add_or_sub(&right, [true, false, false, true]))
    }

    /// The point (e/g, h/f), from (e, h, g, f).
    #[inline(always)]
    fn from_fractions(parts: &F::Loose) -> Self {
        // (x, y, t, z)
        let point = parts.shuffle([0, 1, 0, 3]).mul(&parts.shuffle([3, 2, 1, 2]));
        let right = point.shuffle([0, 0, 2, 3]).merge(&F::zero(point.cpu()), only(2));
        Self(point.shuffle([1, 1, 2, 3]).add_or_sub(&right, only(0)))
    }
}
