//! Curves v² = u³ + A·u² + u, by their u-coordinate alone. The names are those of RFC 7748.

use super::lanes::{AACC, BADC, BBDD, LOWER, ODD, UPPER, lanes, only};
use super::table_point::lanes_by_coordinate;
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Mask, Quad};
use crate::curve::Doubling;
use crate::field::{FieldElement, Lanes, Loose, Summand, sum};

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

/// [`Sums::step`] for one key on four lanes. 2M + 1S.
///
/// `sums` holds two points as (x + z, x − z). The lower lanes become the double of the one that the mask
/// names, and the upper ones their sum. `constants` is (any, a24, 1, u), with a24 = (A − 2)/4.
///
/// The double has x + z = AA² + a24·E² and x − z = AA·(2BB − AA) − a24·E², with E = AA − BB.
#[inline(always)]
pub fn packed_step<F: FieldElement<Word: Quad>>(
    cpu: F::Cpu,
    sums: &F::Loose,
    double_second: Mask<F::Word>,
    constants: &F::Loose,
) -> F::Loose {
    lanes!(A, B, C, D);
    // The sum does not mind which point is which, so only the lower lanes choose.
    let (others, takes_second) =
        (sums.shuffle([C, D, B, A]), double_second & Mask::of_lanes(cpu, LOWER));
    let right = Lanes::select(takes_second ^ Mask::of_lanes(cpu, UPPER), &others, sums);
    let products = F::Loose::select(takes_second, &others, sums).mul(&right);
    lanes!(AA, BB, CB, DA);

    // (AA, E, CB + DA, CB − DA)
    let right = products.shuffle([BB, BB, DA, DA]).merge(&F::zero(cpu), only(AA));
    let sums = products.shuffle([AA, AA, CB, CB]).add_or_sub(&right, ODD);
    let squares = sums.square();

    // (AA, a24, 1, u)·(2BB − AA, E², (CB + DA)², (CB − DA)²)
    let right = sum!(F, adds 2, subtracts 1, |products, squares| {
        let bb = products.shuffle([BB, BB, DA, DA]);
        squares.merge(bb + bb - products, only(AA))
    });
    let last = constants.merge(&sums, only(AA)).mul(&right);
    squares.merge(&last.shuffle(AACC), ODD).add_or_sub(&last.shuffle(BBDD), ODD)
}

/// [`Sums::step`] for two keys, each on two lanes. 3M + 2S, and no shuffle leaves its 128 bits.
///
/// For each key, `first` is (A, B) and `second` is (C, D): a point's x + z and x − z. `constants` is (a24, u).
#[inline(always)]
pub fn pair_step<F: FieldElement<Word: Quad>>(
    first: &mut F::Loose,
    second: &mut F::Loose,
    double_second: Mask<F::Word>,
    constants: &F::Loose,
) {
    let cb_da = first.shuffle(BADC).mul(second);
    let aa_bb = Lanes::select(double_second, second, first).square();
    let zero = F::zero(cb_da.cpu());
    // ((DA + CB)², (CB − DA)²): the sum's x, and its z over u
    let squares = cb_da.shuffle(BADC).add_or_sub(&cb_da, ODD).square();
    let bb_e = aa_bb.shuffle(BADC).add_or_sub(&zero.merge(&aa_bb, ODD), ODD);
    // (a24·E, the sum's z)
    let scaled = constants.mul(&bb_e.shuffle(BBDD).merge(&squares.loose(), ODD));
    // (BB, E)·(AA, AA + a24·E): the double's x and z
    let double = bb_e.mul(&aa_bb.shuffle(AACC).add(&zero.merge(&scaled.shuffle(AACC), ODD)));
    *second = squares.shuffle(AACC).add_or_sub(&scaled.shuffle(BBDD), ODD);
    *first = double.shuffle(BADC).add_or_sub(&double, ODD);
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
