//! One point of y² = x³ + b across four lanes, under the complete law of Renes, Costello and Batina
//! ("Complete addition formulas for prime order elliptic curves"). It has no exceptional case.

use super::lanes::only;
use crate::arch::unroll::{inlined, word};
use crate::arch::{Cpu, Quad};
use crate::curve::WeierstrassCurve;
use crate::field::{FieldElement, Lanes, Loose};

/// The lanes are (x, y, z), for the point (x/z, y/z), and one that is not read.
#[derive(Clone, Copy)]
pub struct Projective<F: FieldElement>(pub F::Loose);

const NEXT: [usize; 4] = [1, 2, 0, 3];

/// Each lane times its own small factor.
#[inline(always)]
fn scaled<F: FieldElement>(cpu: F::Cpu, value: &F::Loose, factors: [u64; 4]) -> F {
    let zero = F::zero(cpu).loose();
    value.mul_small_add(word!(cpu, lane => factors[lane]), &zero)
}

impl<F: FieldElement<Word: Quad>> Projective<F> {
    /// `self`·2^`count`, in two rounds of products each. With w = 3b·z² and m = y² − 3w, the double is
    /// (2m·xy, m·(y² + w) + 8w·y², 8y²·yz).
    #[inline(always)]
    pub fn double<C: WeierstrassCurve>(&self, cpu: F::Cpu, count: usize) -> Self {
        cpu.enter(inlined!(|| {
            let (mut point, b) = (self.0, const { C::B.0[0] });
            for _ in 0..count {
                // (xy, y², z², yz)
                let first = point.shuffle([0, 1, 2, 1]).mul(&point.shuffle([1, 1, 2, 2]));
                let parts = first.loose();
                // (3w, w, 8w, 3y²), and then (m, y² + w, 8w, 4y²)
                let terms =
                    scaled::<F>(cpu, &parts.shuffle([2, 2, 2, 1]), [9 * b, 3 * b, 24 * b, 3]);
                let yy = first.shuffle([1, 1, 1, 1]).merge(&F::zero(cpu), only(2));
                let sums = yy.add_or_sub(&terms, only(0));
                let factors =
                    parts.shuffle([0, 1, 1, 3]).merge(&sums.shuffle([0, 0, 2, 2]), only(1));
                let second = sums.mul(&factors);
                point = second.shuffle([0, 1, 3, 3]).add(&second.shuffle([0, 2, 3, 3]));
            }
            Self(point)
        }))
    }

    /// With d = x₁y₂ + x₂y₁, e = y₁z₂ + y₂z₁, g = 3b·(z₁x₂ + z₂x₁), h = 3x₁x₂, and u, v = y₁y₂ ± 3b·z₁z₂, the
    /// sum is (v·d − g·e, u·v + g·h, u·e + h·d).
    #[inline(always)]
    pub fn add<C: WeierstrassCurve>(&self, cpu: F::Cpu, other: &Self) -> Self {
        cpu.enter(inlined!(|| {
            let b = const { C::B.0[0] };
            let with_next = inlined!(|value: F| value.add(&value.shuffle(NEXT)));
            // (x₁x₂, y₁y₂, z₁z₂), and (d, e, g/3b) by Karatsuba's identity
            let straight = self.0.mul(&other.0);
            let crossed = with_next(self.0.tight()).mul(&with_next(other.0.tight()));
            let mixed = crossed.sub_tight(&straight).sub(&straight.shuffle(NEXT));

            // (v, u, g, h)
            let unscaled = straight.loose().shuffle([2, 2, 0, 0]).merge(&mixed, only(2));
            let yy =
                straight.shuffle([1, 1, 3, 3]).merge(&F::zero(cpu), [false, false, true, true]);
            let sums =
                yy.add_or_sub(&scaled::<F>(cpu, &unscaled, [3 * b, 3 * b, 3 * b, 3]), only(0));

            let left = sums
                .shuffle([0, 1, 1, 1])
                .mul(&mixed.shuffle([0, 0, 1, 1]).merge(&sums.shuffle([0, 0, 2, 2]), only(1)));
            let right = sums
                .shuffle([2, 2, 3, 3])
                .mul(&mixed.shuffle([1, 1, 0, 0]).merge(&sums.shuffle([3, 3, 3, 3]), only(1)));
            Self(left.add_or_sub(&right, only(0)))
        }))
    }
}
