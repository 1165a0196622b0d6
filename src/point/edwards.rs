//! Twisted Edwards curves −x² + y² = 1 + d·x²y² in extended coordinates (Hisil, Wong, Carter and
//! Dawson, "Twisted Edwards curves revisited").
//!
//! Each of our Montgomery curves has such a form, which adds with one product fewer than any other.
//! The law is complete only for Curve25519, but it fails only where the points' sum or difference
//! has even order, and tables hold multiples of a point of odd order.

use core::marker::PhantomData;

use super::edwards_lanes::{Across, across};
use super::montgomery::Xz;
use super::table_point::TablePoint;
use crate::arch::unroll::{Downwards, array, filled, inlined};
use crate::arch::{Cpu, Mask, Quad};
use crate::curve::MontgomeryCurve;
use crate::field::sqrt::public_sqrt;
use crate::field::{FieldElement, Lanes, Loose, Prime, product};
use crate::uint::{MAX_WORDS, Uint};

/// The point (x/z, y/z), with t = xy/z, in the form in which the next addition multiplies it.
#[derive(Clone, Copy)]
pub struct Extended<F: FieldElement, C> {
    /// y + x.
    pub sum: F::Loose,
    /// y − x.
    pub difference: F::Loose,
    pub t: F::Loose,
    pub z: F,
    curve: PhantomData<C>,
}

/// (y + x)/2, (y − x)/2 and d·xy. Dividing by two saves doubling z in each addition.
pub struct Entry<F: FieldElement> {
    pub sum: F::Loose,
    pub difference: F::Loose,
    pub dxy: F::Loose,
    /// Where `dxy` has the wrong sign. Swapping two sums is cheaper than negating it.
    pub negated: Mask<F::Word>,
}

impl<F: FieldElement, C: MontgomeryCurve> Extended<F, C> {
    /// The numerator and the denominator of the Montgomery u.
    #[inline(always)]
    pub fn montgomery_u(&self) -> (F, F) {
        let y = self.sum.tight().add(&self.difference.tight()).tight().half();
        let (first, second) = if C::EDWARDS.negates_u { (&y, &self.z) } else { (&self.z, &y) };
        (first.add(second).tight(), first.sub_tight(second))
    }

    /// (x, y, z, t) of the point whose Montgomery u is `u`, up to its sign. `None` if that lies on the
    /// twist, or has x = 0 or no finite y. It is public, so the time may depend on it.
    pub fn coordinates_at(u: &Xz<F>) -> Option<[F; 4]> {
        let (sum, difference) = (u.x.add(&u.z), u.x.sub(&u.z));
        // y is y_above/y_below, and x² = (y² − 1)/(d·y² + 1) is x_above/x_below.
        let (y_above, y_below) =
            if C::EDWARDS.negates_u { (sum, difference) } else { (difference, sum) };
        let (above_squared, below_squared) = (y_above.square(), y_below.square());
        let x_above = above_squared.sub(&below_squared);
        let d = F::splat(u.x.cpu(), &C::EDWARDS.twice_d).half();
        let x_below = above_squared.loose().mul(&d.loose()).add(&below_squared);
        // x is root/x_below.
        let root = public_sqrt(&x_above.mul(&x_below))?.loose();
        let point =
            [root.mul(&y_below), x_below.mul(&y_above), x_below.mul(&y_below), root.mul(&y_above)];
        (point[0].to_uint() != Uint::ZERO).then_some(point)
    }

    #[inline(always)]
    pub fn twice_dt(&self) -> F {
        self.t.mul(&F::splat(self.z.cpu(), &C::EDWARDS.twice_d).loose())
    }

    /// Becomes the point (e/g, h/f).
    #[inline(always)]
    fn set_fractions(
        &mut self,
        [e, f, g, h]: [&F::Loose; 4],
        mul: impl Fn(&F::Loose, &F::Loose) -> F,
    ) {
        let x = mul(e, f);
        let y = mul(g, h);
        let t = mul(e, h);
        self.difference = y.sub(&x);
        self.sum = y.add(&x);
        self.z = mul(f, g);
        self.t = t.loose();
    }
}

impl<F: FieldElement, C: MontgomeryCurve> TablePoint<F> for Extended<F, C> {
    type Entry = Entry<F>;
    const WORDS: usize = 3 * F::Prime::WORDS;

    #[inline(always)]
    fn entry(cpu: F::Cpu, words: &[F::Word], negate: Mask<F::Word>) -> Entry<F> {
        // Negating x swaps the first two coordinates, which is cheapest on the packed words.
        let count = F::Prime::WORDS;
        let pick = inlined!(|own: usize, other: usize| {
            let picked: [_; MAX_WORDS] = array!(i => {
                if i < count { negate.select(words[other + i], words[own + i]) } else { words[0] }
            });
            F::from_table(cpu, &picked[..count]).loose()
        });
        let dxy = F::from_table(cpu, &words[2 * count..3 * count]).loose();
        Entry { sum: pick(0, count), difference: pick(count, 0), dxy, negated: negate }
    }

    #[inline(always)]
    fn from_entry(entry: &Entry<F>) -> Self {
        let Entry { sum, difference, .. } = *entry;
        let (plus, minus) = (sum.tight(), difference.tight());
        let (x, y, z) = (plus.sub(&minus), plus.add(&minus), F::one(plus.cpu()));
        Self {
            sum: plus.add(&plus),
            difference: minus.add(&minus),
            t: x.mul(&y).loose(),
            z,
            curve: PhantomData,
        }
    }

    #[inline(always)]
    fn coordinates(&self) -> [F; 4] {
        let (sum, difference) = (self.sum.tight(), self.difference.tight());
        let x = sum.sub_tight(&difference).half();
        [x, sum.sub_tight(&x), self.z, self.t.tight()]
    }

    #[inline(always)]
    fn from_coordinates([x, y, z, t]: [F; 4]) -> Self {
        Self { sum: y.add(&x), difference: y.sub(&x), t: t.loose(), z, curve: PhantomData }
    }

    #[inline(always)]
    fn entry_coordinates(&self, z_inverse: &F) -> impl AsRef<[F]> {
        let scale = z_inverse.half();
        let scaled = inlined!(|value: F| product(&value, &scale));
        [scaled(self.sum.tight()), scaled(self.difference.tight()), scaled(self.twice_dt())]
    }

    /// 7M.
    #[inline(always)]
    fn add_entry(&mut self, entry: &Entry<F>) {
        self.z.cpu().enter_step(inlined!(|| {
            let a = self.difference.mul(&entry.difference);
            let b = self.sum.mul(&entry.sum);
            let c = self.t.mul(&entry.dxy);
            let h = b.add(&a);
            let e = b.sub(&a);
            let plus = self.z.add(&c);
            let minus = self.z.sub(&c);
            let g = Lanes::select(entry.negated, &minus, &plus);
            let f = Lanes::select(entry.negated, &plus, &minus);
            self.set_fractions([&e, &f, &g, &h], inlined!(|a: &F::Loose, b: &F::Loose| a.mul(b)));
        }))
    }

    /// 13M.
    #[inline(always)]
    fn join_lanes(&self) -> Self
    where
        F::Word: Quad,
    {
        let Self { sum, difference, t, z, .. } = self;
        let (twice_dt, twice_z, z) = (self.twice_dt().loose(), z.add(z), z.loose());
        let mut total = Across::<F>(across([difference, sum, t, &twice_z], 3));
        for lane in Downwards(0..3) {
            total = total.double().add(&across([difference, sum, &twice_dt, &z], lane));
        }
        let [difference, sum, t, twice_z] = array!(i => total.0.shuffle(filled(i)));
        Self { sum, difference, t, z: twice_z.tight().half(), curve: PhantomData }
    }

    /// 5M + 3S each. Twice the usual e, f, g and h come straight from y ± x.
    #[inline(always)]
    fn double(&self, count: usize) -> Self {
        // A key takes only three doublings, so on one lane their products stay out of line, to save code.
        let cpu = self.z.cpu();
        let mul = inlined!(|a: &F::Loose, b: &F::Loose| {
            if const { F::LANES == 1 } { cpu.enter(inlined!(|| a.mul(b))) } else { a.mul(b) }
        });
        let square = inlined!(|a: &F::Loose| {
            if const { F::LANES == 1 } { cpu.enter(inlined!(|| a.square())) } else { a.square() }
        });
        cpu.enter(inlined!(|| {
            let mut point = *self;
            for _ in 0..count {
                let ss = square(&point.sum);
                let dd = square(&point.difference);
                let sd = mul(&point.sum, &point.difference);
                let four_zz = square(&point.z.add(&point.z));
                let g = sd.add(&sd);
                point
                    .set_fractions([&ss.sub(&dd), &four_zz.sub(&g.tight()), &g, &ss.add(&dd)], mul);
            }
            point
        }))
    }
}
