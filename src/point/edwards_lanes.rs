//! One Edwards point across four lanes, where a doubling and a sum take two rounds of products each
//! (Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited").

use super::lanes::{AACC, BBDD, lanes, only};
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
    /// The doubling of [`Extended`](super::edwards::Extended), with s = y + x and d = y − x.
    #[inline(always)]
    pub fn double(&self) -> Self {
        lanes!(D, S, _, TWICE_Z);
        let products = self.0.shuffle([D, S, S, TWICE_Z]).mul(&self.0.shuffle([D, S, D, TWICE_Z]));
        lanes!(DD, SS, SD, FOUR_ZZ);
        let zero = F::zero(products.cpu());
        // e = s² − d², h = s² + d² and g = 2sd
        let right = products.shuffle([DD, DD, SD, SD]).merge(&zero, only(FOUR_ZZ));
        let sums = products.shuffle([SS, SS, SD, FOUR_ZZ]).add_or_sub(&right, only(E)).tight();
        lanes!(E, H, G, _);
        // f = 4z² − g
        Self::from_fractions(&sums.sub(&zero.merge(&sums.shuffle([E, E, G, G]), only(FOUR_ZZ))))
    }

    /// `other` is (y − x, y + x, 2d·t, z).
    #[inline(always)]
    pub fn add(&self, other: &F::Loose) -> Self {
        // (a, b, c, d), and then (b − a, b + a, d + c, d − c)
        let products = self.0.mul(other);
        let (left, right) = (products.shuffle(BBDD), products.shuffle(AACC));
        Self::from_fractions(&left.add_or_sub(&right, [true, false, false, true]))
    }

    /// The point (e/g, h/f).
    #[inline(always)]
    fn from_fractions(parts: &F::Loose) -> Self {
        lanes!(E, H, G, F);
        let point = parts.shuffle([E, H, E, F]).mul(&parts.shuffle([F, G, H, G]));
        lanes!(X, Y, T, Z);
        let right = point.shuffle([X, X, T, Z]).merge(&F::zero(point.cpu()), only(T));
        Self(point.shuffle([Y, Y, T, Z]).add_or_sub(&right, only(X)))
    }
}
