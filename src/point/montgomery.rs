//! Curves v² = u³ + A·u² + u, by their u-coordinate alone. The names are those of RFC 7748.

use super::table_point::lanes_by_coordinate;
use crate::arch::unroll::word;
use crate::arch::{Cpu, Mask, Quad};
use crate::curve::Doubling;
use crate::field::{FieldElement, Lanes, Loose};

/// u = x/z.
#[derive(Clone, Copy)]
pub struct Xz<F> {
    pub x: F,
    pub z: F,
}

lanes_by_coordinate!(Xz<F> { x, z });

impl<F: FieldElement> Xz<F> {
    /// Twice the point whose x + z is `a` and whose x − z is `b`. 2M + 2S.
    #[inline(always)]
    pub fn double(a: &F::Loose, b: &F::Loose, doubling: Doubling) -> Self {
        let aa = a.square();
        let bb = b.square();
        let e = aa.sub(&bb);
        let (for_x, for_z) = match doubling {
            Doubling::A24(a24) => {
                (bb.loose(), e.mul_small_add(aa.cpu().splat(a24), &aa.loose()).loose())
            }
            Doubling::EdwardsD(d) => {
                let scaled = bb.loose().mul_small_add(aa.cpu().splat(d - 1), &bb.loose());
                (scaled.sub(&bb), scaled.sub(&aa))
            }
        };
        Self { x: for_x.mul(&aa.loose()), z: e.mul(&for_z) }
    }

    /// One step of the ladder, for points that differ by the point at `u`. 5M + 4S.
    ///
    /// `second` becomes their sum, and `first` twice itself, or twice `second` where the mask is
    /// set. The sum is symmetric, so only the doubling's operands need choosing.
    #[inline(always)]
    pub fn step(
        first: &mut Self,
        second: &mut Self,
        double_second: Mask<F::Word>,
        u: &F::Loose,
        doubling: Doubling,
    ) {
        let a = first.x.add(&first.z);
        let b = first.x.sub(&first.z);
        let c = second.x.add(&second.z);
        let d = second.x.sub(&second.z);
        let cb = c.mul(&b);
        let da = a.mul(&d);
        let a = Lanes::select(double_second, &c, &a);
        let b = Lanes::select(double_second, &d, &b);
        let sum = da.add(&cb);
        let difference = da.sub(&cb);
        let x = sum.square();
        let z_over_u = difference.square();
        *first = Self::double(&a, &b, doubling);
        *second = Self { x, z: z_over_u.loose().mul(u) };
    }

    /// `self + Q`, given `difference` = `self` − Q and `mu` = (u(Q) + 1)/(u(Q) − 1). 3M + 2S.
    #[inline(always)]
    pub fn add_fixed(&self, mu: &F::Loose, difference: &Self) -> Self {
        let a = self.x.add(&self.z);
        let b = self.x.sub(&self.z);
        let a = a.tight();
        let c = b.mul(mu);
        let sum = a.add(&c);
        let gap = a.sub(&c);
        let sum = sum.square();
        let gap = gap.square();
        Self {
            x: sum.loose().mul(&difference.z.loose()),
            z: gap.loose().mul(&difference.x.loose()),
        }
    }
}

/// [`Xz::step`] for one key, with both points in the four lanes (x, z, x, z) of `points`. 2M + 1S.
///
/// The points never trade places. The one in the lanes of `doubles` is doubled, and the other
/// becomes the sum. `one_and_u` is (1, u, 1, u). Comments give the doubled pair, then the other.
#[inline(always)]
pub fn packed_step<F: FieldElement<Word: Quad>>(
    points: &F,
    doubles: Mask<F::Word>,
    one_and_u: &F::Loose,
    doubling: Doubling,
) -> F {
    const SWAP_PAIRS: [usize; 4] = [1, 0, 3, 2];
    const ODD: [bool; 4] = [false, true, false, true];
    let (cpu, zero) = (points.cpu(), F::zero(points.cpu()));

    // (A, B), (C, D)
    let sums = points.shuffle(SWAP_PAIRS).add_or_sub(points, ODD);
    // (AA, BB), (CB, DA)
    let products = sums.mul(&Lanes::select(doubles, &sums, &sums.shuffle([3, 2, 1, 0])));
    // (BB, E), (DA + CB, CB − DA)
    let bb_lane = doubles & Mask::from_bit(word!(cpu, lane => u64::from(!ODD[lane])));
    let swapped = products.shuffle(SWAP_PAIRS);
    let sums = swapped.add_or_sub(&F::select(bb_lane, &zero, &products), ODD);
    let squares = sums.square();

    // (BB, E), (1, u)
    let left = Lanes::select(doubles, &sums, one_and_u);
    // The doubling's factors, then ((DA + CB)², (DA − CB)²)
    let right = match doubling {
        // (AA, AA + a24·E), as (BB + E, (a24 + 1)·E + BB)
        Doubling::A24(a24) => {
            let factors = word!(cpu, lane => if ODD[lane] { a24 + 1 } else { 1 });
            let scaled = sums.mul_small_add(factors, &sums.shuffle(SWAP_PAIRS));
            F::select(doubles, &scaled, &squares).loose()
        }
        // The same times d − 1, which is (d·AA − AA, d·BB − AA)
        Doubling::EdwardsD(d) => {
            let scaled = products.loose().mul_small_add(cpu.splat(d), &zero.loose());
            let aa = F::select(doubles, &products.shuffle([0, 0, 2, 2]), &zero);
            F::select(doubles, &scaled, &squares).sub(&aa)
        }
    };
    left.mul(&right)
}
