//! One point of y² = x³ + 1/3 across four lanes, under the complete law of Renes, Costello and Batina
//! ("Complete addition formulas for prime order elliptic curves"). It has no exceptional case.
//!
//! That law multiplies by 3b, which is one here. A curve with A = 0 comes here by its
//! [`ISOMORPHISM`](crate::curve::WeierstrassCurve::ISOMORPHISM).

use super::lanes::{BADC, CDAB, LOWER, ODD, UPPER, lanes, only};
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Mask, Quad};
use crate::field::{FieldElement, Lanes, Loose, Summand, sum};

/// The point (x/z, y/z).
#[derive(Clone, Copy)]
pub struct Projective<F: FieldElement>(pub F::Loose);

lanes!(X, Y, Z, X_PLUS_Z);

impl<F: FieldElement<Word: Quad>> Projective<F> {
    /// The point (x, y, z) in the first three lanes of `entry`, negated where `negate` is set.
    #[inline(always)]
    pub fn from_entry(entry: F, negate: Mask<F::Word>) -> Self {
        let negate = negate & Mask::of_lanes(entry.cpu(), only(Y));
        let keep = !negate;
        Self(sum!(F, adds 2, subtracts 1, |entry| {
            let kept = entry.shuffle([X, Y, Z, Z]).masked(keep);
            kept + entry.broadcast(X).only(only(X_PLUS_Z)) - entry.masked(negate)
        }))
    }

    /// `self`·2^`count`, in two rounds of products each. With m = y² − 3z², the double is
    /// (2m·xy, m·(y² + z²) + 8y²·z², 8y²·yz).
    #[inline(always)]
    pub fn double(&self, cpu: F::Cpu, count: usize) -> Self {
        cpu.enter(inlined!(|| {
            let mut point = self.0;
            for _ in 0..count {
                let first = point.shuffle([X, Y, Z, Y]).mul(&point.shuffle([Y, Y, Z, Z]));
                lanes!(XY, YY, ZZ, YZ);
                // (m, m, 2y², 2y²)
                let left = sum!(F, adds 2, subtracts 3, |first| {
                    let (yy, zz) = (first.broadcast(YY), first.broadcast(ZZ));
                    (yy - zz - (zz + zz)).merge(yy + yy, UPPER)
                });
                // (2xy, y² + z², 4z², 4yz)
                let right = sum!(F, adds 4, subtracts 0, |first| {
                    let pairs = first + first.merge(first.broadcast(ZZ), only(YY));
                    pairs + pairs.only(UPPER)
                });
                let second = left.mul(&right);
                lanes!(NEW_X, M_TERM, EIGHT_YY_ZZ, NEW_Z);
                point = sum!(F, adds 2, subtracts 0, |second| {
                    let rest = second.shuffle([NEW_X, EIGHT_YY_ZZ, NEW_Z, NEW_X]).only(ODD);
                    second.shuffle([NEW_X, M_TERM, NEW_Z, NEW_Z]) + rest
                });
            }
            Self(point)
        }))
    }

    /// Three rounds of products. With (a, b, c) = (x₁x₂, y₁y₂, z₁z₂), d = x₁y₂ + x₂y₁, e = y₁z₂ + y₂z₁,
    /// f = z₁x₂ + z₂x₁, s = b + c and v = b − c, the sum is (vd − fe, sv + 3af, se + 3ad). Each of d, e and f
    /// takes one product, by Karatsuba's identity.
    #[inline(always)]
    pub fn add(&self, cpu: F::Cpu, other: &Self) -> Self {
        cpu.enter(inlined!(|| {
            let first = self.0.mul(&other.0);
            lanes!(A, B, C, F_PLUS_A_PLUS_C);
            let (p, q) = (self.0.tight(), other.0.tight());
            // (x₁ + y₁, y₁ + z₁, s, 3a)
            let left = sum!(F, adds 3, subtracts 0, |p, first| {
                let (own, next) = (first.shuffle([A, B, C, A]), first.shuffle([B, C, B, A]));
                (own + next + own.only(only(3))).merge(p + p.shuffle([Y, Z, Z, Z]), LOWER)
            });
            // (x₂ + y₂, y₂ + z₂, v, f)
            let right = sum!(F, adds 2, subtracts 2, |q, first| {
                let less = first.broadcast(C) + first.shuffle([A, B, C, A]).only(only(3));
                (first.shuffle([A, B, B, F_PLUS_A_PLUS_C]) - less).merge(q + q.shuffle([Y, Z, Z, Z]), LOWER)
            });

            let second = left.mul(&right);
            lanes!(D, E, SV, THREE_AF);
            let d_and_e = sum!(F, adds 1, subtracts 2, |first, second| {
                second - (first.shuffle([A, B, C, A]) + first.shuffle([B, C, B, A]))
            });

            // (v, f, s, 3a)·(d, e, e, d)
            let third = right.shuffle(CDAB).merge(&left, UPPER).mul(&d_and_e.shuffle([D, E, E, D]));
            Self(sum!(F, adds 4, subtracts 2, |second, third| {
                // (x, −x, z, z)
                let xz = (third - third.shuffle(BADC)).merge(third + third.shuffle(BADC), UPPER);
                let y = second.broadcast(SV) + second.broadcast(THREE_AF);
                (xz + xz.broadcast(X).only(only(X_PLUS_Z))).merge(y, only(Y))
            }))
        }))
    }
}
