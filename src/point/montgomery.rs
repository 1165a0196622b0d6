//! Curves v² = u³ + A·u² + u, by their u-coordinate alone. The names are those of RFC 7748.

use super::lanes::{BADC, ODD, lanes, only};
use super::table_point::lanes_by_coordinate;
use crate::arch::unroll::{inlined, word};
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

/// x + z and x − z, which is all that a doubling or a step reads of a point.
#[derive(Clone, Copy)]
pub struct Sums<F: FieldElement> {
    pub plus: F::Loose,
    pub minus: F::Loose,
}

lanes_by_coordinate!(Sums<F> { plus, minus });

impl<F: FieldElement> Sums<F> {
    /// The same point, scaled by two.
    #[inline(always)]
    pub fn xz(&self) -> Xz<F> {
        let (plus, minus) = (self.plus.tight(), self.minus.tight());
        Xz { x: plus.add(&minus).tight(), z: plus.sub_tight(&minus) }
    }

    /// 2M + 2S.
    #[inline(always)]
    pub fn double(&self, doubling: Doubling) -> Xz<F> {
        Xz::from_squares(&self.plus.square(), &self.minus.square(), doubling)
    }

    /// One step of the ladder, for points that differ by the point at `u`. 5M + 4S.
    ///
    /// `second` becomes their sum, and `first` twice itself, or twice `second` where the mask is
    /// set. The sum is symmetric, so only the doubling's operands need choosing. Independent products
    /// alternate, so that each hides the latency of another.
    #[inline(always)]
    pub fn step(
        first: &mut Self,
        second: &mut Self,
        double_second: Mask<F::Word>,
        u: &F::Loose,
        doubling: Doubling,
    ) {
        let cb = second.plus.mul(&first.minus);
        let da = first.plus.mul(&second.minus);
        let doubled = Self::select(double_second, second, first);
        let aa = doubled.plus.square();
        let sum = da.add(&cb);
        let difference = da.sub(&cb);
        let bb = doubled.minus.square();
        let z_over_u = difference.square();
        let twice = Xz::from_squares(&aa, &bb, doubling);
        let z = z_over_u.loose().mul(u);
        let x = sum.square();
        *first = twice.sums();
        *second = Self { plus: x.add(&z), minus: x.sub(&z) };
    }
}

impl<F: FieldElement> Xz<F> {
    #[inline(always)]
    pub fn sums(&self) -> Sums<F> {
        Sums { plus: self.x.add(&self.z), minus: self.x.sub(&self.z) }
    }

    /// Twice the point whose (x + z)² is `aa` and whose (x − z)² is `bb`.
    #[inline(always)]
    fn from_squares(aa: &F, bb: &F, doubling: Doubling) -> Self {
        let e = aa.sub(bb);
        let (for_x, for_z) = match doubling {
            Doubling::A24(a24) => {
                (bb.loose(), e.mul_small_add(aa.cpu().splat(a24), &aa.loose()).loose())
            }
            Doubling::EdwardsD(d) => {
                let scaled = bb.loose().mul_small_add(aa.cpu().splat(d - 1), &bb.loose());
                (scaled.sub(bb), scaled.sub(aa))
            }
        };
        Self { x: for_x.mul(&aa.loose()), z: e.mul(&for_z) }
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

/// [`Sums::step`] for one key, with each point as (x + z, x − z) in two of the lanes of `sums`. 2M + 1S.
///
/// The points never trade places. The one in the lanes of `doubles` is doubled, and the other
/// becomes the sum. `a24` is (A − 2)/4, and `one_and_u` is (1, u, 1, u). Comments give the doubled
/// pair, then the other. The doubling's x ± z are AA² + a24·E² and AA·(BB − E) − a24·E².
#[inline(always)]
pub fn packed_step<F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    sums: &F::Loose,
    doubles: Mask<F::Word>,
    a24: &F::Loose,
    one_and_u: &F::Loose,
) -> F::Loose {
    let zero = F::zero(cpu);
    let aa_lane = doubles & Mask::from_bit(word!(cpu, lane => u64::from(!ODD[lane])));

    // (AA, BB), (CB, DA)
    let products = sums.mul(&Lanes::select(doubles, sums, &sums.shuffle([3, 2, 1, 0])));
    // (AA, E), (CB + DA, CB − DA)
    let (firsts, seconds) = (products.shuffle([0, 0, 2, 2]), products.shuffle([1, 1, 3, 3]));
    let sums = firsts.add_or_sub(&F::select(aa_lane, &zero, &seconds), ODD);
    let squares = sums.square();

    // (AA, a24), (1, u)
    let left = Lanes::select(doubles, &sums.merge(a24, ODD), one_and_u);
    // (BB − E, E²), ((CB + DA)², (CB − DA)²)
    let e = sums.shuffle(BADC).tight();
    let last = left.mul(&Lanes::select(aa_lane, &seconds.sub(&e), &squares.loose()));
    squares.merge(&last.shuffle([0, 0, 2, 2]), ODD).add_or_sub(&last.shuffle([1, 1, 3, 3]), ODD)
}

/// [`packed_step`] for long products, where work counts for more than waits. It waits for a product by a
/// small constant, and so has fewer shuffles and fewer values to keep.
#[inline(always)]
pub fn lean_packed_step<F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    sums: &F::Loose,
    doubles: Mask<F::Word>,
    doubling: Doubling,
    one_and_u: &F::Loose,
) -> F::Loose {
    let zero = F::zero(cpu);
    let bb_lane = doubles & Mask::from_bit(word!(cpu, lane => u64::from(!ODD[lane])));

    // (AA, BB), (CB, DA)
    let products = sums.mul(&Lanes::select(doubles, sums, &sums.shuffle([3, 2, 1, 0])));
    // (BB, E), (DA + CB, CB − DA)
    let sums = products.shuffle(BADC).add_or_sub(&F::select(bb_lane, &zero, &products), ODD);
    let squares = sums.square();

    // (BB, E), (1, u)
    let left = Lanes::select(doubles, &sums, one_and_u);
    // The doubling's factors, then ((DA + CB)², (DA − CB)²)
    let right = match doubling {
        // (AA, AA + a24·E), as (BB + E, (a24 + 1)·E + BB)
        Doubling::A24(a24) => {
            let factors = word!(cpu, lane => if ODD[lane] { a24 + 1 } else { 1 });
            let scaled = sums.mul_small_add(factors, &sums.shuffle(BADC));
            F::select(doubles, &scaled, &squares).loose()
        }
        // The same times d − 1, which is (d·AA − AA, d·BB − AA)
        Doubling::EdwardsD(d) => {
            let scaled = products.loose().mul_small_add(cpu.splat(d), &zero.loose());
            let aa = F::select(doubles, &products.shuffle([0, 0, 2, 2]), &zero);
            F::select(doubles, &scaled, &squares).sub(&aa)
        }
    };
    let points = left.mul(&right);
    points.shuffle(BADC).add_or_sub(&points, ODD)
}

/// [`Sums::step`] for one key on three lanes, of which the third may be a scalar register. 2M + 1S.
///
/// The first two lanes of `points` hold the two points. The first becomes the double of the one that
/// the mask names, and the second their sum. `a24` is (A − 2)/4.
#[inline(always)]
pub fn three_lane_step<F: FieldElement<Word: Quad>>(
    points: &Xz<F>,
    double_second: Mask<F::Word>,
    u: &F::Loose,
    a24: u64,
) -> Xz<F> {
    lanes!(FIRST, SECOND, THIRD, _);
    const SWAP: [usize; 4] = [SECOND, FIRST, THIRD, THIRD];
    // (A, C) and (B, D)
    let Sums { plus, minus } = points.sums();
    let doubled = inlined!(|sums: &F::Loose| {
        Lanes::select(double_second, &sums.shuffle(SWAP), sums).shuffle([FIRST; 4])
    });
    let (a, b) = (doubled(&plus), doubled(&minus));

    let first = plus.shuffle(SWAP).merge(&a, only(THIRD)).mul(&minus.merge(&a, only(THIRD)));
    lanes!(CB, DA, AA, _);
    let sums = first.shuffle(SWAP).add_or_sub(&first, ODD);
    // The sum has x = (DA + CB)² and z = u·(CB − DA)².
    let second = sums.merge(&b, only(THIRD)).square();
    lanes!(SUM_X, SUM_Z_OVER_U, BB, _);
    // The double has x = AA·BB and z = E·(AA + a24·E).
    let (aa, e) = (first.loose(), first.sub(&second));
    let scaled = e.mul_small_add(first.cpu().splat(a24), &aa);
    let left = aa.shuffle([AA; 4]).merge(u, only(SECOND)).merge(&e, only(THIRD));
    let right = second.shuffle([BB, SUM_Z_OVER_U, BB, BB]).merge(&scaled, only(THIRD));
    let third = left.mul(&right.loose());
    lanes!(DOUBLE_X, SUM_Z, DOUBLE_Z, _);
    Xz {
        x: third.merge(&second.shuffle([SUM_X; 4]), only(SECOND)),
        z: third.shuffle([DOUBLE_Z, SUM_Z, DOUBLE_Z, DOUBLE_Z]),
    }
}
